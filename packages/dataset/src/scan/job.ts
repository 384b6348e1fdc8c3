import type { EpisodeItem, SavedRun } from "@episodekit/reader";

/** What a job is told of an episode's run. */
export type RunFacts = Pick<SavedRun, "path" | "name" | "model">;

export type JobItem = Pick<EpisodeItem, "episode" | "file" | "line" | "kind" | "step">;

/** What a scan makes of each episode. */
export interface Job<Value> {
  /** True for a job that writes episodes out. Others get lazy ones, and must not keep their nodes. */
  readonly exact?: boolean;
  /** True if `map` keeps state between episodes, which rules out threads. */
  readonly serial?: boolean;
  /** True if values are small and depend on the episode alone. They then travel as columns, and can be indexed. */
  readonly compact?: boolean;
  /** Returns plain data. It may be called on any thread, and more than once for an episode. */
  map(item: JobItem, run: RunFacts): Value;
}
