export { type Backoff, backoffMs } from "./backoff.ts";
export { errorCode, errorMessage } from "./errors.ts";
export { isRecord } from "./is-record.ts";
export { checkWebAssembly } from "./web-assembly.ts";
