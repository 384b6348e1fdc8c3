import { setFlagsFromString } from "node:v8";

/**
 * By default V8 lets garbage grow to several times what is alive. Collecting it sooner costs a little time. No flag that
 * steers inlining may be set like this: the compiler runs on another thread, and aborts the process if one changes.
 */
export function keepHeapSmall(garbagePercent = 25): void {
  setFlagsFromString(`--heap-growing-percent=${garbagePercent}`);
  // What is made during a full collection looks long-lived, and V8 would from then on make its like in the old generation.
  setFlagsFromString("--no-allocation-site-pretenuring");
}
