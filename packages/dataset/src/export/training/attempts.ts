// Which traces of an episode may be trained on, and the choice among those that compete.
import { createHash } from "node:crypto";
import { episodeFilter, reward, scoredRewards, taskKey } from "@episodekit/aggregates";
import type { Extent, TempFile } from "@episodekit/reader/internal";
import { type SftRow, sftRows } from "@episodekit/samples";
import { type Episode, patch, stringifyExact, type Trace } from "@episodekit/schema";
import { asFloat } from "@episodekit/schema/exact";
import { type Filter, filterOf } from "../../filter.ts";
import type { JobItem } from "../../scan/job.ts";
import type { ExportNote, ExportRun, OnNote, Settings } from "../format.ts";

/** A trace that gives rows. */
export interface Attempt {
  readonly trace: Trace;
  readonly rows: readonly SftRow[];
  /** What its rows lose, which is told only if it is chosen. */
  readonly notes: readonly ExportNote[];
}

/** Training data applies these filters to each trace: an episode with a good mean may hold a solver that was wrong. */
export function splitFilters({ minReward, maxReward, truncated, dropped, agents, ...ofEpisodes }: Filter) {
  return { ofEpisodes, ofTraces: { minReward, maxReward, truncated, dropped, agents } };
}

/** Makes a function that gives an episode's attempts, and tells `onNote` why each other trace is none. */
export function attemptsOf(settings: Settings, onNote: OnNote): (item: JobItem, run: ExportRun) => Attempt[] {
  const { dialect, agents, allAgents = agents !== undefined, includeFailed, includeDropped } = settings;
  const filter = filterOf(splitFilters(settings).ofTraces);
  const wanted = filter && episodeFilter(filter, settings);

  function attempt(episode: Episode, trace: Trace): Attempt[] {
    const alone = episode.traces.length === 1 ? episode : patch(episode, { traces: [trace] });
    if (wanted && !wanted(alone)) {
      onNote("trace-filtered");
      return [];
    }
    const notes: ExportNote[] = [];
    const rows = sftRows(alone, {
      dialect,
      allAgents,
      includeFailed,
      includeDropped,
      onNote: (note) => notes.push(note),
    });
    if (rows.length > 0) return [{ trace, rows, notes }];
    for (const note of notes) onNote(note);
    return [];
  }
  return ({ episode, kind }, run) => {
    const isHeldOut = kind === "eval" && (run.kind ?? episode.run?.type) === "train";
    if (isHeldOut && settings.kind !== "eval") {
      onNote("evaluation");
      return [];
    }
    if (episode.traces.length === 0) onNote("no-traces");
    return episode.traces.flatMap((trace) => attempt(episode, trace));
  };
}

/** Only a tool's schema has numbers in a row, or keys that JavaScript would reorder. */
export const hasNumbersInTools = ({ traces }: Episode): boolean =>
  traces.some(({ tools, nodes }) => holdsNumber(tools) || nodes.some((node) => holdsNumber(node.tools)));

function holdsNumber(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return typeof value === "number";
  if (Array.isArray(value)) return value.some(holdsNumber);
  return Object.entries(value).some(([key, member]) => /^\d/.test(key) || holdsNumber(member));
}

/** Whether an attempt has a reward to be ranked by. */
export function isScored({ trace }: Attempt, onNote: OnNote): boolean {
  if (scoredRewards(trace).length > 0) return true;
  onNote("unscored");
  return false;
}

/** The columns of `withIds`. */
export function idsOf(episode: Episode, trace: Trace) {
  const score = scoredRewards(trace).length > 0 ? asFloat(reward(trace)) : null;
  return { episode_id: episode.id, trace_id: trace.id, task_key: taskKey(episode), reward: score };
}

export const digestOf = (value: unknown) => createHash("sha256").update(stringifyExact(value)).digest("base64");

/** What competes by its reward with the others that have the same `rivals`. */
export interface Candidate {
  readonly rivals: string;
  readonly reward: number;
  /** Of the candidates that have the same digest, only the best competes. */
  readonly digest?: string | undefined;
}

export interface Ranked extends Omit<Candidate, "rivals"> {
  /** Where the whole candidate is stored, as JSON. */
  extent: Extent;
}

/** For each set of rivals, those that `keep` takes from them. They are ranked best first, and then earliest first. */
export async function rank(candidates: AsyncIterable<Candidate>, file: TempFile, keep: (ranked: Ranked[]) => Ranked[]) {
  const contests = new Map<string, Ranked[]>();
  let seen = 0;
  let repeats = 0;
  for await (const candidate of candidates) {
    seen++;
    const { rivals, reward, digest } = candidate;
    const leaders = contests.get(rivals) ?? [];
    const twin = digest === undefined ? undefined : leaders.find((leader) => leader.digest === digest);
    if (twin) repeats++;
    if (twin && twin.reward >= reward) continue;
    const entry = { reward, digest, extent: { offset: 0, length: 0 } };
    const ranked = keep([...leaders.filter((one) => one !== twin), entry].sort((a, b) => b.reward - a.reward));
    if (ranked.includes(entry)) entry.extent = file.append(JSON.stringify(candidate));
    contests.set(rivals, ranked);
  }
  const kept = [...contests.values()];
  return { kept, repeats, passedOver: seen - repeats - kept.flat().length };
}
