export { type Backoff, backoffMs } from "./backoff.ts";
export { errorCode, errorMessage } from "./errors.ts";
export { format } from "./format.ts";
export { groupBy } from "./group-by.ts";
export { isRecord } from "./is-record.ts";
export { lastAtMost } from "./last-at-most.ts";
export { containsPath, parsePluginSpec } from "./plugin-spec.ts";
export { LONGEST_TIMER_MS, type SleepOptions, sleep } from "./sleep.ts";
export { checkWebAssembly } from "./web-assembly.ts";
