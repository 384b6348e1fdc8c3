import { reward, taskIdentity } from "@episodekit/aggregates";
import { TempFile } from "@episodekit/reader/internal";
import { dpoRow, type SftRow, withNumberedCalls } from "@episodekit/samples";
import { stringifyExact } from "@episodekit/schema";
import { asFloat, parseExact } from "@episodekit/schema/exact";
import type { ExportNote, Format, OnNote, Settings } from "../format.ts";
import {
  attemptsOf,
  type Candidate,
  digestOf,
  hasNumbersInTools,
  idsOf,
  isScored,
  type Ranked,
  rank,
  splitFilters,
} from "./attempts.ts";
import { type Line, toLine } from "./line.ts";
import { withoutRepeats, writeLines } from "./write.ts";

interface DpoCandidate extends Candidate {
  /** The trace's last branch, as JSON. */
  readonly row: string;
  readonly task: string | null;
  readonly ids: Omit<ReturnType<typeof idsOf>, "reward">;
  readonly notes: readonly ExportNote[];
}

/** The rewards 0.3 and 0.1 are 0.2 apart, although their floats are not. */
const GAP_TOLERANCE = 1e-9;

export const dpo: Format<DpoCandidate, Line> = {
  needsSpelling: hasNumbersInTools,
  filter: (settings) => splitFilters(settings).ofEpisodes,
  rows(settings, onNote) {
    const attempts = attemptsOf({ ...settings, dialect: "trl" }, onNote);
    return (item, run) =>
      attempts(item, run)
        .filter((attempt) => isScored(attempt, onNote))
        .map(({ trace, rows, notes }) => {
          const { episode, kind, step } = item;
          const row = rows.at(-1) as SftRow;
          const group = [episode.run?.id ?? run.path, episode.group?.id ?? [kind, step]];
          const firstReply = row.messages.findIndex(({ role }) => role === "assistant");
          const opening = withNumberedCalls(row.messages.slice(0, firstReply));
          const task = taskIdentity(episode);
          const { reward: _, ...ids } = idsOf(episode, trace);
          return {
            rivals: digestOf([group, task, trace.agent.name, opening]),
            reward: reward(trace),
            row: stringifyExact(row),
            task,
            ids,
            notes: notes.filter((note) => note === "part-dropped" || note === "tool-dropped"),
          };
        });
  },
  choose: (candidates, settings, onNote) => withoutRepeats(pairs(candidates, settings, onNote), onNote),
  encode: writeLines,
};

async function* pairs(candidates: AsyncIterable<DpoCandidate>, { minGap = 0, withIds }: Settings, onNote: OnNote) {
  const file = new TempFile();
  try {
    const ends = (ranked: Ranked[]) => ranked.filter((_, index) => index === 0 || index === ranked.length - 1);
    const { kept, passedOver } = await rank(candidates, file, ends);
    onNote("not-paired", passedOver);
    for (const pair of kept) {
      const gap = (pair[0]?.reward ?? 0) - (pair.at(-1)?.reward ?? 0);
      if (gap < GAP_TOLERANCE || gap < minGap - GAP_TOLERANCE) {
        onNote(pair.length === 1 ? "lone-attempt" : "no-gap");
        continue;
      }
      const [chosen, rejected] = pair.map(({ extent }) => JSON.parse(file.read(extent).toString())) as [
        DpoCandidate,
        DpoCandidate,
      ];
      const row = dpoRow(parseExact(chosen.row) as SftRow, parseExact(rejected.row) as SftRow);
      if (!row) {
        onNote("no-pair");
        continue;
      }
      const notes = [...chosen.notes, ...rejected.notes];
      const ids = [
        ["task_key", chosen.ids.task_key] as const,
        ...sideOf("chosen", chosen),
        ...sideOf("rejected", rejected),
      ];
      yield toLine(row, { task: chosen.task, ids: withIds ? ids : [], forDatasets: true, notes });
    }
  } finally {
    file.close();
  }
}

const sideOf = (side: string, { ids, reward }: DpoCandidate): [string, unknown][] => [
  [`${side}_episode_id`, ids.episode_id],
  [`${side}_trace_id`, ids.trace_id],
  [`${side}_reward`, asFloat(reward)],
];
