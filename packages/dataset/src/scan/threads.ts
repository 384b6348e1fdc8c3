import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { errorMessage } from "@episodekit/utils";
import type { Tinypool } from "tinypool";
import type { Batch, Guesses } from "./batch.ts";
import type { JobSpec } from "./jobs.ts";

const WORKER = new URL("../../dist/scan/worker.js", import.meta.url);

/** A worker has further batches at hand while the main thread is too busy to send one. */
const BATCHES_PER_WORKER = 3;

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
  readonly #spec: JobSpec;
  readonly #pool: Promise<Tinypool>;
  /** Resolves once every worker has loaded, or failed to. */
  readonly ready: Promise<unknown>;
  #room = 0;
  #stopped = false;

  constructor(spec: JobSpec, count: number) {
    this.count = count;
    this.#spec = spec;
    const size = { minThreads: count, maxThreads: count, concurrentTasksPerWorker: BATCHES_PER_WORKER };
    // The caller's own flags, such as `--input-type`, can keep a worker from starting.
    this.#pool = import("tinypool").then(
      ({ Tinypool }) => new Tinypool({ filename: WORKER.href, execArgv: [], ...size }),
    );
    const load = async () => {
      await this.#send();
      this.#room += BATCHES_PER_WORKER;
    };
    this.ready = Promise.all(Array.from({ length: count }, load));
  }

  get hasRoom(): boolean {
    return this.#room > 0 && !this.#stopped;
  }

  /** A batch's guesses, as columns if the job is compact. Undefined if the worker failed. */
  async guess(batch: Batch): Promise<Guesses<unknown> | Uint8Array | undefined> {
    this.#room--;
    const guesses = await this.#send(batch);
    this.#room++;
    return guesses;
  }

  async #send(batch?: Batch): Promise<Guesses<unknown> | Uint8Array | undefined> {
    try {
      const packed = batch && pack(batch);
      const transferList = packed ? [packed.buffer] : [];
      return await (await this.#pool).run({ spec: this.#spec, batch: packed?.batch }, { transferList });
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

/** A copy of a batch whose records share one buffer. Moving that to a worker is much cheaper than cloning their chunks. */
function pack(batch: Batch): { batch: Batch; buffer: ArrayBuffer } {
  const all = Buffer.allocUnsafeSlow(batch.records.reduce((size, { bytes }) => size + bytes.length, 0));
  let end = 0;
  const records = batch.records.map((record) => {
    const start = end;
    end += record.bytes.copy(all, start);
    return { ...record, bytes: all.subarray(start, end) };
  });
  return { batch: { ...batch, records }, buffer: all.buffer };
}
