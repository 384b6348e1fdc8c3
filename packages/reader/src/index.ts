export { readAt } from "./read-at.ts";
export { readMetrics } from "./read-metrics.ts";
export { readEpisodes, readRun } from "./read-run.ts";
export { belongsToRun } from "./runs/belongs-to-run.ts";
export { findRuns } from "./runs/find-runs.ts";
export {
  defineSource,
  type LogPath,
  type LogRecord,
  type RunDescription,
  type Source,
  type SourceEpisode,
  type SourceItem,
} from "./source/contract.ts";
export type {
  Attempt,
  DecodeOptions,
  EpisodeItem,
  Input,
  MetricsItem,
  ProblemItem,
  ReadItem,
  ReadOptions,
  SavedRun,
} from "./types.ts";
