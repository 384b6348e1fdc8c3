export type { PlatformOptions } from "./config/options.ts";
export { platformSink, platformSink as default } from "./sink.ts";
