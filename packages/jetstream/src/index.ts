export { type FinishedRun, type FinishRunOptions, finishRun } from "./finish.ts";
export { type JetStreamSinkOptions, jetstreamSink, jetstreamSink as default } from "./producer.ts";
export { type RelayOptions, runRelay } from "./relay.ts";
export { type RemoveRunOptions, removeRun } from "./remove.ts";
export type { SetAsideObject } from "./set-aside.ts";
export { type RunStatus, readRuns } from "./status.ts";
