import { setFlagsFromString } from "node:v8";

/**
 * By default V8 lets garbage grow to several times what is alive. Collecting it sooner costs a little time. No flag of the
 * compiler may be set like this: it runs on another thread, and aborts the process if one changes under it.
 */
export function keepHeapSmall(garbagePercent = 25): void {
  setFlagsFromString(`--heap-growing-percent=${garbagePercent}`);
}
