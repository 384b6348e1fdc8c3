import type { DecodeOptions, SavedRun } from "@episodekit/reader";
import type { Storage } from "../cache/storage.ts";
import { type Batch, type Guesses, guess } from "./batch.ts";
import type { Block } from "./block.ts";
import { decodeRows } from "./columns.ts";
import type { Guessed, ScanContext } from "./context.ts";
import { createJob, type JobName, type JobSpec, type ValueOf } from "./jobs.ts";
import { scanRun } from "./scan-run.ts";
import { usableCores, Workers } from "./threads.ts";

/** The sizes that a scan works in. */
interface Tuning {
  readonly batchBytes: number;
  /** The input that makes a worker worth its start. */
  readonly bytesPerWorker: number;
}

const TUNING: Tuning = { batchBytes: 2 << 20, bytesPerWorker: 32 << 20 };

export interface ScanOptions extends Pick<DecodeOptions, "parquet"> {
  /** The most threads to use, the calling one included. */
  readonly threads?: number | undefined;
  /** Leaves all batches to the workers, if there are any, so that the calling thread stays responsive. */
  readonly background?: boolean | undefined;
  /** Where a run's index is, if it is to have one. */
  readonly storageOf?: ((run: SavedRun) => Storage | undefined) | undefined;
  readonly onBytes?: ((bytes: number) => void) | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly tuning?: Tuning | undefined;
}

/**
 * A job's value for every episode of these runs, and the problems among them, exactly as the serial reader would give
 * them. Blocks come from the index where it is still right, and otherwise from worker threads or this one.
 */
export async function* scan<Name extends JobName>(
  runs: readonly SavedRun[],
  spec: JobSpec<Name>,
  options: ScanOptions,
): AsyncGenerator<{ run: SavedRun; block: Block<ValueOf<Name>> }> {
  type Value = ValueOf<Name>;
  const { background, parquet, signal, tuning = TUNING } = options;
  const job = await createJob(spec);
  const threads = job.serial ? 1 : (options.threads ?? usableCores());
  const maxWorkers = background && threads > 1 ? threads : threads - 1;
  let workers: Workers | undefined;
  let unread = runs.reduce((sum, run) => sum + run.size, 0);
  let parsed = 0;

  async function start(batch: Batch): Promise<Guessed<Value>> {
    if (!workers?.hasRoom) return { guesses: guess(batch, job) };
    const result = await workers.guess(batch);
    if (!(result instanceof Uint8Array)) return { guesses: (result ?? []) as Guesses<Value> };
    return { guesses: decodeRows(result) as Guesses<Value>, bytes: result };
  }

  const context: ScanContext<Value> = {
    job,
    parquet,
    signal,
    batchBytes: tuning.batchBytes,
    occurrences: new Map(),
    onBytes(bytes) {
      unread -= bytes;
      options.onBytes?.(bytes);
    },
    async parallelism(bytes) {
      parsed += bytes;
      // The end of a run that has only grown a little starts no workers.
      const worthwhile = parsed < tuning.batchBytes ? 0 : Math.floor((parsed + unread) / tuning.bytesPerWorker);
      if (!workers && Math.min(maxWorkers, worthwhile) > 0)
        workers = new Workers(spec, Math.min(maxWorkers, worthwhile));
      if (background) await workers?.ready;
      return workers && { start, ahead: background ? 2 * workers.count : 5 * (workers.count + 1) };
    },
  };
  try {
    for (const run of runs) {
      for await (const block of scanRun(run, options.storageOf?.(run), context)) yield { run, block };
    }
  } finally {
    await workers?.close();
  }
}
