import { LONGEST_TIMER_MS, type SleepOptions, sleep } from "@episodekit/utils";
import pTimeout from "p-timeout";

export const timer = (ms: number, action: () => void) => setTimeout(action, Math.min(ms, LONGEST_TIMER_MS));

/** A condition variable: `notify` wakes every pending `wait`. */
export class Notifier {
  readonly #waiting = new Set<() => void>();

  notify(): void {
    for (const wake of [...this.#waiting]) wake();
  }

  /** Resolves at the next `notify`, after `ms`, or when `signal` aborts. */
  async wait({ signal, ...options }: SleepOptions = {}): Promise<void> {
    if (signal?.aborted) return;
    const woken = new AbortController();
    // A reason spares the cost of making an error with its stack.
    const wake = () => woken.abort("woken");
    signal?.addEventListener("abort", wake);
    this.#waiting.add(wake);
    await sleep({ ...options, signal: woken.signal });
    signal?.removeEventListener("abort", wake);
    this.#waiting.delete(wake);
  }
}

/** Waits for a promise to settle, but no longer than `ms` or until `signal` aborts. Never rejects. */
export async function settled(promise: Promise<unknown>, { ms = Infinity, signal }: Omit<SleepOptions, "keepAlive">) {
  await pTimeout(promise, { milliseconds: ms > LONGEST_TIMER_MS ? Infinity : ms, signal }).catch(() => {});
}
