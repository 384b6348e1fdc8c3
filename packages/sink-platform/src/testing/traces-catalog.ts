import {
  duration,
  isTruncated,
  modelName,
  numTotalTokens,
  reward,
  scoredRewards,
  taskKey,
} from "@episodekit/aggregates";
import { parseEpisode, stringifyExact, type Trace } from "@episodekit/schema";
import { groupBy } from "@episodekit/utils";
import type { StoredEpisode, StoredRow, StoredTrace, StoredUpload } from "./store.ts";

/** A trace as the reads know it. */
export interface IndexedTrace extends StoredTrace {
  readonly trace: Trace | undefined;
  readonly reward: number | null;
  readonly step: number | null;
}

/** What one owner can read: the latest copy of each id, newest first. */
export interface Catalog {
  readonly traces: ReadonlyMap<string, IndexedTrace>;
  readonly episodes: ReadonlyMap<string, StoredEpisode>;
  /** By episode id. */
  readonly members: ReadonlyMap<unknown, readonly IndexedTrace[]>;
}

export function catalogOf(uploads: readonly StoredUpload[]): Catalog {
  const newestFirst = <T>(entries: readonly (readonly [string, T])[]) => new Map([...new Map(entries)].reverse());
  const traces = newestFirst(uploads.flatMap((it) => it.traces).map((it) => [`${it.summary.trace_id}`, index(it)]));
  const episodes = newestFirst(uploads.flatMap((it) => it.episodes).map((it) => [it.id, it]));
  return { traces, episodes, members: groupBy(traces.values(), ({ summary }) => summary.episode_id) };
}

/** How the service derives its scores and totals is not public, so these are ours. Without bodies there are none. */
function index(stored: StoredTrace): IndexedTrace {
  const step = Object(Object(stored.document).run?.work).step ?? null;
  const parsed = stored.document ? parseEpisode(stringifyExact(stored.document)) : undefined;
  const episode = parsed?.ok ? parsed.episode : undefined;
  const trace = episode?.traces[0];
  if (!trace) return { ...stored, trace, step, reward: null };
  const score = scoredRewards(trace).length > 0 ? reward(trace) : null;
  const derived: StoredRow = {
    model: { provider: null, id: modelName(trace) ?? null },
    task_id: taskKey(episode) ?? null,
    score: { reward: score, outcome: null },
    execution: { ...Object(stored.summary.execution), is_truncated: isTruncated(trace) },
    duration_ms: Math.round(1000 * duration(trace.timing.agent)),
    total_tokens: numTotalTokens(trace),
  };
  return { ...stored, summary: { ...stored.summary, ...derived }, trace, step, reward: score };
}
