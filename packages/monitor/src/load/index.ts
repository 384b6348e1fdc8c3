export type { CheckedSinks } from "./checked-sinks.ts";
export { type LoadedSink, type LoadOptions, loadSinks, SinkConfigError, type SinkEntry } from "./load-sinks.ts";
export type { BuiltinSinks } from "./resolve.ts";
