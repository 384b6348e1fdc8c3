import { setImmediate } from "node:timers/promises";
import { startSlice } from "../waiting.ts";

interface Job<T> {
  readonly items: Iterator<T | undefined>;
  readonly resolve: () => void;
}

interface QueueOptions<T> {
  readonly maxBytes: number;
  readonly bytesOf: (item: T) => number;
  readonly store: (items: readonly T[]) => Promise<void>;
  /** Gets what `store` rejects with. The queue carries on. */
  readonly onError: (error: unknown) => void;
}

/**
 * Works through jobs in order, a slice of time at a go, so that the event loop is never held for long. The jobs
 * that wait while one slice is stored share the next write.
 */
export class SlicedQueue<T> {
  readonly #options: QueueOptions<T>;
  readonly #jobs: Job<T>[] = [];
  #working = false;

  constructor(options: QueueOptions<T>) {
    this.#options = options;
  }

  /** Resolves once every item is stored. The iterator does the work of making each, and must not throw. */
  add(items: Iterator<T | undefined>): Promise<void> {
    return new Promise((resolve) => {
      this.#jobs.push({ items, resolve });
      if (!this.#working) void this.#work();
    });
  }

  /** Resolves once the jobs added so far are done. */
  idle(): Promise<void> {
    return this.add([].values());
  }

  async #work(): Promise<void> {
    const { maxBytes, bytesOf, store, onError } = this.#options;
    this.#working = true;
    // Lets `add` return first: a caller that does not await it pays nothing.
    await setImmediate();
    while (this.#jobs.length > 0) {
      const items: T[] = [];
      let done = 0;
      for (let bytes = 0, isOver = startSlice(); done < this.#jobs.length && bytes < maxBytes && !isOver(); ) {
        const next = (this.#jobs[done] as Job<T>).items.next();
        if (next.done) done++;
        else if (next.value !== undefined) {
          items.push(next.value);
          bytes += bytesOf(next.value);
        }
      }
      await (items.length > 0 ? store(items).catch(onError) : setImmediate());
      for (const { resolve } of this.#jobs.splice(0, done)) resolve();
    }
    this.#working = false;
  }
}
