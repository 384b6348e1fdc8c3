import type { Clock } from "./clock.ts";

/** Settles as `work` does, or rejects as soon as `signal` aborts. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

export async function sleep(clock: Clock, delayMs: number, signal: AbortSignal): Promise<void> {
  let cancel = () => {};
  const elapsed = new Promise<void>((resolve) => {
    cancel = clock.after(delayMs, resolve);
  });
  await unlessAborted(elapsed, signal).finally(cancel);
}

/** The wait before retry number `retry`, counted from 0: doubling, with jitter so that a crowd spreads out. */
export function backoffMs(retry: number): number {
  return Math.min(500 * 2 ** retry, 30_000) * (0.5 + Math.random());
}

/** Lets one loop wait for a condition that callbacks change. */
export class Condition {
  #wake = () => {};

  async until(holds: () => boolean, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    while (!holds()) {
      const changed = new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
      await unlessAborted(changed, signal);
    }
  }

  changed(): void {
    this.#wake();
  }
}
