import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { errorMessage } from "@episodekit/utils";
import type { Tinypool } from "tinypool";
import type { JobSpec } from "./jobs.ts";
import type { RangeResult } from "./read-range.ts";
import type { WorkerTask } from "./worker.ts";

const WORKER = new URL("../../dist/scan/worker.js", import.meta.url);

const TASKS_PER_WORKER = 3;

/** Nearly all that a worker makes is garbage by the next record, so a third of the usual room for new objects will do. */
const resourceLimits = { maxYoungGenerationSizeMb: 16 };

/** The cores that this process may use. Node 20 heeds the affinity mask, but not a container's quota. */
export function usableCores(): number {
  try {
    const [quota, period] = readFileSync("/sys/fs/cgroup/cpu.max", "utf8").split(" ").map(Number);
    return Math.min(availableParallelism(), Math.ceil(Number(quota) / Number(period)) || Number.POSITIVE_INFINITY);
  } catch {
    return availableParallelism();
  }
}

/** The worker threads of one scan. If they fail, the main thread does their work. */
export class Workers {
  readonly count: number;
  /** Resolves once every worker has loaded, or failed to. */
  readonly ready: Promise<unknown>;
  readonly #pool: Promise<Tinypool>;
  /** How many tasks the workers that have loaded can hold, and how many they do. */
  #room = 0;
  #busy = 0;
  #stopped = false;

  constructor(spec: JobSpec, count: number) {
    this.count = count;
    const size = { minThreads: count, maxThreads: count, concurrentTasksPerWorker: TASKS_PER_WORKER };
    // The caller's own flags, such as `--input-type`, can keep a worker from starting.
    this.#pool = import("tinypool").then(
      ({ Tinypool }) =>
        new Tinypool({ filename: WORKER.href, execArgv: [], workerData: spec, resourceLimits, ...size }),
    );
    const load = async () => {
      await this.#send(undefined);
      this.#room += TASKS_PER_WORKER;
    };
    this.ready = Promise.all(Array.from({ length: count }, load));
  }

  /**
   * Resolves once the threads have been started. That takes a dozen turns of the event loop, so a caller that reads a
   * range in each turn must wait for it.
   */
  async started(): Promise<void> {
    await this.#pool.catch(() => {});
  }

  /** Whether to send one of so many tasks that wait. The last few are not left queued while another thread is idle. */
  takesOneOf(waiting: number): boolean {
    return !this.#stopped && this.#busy < this.#room && this.#busy < waiting * this.count;
  }

  /** Undefined if the range has to be read in its turn, or the worker failed. */
  async read(task: WorkerTask): Promise<RangeResult<unknown> | undefined> {
    this.#busy++;
    const result = await this.#send(task);
    this.#busy--;
    return result;
  }

  async #send(task: WorkerTask | undefined): Promise<RangeResult<unknown> | undefined> {
    try {
      return await (await this.#pool).run(task);
    } catch (error) {
      if (!this.#stopped)
        process.emitWarning(`Going on with one thread, since a worker failed: ${errorMessage(error)}`);
      this.#stopped = true;
      return undefined;
    }
  }

  async close(): Promise<void> {
    this.#stopped = true;
    await this.#pool.then((pool) => pool.destroy()).catch(() => {});
  }
}
