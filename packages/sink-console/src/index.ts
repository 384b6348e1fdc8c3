export { type ConsoleSinkOptions, consoleSink, consoleSink as default } from "./console-sink.ts";
