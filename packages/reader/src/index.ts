export { readAt } from "./read-at.ts";
export { readMetrics } from "./read-metrics.ts";
export { readEpisodes, readRun } from "./read-run.ts";
export { belongsToRun } from "./runs/belongs-to-run.ts";
export { findRuns } from "./runs/find-runs.ts";
export type {
  Attempt,
  DecodeOptions,
  EpisodeItem,
  MetricsItem,
  ProblemItem,
  ReadItem,
  ReadOptions,
  SavedRun,
  Source,
} from "./types.ts";
