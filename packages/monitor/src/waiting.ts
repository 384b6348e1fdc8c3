/** Past this, `setTimeout` fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const timer = (ms: number, action: () => void) => setTimeout(action, Math.min(ms, LONGEST_TIMER_MS));

export interface WaitOptions {
  readonly ms?: number;
  readonly signal?: AbortSignal;
  /** For a wait that the caller of the monitor is awaiting. No other may keep the process alive. */
  readonly keepAlive?: boolean;
}

/** Wakes whoever waits for a change. */
export class Bell {
  readonly #waiting = new Set<() => void>();

  ring(): void {
    for (const wake of [...this.#waiting]) wake();
  }

  /** Resolves at the next ring, after `ms`, or when `signal` aborts. */
  next({ ms, signal, keepAlive }: WaitOptions = {}): Promise<void> {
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

export const sleep = (options: WaitOptions) => new Bell().next(options);

/** Waits for a promise to settle, but no longer than the options allow. Never rejects. */
export function settled(promise: Promise<unknown>, options: WaitOptions): Promise<void> {
  const bell = new Bell();
  const ring = () => bell.ring();
  promise.then(ring, ring);
  return bell.next(options);
}

/** Runs tasks one at a time, in the order given. */
export class Turns {
  #last: Promise<unknown> = Promise.resolve();

  take<T>(task: () => T | Promise<T>): Promise<T> {
    const result = this.#last.then(task);
    this.#last = result.catch(() => {});
    return result;
  }
}

const SLICE_MS = 2;

/** Returns what says whether work begun now has held the event loop for long enough. */
export function startSlice(ms = SLICE_MS): () => boolean {
  const end = performance.now() + ms;
  return () => performance.now() >= end;
}
