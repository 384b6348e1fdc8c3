// What the viewer builds on. Users have no need of it.
export { LiveRun, type LiveRunOptions } from "./live/live-run.ts";
export type { LiveEntry } from "./live/snapshot.ts";
export { type SpooledStream, spoolStream } from "./live/spool-stream.ts";
