export { type ProcessSink, processSink } from "./process-sink.ts";
export type { Program } from "./subprocess.ts";
