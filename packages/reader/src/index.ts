export { findRuns } from "./find-runs.ts";
export { readEpisodes, readRun } from "./read-run.ts";
export type { EpisodeItem, ProblemItem, ReadItem, ReadOptions, SavedRun } from "./types.ts";
