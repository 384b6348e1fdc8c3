export type { PlatformOptions } from "./config/options.ts";
export { platformSink as default } from "./sink.ts";
