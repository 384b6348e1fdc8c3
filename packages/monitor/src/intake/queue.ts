import { setImmediate } from "node:timers/promises";
import { startSlice } from "../waiting.ts";

/** While jobs come in every turn of the event loop, writes are this far apart, so that small items share one. */
const WRITE_INTERVAL_MS = 20;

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
 * Works through jobs in order, a slice of time at a go, so that the event loop is never held for long. It makes
 * the items of the next write, up to `maxBytes`, while one is in flight.
 */
export class SlicedQueue<T> {
  readonly #options: QueueOptions<T>;
  readonly #jobs: Job<T>[] = [];
  /** The next write, and the jobs that are done once it is. */
  #ready: { items: T[]; bytes: number; jobs: Job<T>[] } = { items: [], bytes: 0, jobs: [] };
  #storing: Promise<void> | undefined;
  #storedAt = Number.NEGATIVE_INFINITY;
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
    this.#working = true;
    for (let busy = true; busy; ) {
      // One slice for each turn of the event loop. The first wait also lets `add` return before any work is done.
      await setImmediate();
      busy = this.#jobs.length > 0;
      this.#makeItems();
      this.#storeIfDue();
      while (this.#ready.bytes >= this.#options.maxBytes) await this.#storing;
    }
    this.#working = false;
    this.#storeIfDue();
  }

  #makeItems(): void {
    const { maxBytes, bytesOf } = this.#options;
    const ready = this.#ready;
    let done = 0;
    for (const isOver = startSlice(); done < this.#jobs.length && ready.bytes < maxBytes; ) {
      const next = (this.#jobs[done] as Job<T>).items.next();
      if (next.done) done++;
      else if (next.value !== undefined) {
        ready.items.push(next.value);
        ready.bytes += bytesOf(next.value);
      }
      if (isOver()) break;
    }
    for (const job of this.#jobs.splice(0, done)) ready.jobs.push(job);
  }

  #storeIfDue(): void {
    const { items, bytes, jobs } = this.#ready;
    const { maxBytes, store, onError } = this.#options;
    if (this.#storing || items.length + jobs.length === 0) return;
    if (this.#working && bytes < maxBytes && performance.now() < this.#storedAt + WRITE_INTERVAL_MS) return;
    this.#storedAt = performance.now();
    this.#ready = { items: [], bytes: 0, jobs: [] };
    this.#storing = (items.length > 0 ? store(items).catch(onError) : Promise.resolve()).then(() => {
      for (const { resolve } of jobs) resolve();
      this.#storing = undefined;
      this.#storeIfDue();
    });
  }
}
