// What the viewer and the command build on. Users have no need of it.
export { fieldsOf } from "./filter.ts";
export { LiveRun, type LiveRunOptions } from "./live/live-run.ts";
export type { LiveEntry } from "./live/snapshot.ts";
export { type SpooledStream, spoolStream } from "./live/spool-stream.ts";
