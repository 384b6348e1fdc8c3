export type { OtlpOptions } from "./options.ts";
export { otlpSink, otlpSink as default } from "./otlp-sink.ts";
