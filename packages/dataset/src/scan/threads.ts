import { Worker } from "node:worker_threads";
import { errorMessage } from "@episodekit/utils";
import type { JobSpec } from "./jobs.ts";
import type { RangeResult } from "./read-range.ts";
import type { WorkerTask } from "./worker.ts";

const WORKER = new URL("../../dist/scan/worker.js", import.meta.url);

const TASKS_PER_WORKER = 3;

/** Nearly all that a worker makes is garbage by the next record, so a third of the usual room for new objects will do. */
const resourceLimits = { maxYoungGenerationSizeMb: 16 };

interface Thread {
  readonly worker: Worker;
  /** For each task that it has been sent and not answered, in order. */
  readonly waiting: ((result: RangeResult<unknown> | undefined) => void)[];
}

/**
 * The worker threads of one scan. If they fail, the main thread does their work. They are no pool from a library, which
 * would hold back their tasks while this thread reads a range.
 */
export class Workers {
  readonly count: number;
  readonly #threads: Thread[] = [];
  #stopped = false;

  constructor(spec: JobSpec, count: number) {
    this.count = count;
    try {
      while (this.#threads.length < count) this.#threads.push(this.#start(spec));
    } catch (error) {
      this.#fail(error);
    }
  }

  #start(workerData: JobSpec): Thread {
    // The caller's own flags, such as `--input-type`, can keep a worker from starting.
    const worker = new Worker(WORKER, { workerData, execArgv: [], resourceLimits });
    const waiting: Thread["waiting"] = [];
    worker.on("error", (error) => this.#fail(error));
    worker.on("message", (result) => {
      waiting.shift()?.(result);
      if (waiting.length === 0) worker.unref();
    });
    // A scan that is abandoned and never closed must not keep the process alive.
    worker.unref();
    return { worker, waiting };
  }

  /** Whether to send one of so many tasks that wait. The last few are not left queued while another thread is idle. */
  takesOneOf(tasks: number): boolean {
    const busy = this.#threads.reduce((sum, { waiting }) => sum + waiting.length, 0);
    return !this.#stopped && busy < Math.min(tasks, TASKS_PER_WORKER) * this.count;
  }

  /** Undefined if the range has to be read in its turn, or the worker failed. */
  read(task: WorkerTask): Promise<RangeResult<unknown> | undefined> {
    const { worker, waiting } = this.#threads.reduce((a, b) => (b.waiting.length < a.waiting.length ? b : a));
    worker.ref();
    worker.postMessage(task);
    return new Promise((resolve) => waiting.push(resolve));
  }

  #fail(error: unknown): void {
    if (!this.#stopped) process.emitWarning(`Going on with one thread, since a worker failed: ${errorMessage(error)}`);
    this.close();
  }

  close(): void {
    this.#stopped = true;
    for (const { worker, waiting } of this.#threads.splice(0)) {
      void worker.terminate();
      for (const resolve of waiting.splice(0)) resolve(undefined);
    }
  }
}
