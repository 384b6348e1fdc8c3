export { type FileSinkOptions, fileSink, fileSink as default } from "./file-sink.ts";
