/** Past this, `setTimeout` fires at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface SleepOptions {
  /** Without it, only `signal` ends the wait. */
  readonly ms?: number;
  readonly signal?: AbortSignal;
  /** Whether the timer keeps a Node process alive. Set it only for a wait that the program's own code is awaiting. */
  readonly keepAlive?: boolean;
}

/** Resolves after `ms`, or as soon as `signal` aborts. Never rejects. */
export function sleep({ ms, signal, keepAlive }: SleepOptions): Promise<void> {
  if (signal?.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timeout);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timeout = ms === undefined ? undefined : setTimeout(wake, Math.min(ms, LONGEST_TIMER_MS));
    // In a browser a timer is a number.
    if (!keepAlive) Object(timeout).unref?.();
    signal?.addEventListener("abort", wake);
  });
}
