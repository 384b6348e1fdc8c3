export type { S3SinkOptions } from "./options.ts";
export { s3Sink, s3Sink as default } from "./s3-sink.ts";
