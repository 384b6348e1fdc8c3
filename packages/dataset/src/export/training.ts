// The formats that are trained on. Each episode gives attempts, among which the choice is made at the end of the input.
import { createHash } from "node:crypto";
import { reward, scoredRewards, taskIdentity } from "@episodekit/aggregates";
import { dpoRow, type SftNote, type SftOptions, type SftRow, sftRows } from "@episodekit/samples";
import { type Episode, patch, stringifyExact, type Trace } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
import type { Format, OnNote, Settings } from "./format.ts";
import { encodeLines } from "./lines.ts";
import { inLoadableOrder, type Line, toLine } from "./loadable.ts";
import { type Span, Spool } from "./spool.ts";
import { splitFilters, traceFilter } from "./trace-filter.ts";

/** The rows of one trace, which competes by its reward with those that have the same `rivals`. */
interface Attempt {
  readonly rivals: string;
  readonly reward: number;
  readonly lines: readonly Line[];
  /** What its rows lose, which is told only if it is chosen. */
  readonly notes: readonly SftNote[];
}

/** The rewards 0.3 and 0.1 are 0.2 apart, although their floats are not. */
const GAP_TOLERANCE = 1e-9;

const filter = (settings: Settings) => splitFilters(settings).ofEpisodes;

export const sft: Format<Line> = {
  filter,
  rows(settings, onNote) {
    const narrow = narrowing(settings, onNote);
    const options = { ...sftOptions(settings), onNote };
    return ({ episode }) => narrow(episode).flatMap((kept) => sftRows(kept, options).map(toLine));
  },
  encode: (lines) => encodeLines(inLoadableOrder(lines)),
};

export const bestSft: Format<Attempt, Line> = {
  filter,
  rows(settings, onNote) {
    const rankable = rankableTraces(settings, onNote);
    return ({ episode }) =>
      rankable(episode).map(({ trace, rows, notes }) => ({
        rivals: digest([taskIdentity(episode), trace.agent.name]),
        reward: reward(trace),
        lines: rows.map(toLine),
        notes,
      }));
  },
  async *choose(attempts, { bestPerTask = 1 }, onNote) {
    const spool = new Spool();
    try {
      const { kept, passedOver } = await rank(attempts, spool, (ranked) => ranked.slice(0, bestPerTask));
      onNote("not-best", passedOver);
      for (const { span } of kept.flat().sort((a, b) => a.span.offset - b.span.offset)) {
        const { lines, notes }: Attempt = JSON.parse(spool.get(span));
        for (const note of notes) onNote(note);
        yield* lines;
      }
    } finally {
      spool.close();
    }
  },
  encode: sft.encode,
};

export const dpo: Format<Attempt, Line> = {
  filter,
  rows(settings, onNote) {
    const rankable = rankableTraces({ ...settings, dialect: "trl" }, onNote);
    return ({ episode, kind, step }, run) =>
      rankable(episode).map(({ trace, rows, notes }) => {
        const row = rows.at(-1) as SftRow;
        const group = [episode.run?.id ?? run.path, episode.group?.id ?? [kind, step]];
        const opening = row.messages.slice(
          0,
          row.messages.findIndex(({ role }) => role === "assistant"),
        );
        return {
          rivals: digest([group, taskIdentity(episode), trace.agent.name, opening]),
          reward: reward(trace),
          lines: [toLine(row)],
          notes: notes.filter((note) => note === "part-dropped" || note === "tool-dropped"),
        };
      });
  },
  async *choose(attempts, { minGap = 0 }, onNote) {
    const spool = new Spool();
    try {
      const ends = (ranked: Ranked[]) => ranked.filter((_, index) => index === 0 || index === ranked.length - 1);
      const { kept, passedOver } = await rank(attempts, spool, ends);
      onNote("not-paired", passedOver);
      for (const pair of kept) {
        const gap = (pair[0]?.reward ?? 0) - (pair.at(-1)?.reward ?? 0);
        if (gap < GAP_TOLERANCE || gap < minGap - GAP_TOLERANCE) {
          onNote(pair.length === 1 ? "lone-attempt" : "no-gap");
          continue;
        }
        const both = pair.map(({ span }): Attempt => JSON.parse(spool.get(span)));
        const row = dpoRow(...(both.map(({ lines }) => parseExact(lines[0]?.text ?? "")) as [SftRow, SftRow]));
        for (const note of row ? both.flatMap(({ notes }) => notes) : ["no-pair" as const]) onNote(note);
        if (row) yield toLine(row);
      }
    } finally {
      spool.close();
    }
  },
  encode: sft.encode,
};

function sftOptions({ dialect, agents, allAgents, includeFailed, includeDropped }: Settings): SftOptions {
  return { dialect, allAgents: allAgents ?? agents !== undefined, includeFailed, includeDropped };
}

/** What gives an episode with only the traces that the filters keep, or nothing if they refuse every one. */
function narrowing(settings: Settings, onNote: OnNote): (episode: Episode) => Episode[] {
  const narrow = traceFilter(settings);
  return (episode) => {
    const kept = narrow(episode);
    const refused = episode.traces.length - kept.traces.length;
    onNote("trace-filtered", refused);
    return refused > 0 && kept.traces.length === 0 ? [] : [kept];
  };
}

/** What gives the traces of an episode that have both rows and a reward. */
function rankableTraces(settings: Settings, onNote: OnNote) {
  const narrow = narrowing(settings, onNote);
  const rankable = (episode: Episode, trace: Trace) => {
    const notes: SftNote[] = [];
    const options = { ...sftOptions(settings), onNote: (note: SftNote) => notes.push(note) };
    const rows = sftRows(patch(episode, { traces: [trace] }), options);
    if (rows.length > 0 && scoredRewards(trace).length > 0) return [{ trace, rows, notes }];
    for (const note of rows.length > 0 ? ["unscored" as const] : notes) onNote(note);
    return [];
  };
  return (episode: Episode) => {
    if (episode.traces.length === 0) onNote("no-traces");
    return narrow(episode).flatMap((kept) => kept.traces.flatMap((trace) => rankable(kept, trace)));
  };
}

const digest = (value: unknown) => createHash("sha256").update(stringifyExact(value)).digest("base64");

interface Ranked {
  readonly reward: number;
  span: Span;
}

/** For each set of rivals, those that `keep` takes from them. They are ranked best first, and then earliest first. */
async function rank(attempts: AsyncIterable<Attempt>, spool: Spool, keep: (ranked: Ranked[]) => Ranked[]) {
  const contests = new Map<string, Ranked[]>();
  let seen = 0;
  for await (const attempt of attempts) {
    seen++;
    const entry = { reward: attempt.reward, span: { offset: 0, length: 0 } };
    const ranked = keep([...(contests.get(attempt.rivals) ?? []), entry].sort((a, b) => b.reward - a.reward));
    if (ranked.includes(entry)) entry.span = spool.put(JSON.stringify(attempt));
    contests.set(attempt.rivals, ranked);
  }
  const kept = [...contests.values()];
  return { kept, passedOver: seen - kept.flat().length };
}
