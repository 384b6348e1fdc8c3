import { setImmediate } from "node:timers/promises";
import type { ProblemItem } from "@episodekit/reader";
import {
  type Assembled,
  assemble,
  type Found,
  idsOf,
  type ParsedRecord,
  Parser,
  Reading,
  type RunConfig,
  type Update,
  type UpdateRecord,
} from "@episodekit/reader/internal";
import { type ByteRange, type Checksum, type RangeOptions, recordsFrom, type SizedFile } from "./byte-ranges.ts";
import type { Collector, Job, RunFacts, ScannedItem } from "./job.ts";
import type { RunUpdates } from "./run-updates.ts";

/** What any thread needs to know of a run to read a range of it. */
export interface RunPlan {
  readonly facts: RunFacts;
  readonly context: RunConfig["context"];
  /** Its files of annotations and of `effective` copies. */
  readonly updateFiles: readonly SizedFile[];
  /** A range that goes to the end of its file gives a batch for about this many bytes of records. */
  readonly batchBytes: number;
}

/** A job's result for consecutive episodes, and the problems among them. */
export interface Batch<Result> {
  readonly result: Result;
  readonly episodes: number;
  readonly nonFinite: number;
  /** Each with the number of the batch's episodes that come before it. */
  readonly problems: readonly (ProblemItem & { readonly after: number })[];
  /** How many stored bytes have been read since the last batch. */
  readonly bytes: number;
}

/** What an episode's reading depends on among the episodes before it. */
export interface Seen {
  /** The ids of episodes and traces in a run with updates. Only the first episode with an id gets that id's updates. */
  readonly ids: Set<string>;
  /** How often each record without an id has come, by the hash of its content. Derived ids depend on it. */
  readonly occurrences: Map<string, number>;
}

/** How the reading of a range ended. */
export interface RangeSummary {
  /** Where the next range starts. Undefined if the reading went on to the end of the file. */
  end: number | undefined;
  /** How many lines come before the next range. */
  lines: number;
  readonly checksum: Checksum;
  /** What it added to `Seen`: ids, and for each record whose ids were derived its hash and its count of earlier ones. */
  readonly ids: string[];
  readonly derived: [hash: string, before: number][];
  /** The sum of the checksums of the updates that were joined. */
  updatesChecksum: number;
  /** Whether an id that was not written was left as "". */
  lacksIds: boolean;
  /** Whether its job read the messages. One that does can use no result of one that did not. */
  readMessages: boolean;
}

/** Without an id of its own, a copy in `effective` finds its episode by the derived one. */
export const derivesIds = (job: Job<unknown>, { updateFiles }: RunPlan) =>
  Boolean(job.exact || job.ids) || updateFiles.some(({ role }) => role === "effective");

type ReaderOptions = RangeOptions & { readonly inTurn?: boolean };

/** Reads one range of a run, as the serial reader would after the episodes that are `seen`, and runs a job on it. */
export class RangeReader<Result> {
  readonly summary: RangeSummary = {
    end: undefined,
    lines: 0,
    checksum: { length: 0, crc: 0, atEnd: false },
    ids: [],
    derived: [],
    updatesChecksum: 0,
    lacksIds: false,
    readMessages: false,
  };
  readonly #job: Job<Result>;
  readonly #plan: RunPlan;
  readonly #updates: RunUpdates;
  readonly #seen: Seen;
  readonly #options: ReaderOptions;
  readonly #reading: Reading;
  #collector: Collector<Result> | undefined;
  #batch = emptyBatch();
  #reportedBytes = 0;

  constructor(job: Job<Result>, plan: RunPlan, updates: RunUpdates, seen: Seen, options: ReaderOptions = {}) {
    [this.#job, this.#plan, this.#updates, this.#seen, this.#options] = [job, plan, updates, seen, options];
    this.summary.readMessages = job.readsMessages === true;
    this.#reading = new Reading(plan.context, {
      lazy: !job.exact,
      deriveIds: derivesIds(job, plan),
      perToken: job.perToken,
      readsMessages: job.readsMessages,
      occurrences: seen.occurrences,
    });
  }

  /**
   * A range cannot stop at its end if that lies inside an array, or if its episodes wait for the end of the file. It
   * then reads on to there if it `mayOverrun`, and otherwise gives no batch at all.
   */
  async *read(range: ByteRange, mayOverrun: boolean): AsyncGenerator<Batch<Result>> {
    const { summary } = this;
    const episodes = this.#reading.file();
    if (range.start > 0) episodes.skip();
    let { end } = range;
    try {
      for await (const records of recordsFrom(range, summary.checksum, this.#options)) {
        for (const record of records) {
          if (end !== undefined && (record.offset >= end || episodes.waiting)) {
            if (record.offset === end && record.outermost && episodes.resumable) {
              Object.assign(summary, { end, lines: record.line - 1 });
              yield this.#finish(end - range.start);
              return;
            }
            if (!mayOverrun) return;
            end = undefined;
          }
          for (const found of episodes.add(record)) {
            const joining = this.#add(found);
            if (joining) await joining;
          }
          if (end === undefined && this.#isFull()) yield this.#finish();
        }
        // The episodes of a stream are given as they arrive.
        if (this.#options.chunks && this.#batch.episodes + this.#batch.problems.length > 0) yield this.#finish();
      }
      this.#options.signal?.throwIfAborted();
      for await (const found of episodes.rest()) {
        await this.#add(found);
        if (this.#isFull()) yield this.#finish();
      }
      yield this.#finish(Math.max(summary.checksum.length, range.file.size - range.start));
    } finally {
      await this.#reading.close();
    }
  }

  /** The problems of the run's files of updates. They come before its episodes. */
  async *readUpdateProblems(): AsyncGenerator<Batch<Result>> {
    for (const problem of this.#updates.problems) this.#collect(problem);
    yield this.#finish(this.#plan.updateFiles.reduce((sum, { size }) => sum + size, 0));
  }

  /** What the updates come to that no episode of the run has taken. */
  async *readOrphans(): AsyncGenerator<Batch<Result>> {
    try {
      for (const updates of this.#updates.takeOthers(this.#seen.ids)) {
        for (const item of await this.#reading.assembleOrphans(updates)) {
          this.#collect(item, item.type === "episode" ? await this.#reading.store.read(after(item, updates)) : []);
        }
        if (this.#isFull()) yield this.#finish();
      }
      yield this.#finish();
    } finally {
      await this.#reading.close();
    }
  }

  /** It gives a promise only if there are updates to read, since awaiting each episode is slow. */
  #add(found: Found): Promise<void> | undefined {
    if (!Array.isArray(found)) return void this.#collect(found);
    const places = this.#plan.updateFiles.length > 0 ? this.#takeUpdates(found) : [];
    if (places.length === 0) return void this.#join(found, []);
    return this.#reading.store.read(places).then((updates) => this.#join(found, updates));
  }

  #join(parts: readonly ParsedRecord[], updates: readonly UpdateRecord[]): void {
    for (const item of assemble(parts, updates, this.#reading.parser)) this.#collect(item, updates);
  }

  #takeUpdates(parts: readonly ParsedRecord[]): Update[] {
    const { summary } = this;
    const places: Update[] = [];
    for (const id of idsOf(parts)) {
      if (!this.#seen.ids.has(id)) {
        this.#seen.ids.add(id);
        places.push(...this.#updates.of(id));
        summary.updatesChecksum += this.#updates.checksum(id);
      }
      summary.ids.push(id);
    }
    return places;
  }

  #collect(item: Assembled | ProblemItem, updates: readonly UpdateRecord[] = []): void {
    const batch = this.#batch;
    if (item.type === "problem") {
      batch.problems.push({ ...item, after: batch.episodes });
      batch.recordBytes += item.bytes?.length ?? 0;
      return;
    }
    for (const { contentHash, record, episode } of item.parts) {
      if (contentHash) this.summary.derived.push([contentHash, record.before ?? 0]);
      else this.summary.lacksIds ||= episode.id === "" || episode.traces.some(({ id }) => id === "");
      batch.recordBytes += record.bytes.length;
    }
    batch.episodes++;
    batch.nonFinite += item.nonFinite ?? 0;
    // V8 makes a function that is assigned straight to a property in the old generation, where it keeps the episode.
    const exact = () => (this.#job.exact ? item.episode : exactEpisode(item, updates, this.#plan));
    const scanned = item as ScannedItem;
    scanned.exact = exact;
    this.#collector ??= this.#start();
    this.#collector.add(scanned);
  }

  #start(): Collector<Result> {
    return this.#job.start(this.#plan.facts, this.#options.inTurn ?? false);
  }

  #isFull(): boolean {
    return this.#batch.recordBytes >= this.#plan.batchBytes;
  }

  #finish(bytesSoFar = this.summary.checksum.length): Batch<Result> {
    const { episodes, nonFinite, problems } = this.#batch;
    const result = (this.#collector ?? this.#start()).finish();
    const bytes = bytesSoFar - this.#reportedBytes;
    [this.#collector, this.#batch, this.#reportedBytes] = [undefined, emptyBatch(), bytesSoFar];
    return { result, episodes, nonFinite, problems, bytes };
  }
}

const emptyBatch = () => ({ episodes: 0, nonFinite: 0, recordBytes: 0, problems: [] as Batch<never>["problems"][0][] });

/** The updates that follow the copy which an orphan was made of. */
function after({ parts: [first] }: Assembled, updates: readonly Update[]): Update[] {
  const own = ({ file, offset }: Update) => file === first?.record.file && offset === first.record.offset;
  return updates.slice(updates.findIndex(own) + 1);
}

function exactEpisode({ parts, episode }: Assembled, updates: readonly UpdateRecord[], { context }: RunPlan) {
  const parser = new Parser(context, {});
  const exact = parts.map(({ record }) => parser.parseOne(record)).filter((part) => part.type === "part");
  const item = exact.length === parts.length ? assemble(exact, updates, parser).at(-1) : undefined;
  return item?.type === "episode" ? item.episode : episode;
}

/** A range that was read ahead of its turn. */
export interface RangeResult<Result> {
  readonly batches: readonly Batch<Result>[];
  readonly summary: RangeSummary;
}

/** Reads a range as if no episode came before it. Undefined if it has to be read in its turn. */
export async function readAhead<Result>(
  job: Job<Result>,
  plan: RunPlan,
  updates: RunUpdates,
  range: ByteRange,
): Promise<RangeResult<Result> | undefined> {
  const reader = new RangeReader(job, plan, updates, { ids: new Set(), occurrences: new Map() });
  const batches: Batch<Result>[] = [];
  for await (const batch of reader.read(range, job.compact === true && range.start === 0)) {
    batches.push(batch);
    await setImmediate();
  }
  // Only the calling thread has the `parquet` option, and a failure to read may not happen again.
  const unreadable = batches.some(({ problems }) => problems.some(({ code }) => code === "unreadable-file"));
  return batches.length === 0 || unreadable ? undefined : { batches, summary: reader.summary };
}
