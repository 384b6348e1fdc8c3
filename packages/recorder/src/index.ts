export type { AgentOptions, AgentRecorder, OpenAiClient, Score } from "./agent-recorder.ts";
export type { Limits } from "./limits.ts";
export { type EpisodeOptions, type EpisodeRecorder, startEpisode } from "./start-episode.ts";
export type { Fetch } from "./tap-fetch.ts";
export { type TaskOptions, toTask } from "./task.ts";
