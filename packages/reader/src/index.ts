export { readAt } from "./read-at.ts";
export { readEpisodes, readRun } from "./read-run.ts";
export { belongsToRun } from "./runs/belongs-to-run.ts";
export { findRuns } from "./runs/find-runs.ts";
export type { DecodeOptions, EpisodeItem, ProblemItem, ReadItem, ReadOptions, SavedRun, Source } from "./types.ts";
