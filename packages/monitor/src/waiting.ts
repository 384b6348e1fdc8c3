import pTimeout from "p-timeout";

/** Past this, `setTimeout` fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const timer = (ms: number, action: () => void) => setTimeout(action, Math.min(ms, LONGEST_TIMER_MS));

export interface WaitOptions {
  readonly ms?: number;
  readonly signal?: AbortSignal;
  /** Whether the timer keeps the process alive. Set it only for a wait that the monitor's caller is awaiting. */
  readonly keepAlive?: boolean;
}

/** A condition variable: `notify` wakes every pending `wait`. */
export class Notifier {
  readonly #waiting = new Set<() => void>();

  notify(): void {
    for (const wake of [...this.#waiting]) wake();
  }

  /** Resolves at the next `notify`, after `ms`, or when `signal` aborts. */
  wait({ ms, signal, keepAlive }: WaitOptions = {}): Promise<void> {
    if (signal?.aborted) return Promise.resolve();
    return new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timeout);
        signal?.removeEventListener("abort", wake);
        this.#waiting.delete(wake);
        resolve();
      };
      const timeout = ms === undefined ? undefined : timer(ms, wake);
      if (!keepAlive) timeout?.unref();
      signal?.addEventListener("abort", wake);
      this.#waiting.add(wake);
    });
  }
}

/** Resolves after `ms`, or as soon as `signal` aborts. Never rejects. */
export const sleep = (options: WaitOptions) => new Notifier().wait(options);

/** Waits for a promise to settle, but no longer than `ms` or until `signal` aborts. Never rejects. */
export async function settled(promise: Promise<unknown>, { ms = Infinity, signal }: Omit<WaitOptions, "keepAlive">) {
  await pTimeout(promise, { milliseconds: ms > LONGEST_TIMER_MS ? Infinity : ms, signal }).catch(() => {});
}
