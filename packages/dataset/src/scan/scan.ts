import { setImmediate } from "node:timers/promises";
import type { SavedRun } from "@episodekit/reader";
import { usableCores } from "@episodekit/utils/cores";
import { evict } from "../cache/eviction.ts";
import { attempt } from "../cache/storage.ts";
import type { ByteRange } from "./byte-ranges.ts";
import type { Job } from "./job.ts";
import type { JobSpec } from "./jobs.ts";
import { type RangeResult, readAhead } from "./read-range.ts";
import { RunScan, type RunScanOptions, type Scanned, type Task } from "./run-scan.ts";
import { Workers } from "./threads.ts";

/** The sizes that a scan works in. Tests make them small. */
export interface Tuning {
  readonly rangeBytes: number;
  /** The input that makes a worker worth its start. */
  readonly bytesPerWorker: number;
  /** Leaves the reading ahead to the workers. */
  readonly workersOnly?: boolean;
}

const TUNING: Tuning = { rangeBytes: 4 << 20, bytesPerWorker: 24 << 20 };

/** A serial job has no thread to keep busy, and small batches keep its memory low. */
const SERIAL_TUNING: Tuning = { ...TUNING, rangeBytes: 256 << 10 };

/** How many tasks are planned ahead for each thread. Compact results can wait in numbers, as they do while a worker starts. */
const tasksPerThread = ({ compact }: Job<unknown>) => (compact ? 16 : 4);

export interface ScanOptions<Result> extends Omit<RunScanOptions<Result>, "rangeBytes" | "occurrences"> {
  /** What a worker makes the same job from. */
  readonly spec: JobSpec;
  /** The most threads to use, the calling one included. */
  readonly threads?: number | undefined;
  readonly tuning?: Tuning | undefined;
}

const sizeOf = ({ file, start, end = file.size }: ByteRange) => end - start;

/**
 * A job's results for the episodes of these runs, and the problems among them, exactly as the serial reader would give
 * them. They come from the index where it is still right, and otherwise from worker threads or this one.
 */
export async function* scan<Result>(
  runs: readonly SavedRun[],
  options: ScanOptions<Result>,
): AsyncGenerator<Scanned<Result>> {
  const { job, spec, signal, threads = usableCores(), tuning = job.serial ? SERIAL_TUNING : TUNING } = options;
  const shared = { ...options, rangeBytes: tuning.rangeBytes, occurrences: new Map() };
  const queue: Task<Result>[] = [];
  let workers: Workers | undefined;
  let current: RunScan<Result> | undefined;

  /** V8 compiles and collects on a core of its own. A light job that is also short loses by giving that to a worker. */
  function workersFor(bytes: number): number {
    const worth = Math.floor(bytes / tuning.bytesPerWorker);
    const isShort = job.compact && bytes < 5 * tuning.bytesPerWorker;
    return Math.min(worth, threads - 1, isShort ? usableCores() - 2 : worth);
  }

  async function* plan(): AsyncGenerator<Task<Result>> {
    let unplanned = runs.reduce((sum, run) => sum + run.size, 0);
    let toRead = 0;
    for (const run of runs) {
      for (const task of (await RunScan.open(run, shared)).tasks()) {
        const range = task.scan.rangeToReadAhead(task);
        toRead += range ? sizeOf(range) : 0;
        // The end of a run that has only grown a little starts no workers.
        const count = toRead > tuning.rangeBytes ? workersFor(unplanned) : 0;
        if (count > 0) workers ??= new Workers(spec, count);
        if (typeof task.work !== "string") unplanned -= sizeOf(task.work);
        yield task;
      }
    }
  }

  /** The task whose turn it is, if no thread has begun it, is read soonest here. */
  const later = () => queue.slice(tuning.workersOnly ? 0 : 1);

  /** Begins the first of the later tasks that can be read ahead. Undefined if there is none. */
  function begin(read: (scan: RunScan<Result>, range: ByteRange) => Promise<RangeResult<Result> | undefined>) {
    for (const task of later()) {
      const range = task.scan.rangeToReadAhead(task);
      if (!range) continue;
      task.ahead = read(task.scan, range).finally(() => {
        task.done = true;
      });
      return task.ahead;
    }
    return undefined;
  }
  const onWorker = ({ plan }: RunScan<Result>, range: ByteRange) =>
    workers?.read({ plan, range }) as Promise<RangeResult<Result> | undefined>;
  const here = async (scan: RunScan<Result>, range: ByteRange) =>
    readAhead(job, scan.plan, await scan.updates(), range);
  function feedWorkers(): void {
    let waiting = later().filter((task) => task.scan.rangeToReadAhead(task)).length;
    while (workers?.takesOneOf(waiting--)) void begin(onWorker);
  }

  const tasks = plan();
  try {
    for (;;) {
      signal?.throwIfAborted();
      while (queue.length < (workers ? tasksPerThread(job) * (workers.count + 1) : 2)) {
        const { done, value } = await tasks.next();
        if (done) break;
        queue.push(value);
      }
      feedWorkers();

      const [next] = queue;
      if (!next) return;
      // While a worker has the task whose turn it is, this thread reads a later one.
      const reading = next.ahead && !next.done && !tuning.workersOnly ? begin(here) : undefined;
      if (reading) {
        await reading;
        continue;
      }
      queue.shift();
      if (next.scan !== current) current?.close();
      current = next.scan;
      for await (const batch of current.take(next)) {
        yield batch;
        // Reading is synchronous. Timers, signals and the workers' messages get their turn here.
        await setImmediate();
        feedWorkers();
      }
    }
  } finally {
    current?.close();
    attempt(evict);
    workers?.close();
  }
}
