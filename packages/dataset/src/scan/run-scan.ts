import type { SavedRun } from "@episodekit/reader";
import { asBuffer, openFiles, type RunConfig, readConfig } from "@episodekit/reader/internal";
import type { RunIndex, StoredRange } from "../cache/run-index.ts";
import type { BlockPlace } from "../cache/storage.ts";
import { type ByteRange, type RangeOptions, type SizedFile, splitFile } from "./byte-ranges.ts";
import type { Job } from "./job.ts";
import { type Batch, derivesIds, RangeReader, type RangeResult, type RunPlan, type Seen } from "./read-range.ts";
import { RunUpdates } from "./run-updates.ts";

/** One piece of a run's reading. Tasks give their batches in the order of the reader's `readRun`. */
export interface Task<Result> {
  readonly scan: RunScan<Result>;
  /** A range of a file of episodes, or a step before or after those. */
  readonly work: ByteRange | "update problems" | "orphans";
  readonly stored?: StoredRange | undefined;
  /** Its reading ahead of its turn, if that has begun. */
  ahead?: Promise<RangeResult<Result> | undefined>;
  /** Whether that reading has ended. */
  done?: boolean;
}

/** A batch, with what its episodes' places need. */
export interface Scanned<Result> extends Batch<Result> {
  readonly run: SavedRun;
  readonly files: readonly SizedFile[];
  /** What to add to the line of a job's item. Those of the problems are right as they are. */
  readonly linesBefore: number;
}

export interface RunScanOptions<Result> extends Omit<RangeOptions, "chunks"> {
  readonly job: Job<Result>;
  readonly rangeBytes: number;
  /** Shared by the runs of one scan. */
  readonly occurrences: Seen["occurrences"];
  readonly indexOf?: (run: SavedRun, config: RunConfig, files: readonly SizedFile[]) => RunIndex<Result> | undefined;
}

/** The main thread's side of reading one run: it plans the tasks, and takes each one's batches in its turn. */
export class RunScan<Result> {
  readonly plan: RunPlan;
  readonly #run: SavedRun;
  readonly #files: readonly SizedFile[];
  readonly #options: RunScanOptions<Result> & RangeOptions;
  readonly #index: RunIndex<Result> | undefined;
  readonly #seen: Seen;
  #configProblem: RunConfig["problem"];
  #updates: Promise<RunUpdates> | undefined;
  #linesBefore = 0;
  /** The last file whose end has been reached. A range that overran has read its later ranges too. */
  #finished: SizedFile | undefined;

  static async open<Result>(run: SavedRun, options: RunScanOptions<Result>): Promise<RunScan<Result>> {
    const config = await readConfig(run);
    const { files, chunks } = await openFiles(run, options.signal);
    return new RunScan(
      run,
      config,
      files.map((file) => ({ size: 0, ...file })),
      { ...options, chunks },
    );
  }

  private constructor(
    run: SavedRun,
    config: RunConfig,
    files: readonly SizedFile[],
    options: RunScanOptions<Result> & RangeOptions,
  ) {
    [this.#run, this.#files, this.#options, this.#configProblem] = [run, files, options, config.problem];
    this.#index = options.indexOf?.(run, config, files);
    this.#seen = { ids: new Set(), occurrences: options.occurrences };
    this.plan = {
      facts: { path: run.path, name: run.name, model: run.model },
      context: config.context,
      updateFiles: files.filter(({ role }) => role !== "episodes"),
      batchBytes: options.rangeBytes,
    };
  }

  updates(): Promise<RunUpdates> {
    this.#updates ??= RunUpdates.read(this.plan.updateFiles, this.#options);
    return this.#updates;
  }

  *tasks(): Generator<Task<Result>> {
    const { job, rangeBytes } = this.#options;
    const lacks = ({ summary }: StoredRange) =>
      (job.ids && summary.lacksIds) || (job.readsMessages && !summary.readMessages);
    const usable = (stored: StoredRange | undefined) => (stored && lacks(stored) ? undefined : stored);
    const step = (work: "update problems" | "orphans") => ({
      scan: this,
      work,
      stored: usable(this.#index?.stepOf(work)),
    });
    const hasUpdates = this.plan.updateFiles.length > 0;
    if (hasUpdates || this.#configProblem) yield step("update problems");
    for (const file of this.#files.filter(({ role }) => role === "episodes")) {
      let start: number | undefined = 0;
      for (const [work, stored] of this.#index?.rangesOf(file) ?? []) {
        yield { scan: this, work, stored: usable(stored) };
        start = work.end;
      }
      if (start === undefined) continue;
      for (const work of splitFile(file, start, rangeBytes, rangeBytes * (job.compact ? 4 : 1)))
        yield { scan: this, work };
    }
    if (hasUpdates) yield step("orphans");
  }

  /** The range of a task, if that can still be read ahead of its turn. */
  rangeToReadAhead({ work, stored, ahead }: Task<Result>): ByteRange | undefined {
    const { job, chunks, rangeBytes } = this.#options;
    if (typeof work === "string" || stored || ahead || job.serial || chunks || work.file === this.#finished) return;
    // A source is code, which cannot be sent to a thread.
    if (work.file.conversion) return;
    // All that a thread makes of a range is in memory at once.
    return job.compact || work.end !== undefined || work.file.size - work.start <= 2 * rangeBytes ? work : undefined;
  }

  /** A task's batches: from the index or a reading ahead if that is right in its place, and otherwise read now. */
  async *take({ work, stored, ahead }: Task<Result>): AsyncGenerator<Scanned<Result>> {
    const range = typeof work === "string" ? undefined : work;
    if (range && range.file === this.#finished) return;
    if (!range?.start) this.#linesBefore = 0;

    const storedBatches = stored && this.#index?.read(stored);
    const earlier = storedBatches ? { batches: storedBatches, summary: stored.summary } : await ahead;
    const accepted = earlier && (await this.#accept(earlier, storedBatches !== undefined));
    const { batches, summary } = accepted ? earlier : await this.#read(work);

    const reused = accepted && storedBatches ? stored.blocks : undefined;
    const blocks: BlockPlace[] = [];
    let lasting = true;
    for await (const batch of batches) {
      // A failure to read, or a fault in an update that may lack its arrays only for now, might not happen again.
      lasting &&= batch.problems.every(
        ({ code, file }) => code !== "unreadable-file" && (!range || file === range.file.label),
      );
      if (this.#index && lasting && !reused) blocks.push(this.#index.write(batch));
      yield this.#place(batch, range);
    }
    const source = range?.file.path ?? String(work);
    if (lasting) this.#index?.keep({ source, start: range?.start ?? 0, summary, blocks: reused ?? blocks });
    this.#linesBefore += summary.lines;
    if (summary.end === undefined) this.#finished = range?.file;
  }

  async #read(work: Task<Result>["work"]) {
    const reader = new RangeReader(this.#options.job, this.plan, await this.updates(), this.#seen, {
      ...this.#options,
      inTurn: true,
    });
    const batches =
      work === "orphans"
        ? reader.readOrphans()
        : work === "update problems"
          ? reader.readUpdateProblems()
          : reader.read(work, true);
    return { batches, summary: reader.summary };
  }

  /** Whether a range that was read at another time would come out the same now. If so, its episodes count as seen. */
  async #accept({ summary, batches }: RangeResult<Result>, isStored: boolean): Promise<boolean> {
    const { ids, updatesChecksum, derived } = summary;
    const seen = this.#seen;
    if (ids.length > 0 && !(isStored && this.#index?.untouched)) {
      const updates = await this.updates();
      let due = 0;
      for (const id of new Set(ids)) if (!seen.ids.has(id)) due += updates.checksum(id);
      if (due !== updatesChecksum) return false;
    }
    const counts = new Map<string, number>();
    for (const [hash, before] of derivesIds(this.#options.job, this.plan) ? derived : []) {
      if (before !== (counts.get(hash) ?? seen.occurrences.get(hash) ?? 0)) return false;
      counts.set(hash, before + 1);
    }
    if (this.#options.job.accept?.(batches.map(({ result }) => result)) === false) return false;
    for (const id of ids) seen.ids.add(id);
    for (const [hash, count] of counts) seen.occurrences.set(hash, count);
    return true;
  }

  #place(batch: Batch<Result>, range: ByteRange | undefined): Scanned<Result> {
    const linesBefore = this.#linesBefore;
    const problems: Batch<Result>["problems"][number][] = batch.problems.map((problem) => ({
      ...problem,
      line: problem.line + (problem.file === range?.file.label ? linesBefore : 0),
      // A `Buffer` arrives from another thread as a plain `Uint8Array`.
      ...(problem.bytes && { bytes: asBuffer(problem.bytes) }),
    }));
    if (this.#configProblem) problems.unshift({ ...this.#configProblem, after: 0 });
    this.#configProblem = undefined;
    return { ...batch, problems, run: this.#run, files: this.#files, linesBefore };
  }

  close(): void {
    this.#index?.save();
  }
}
