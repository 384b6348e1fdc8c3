import { digestFilter, type EpisodeDigest } from "@episodekit/aggregates";
import { FieldCheck, holdsFields, isDataField } from "@episodekit/aggregates/internal";
import { type DecodeOptions, type EpisodeItem, type ProblemItem, readRun, type SavedRun } from "@episodekit/reader";
import { rememberAnswer } from "./cache/answers.ts";
import { openDiskStorage } from "./cache/disk-storage.ts";
import { fieldsOf, filterOf, itemFilter } from "./filter.ts";
import { parquetRows } from "./parquet-rows.ts";
import type { Digested, DigestSettings } from "./questions/digest-job.ts";
import type { Entry } from "./scan/block.ts";
import type { JobName, JobSpec, ValueOf } from "./scan/jobs.ts";
import { type ScanOptions, scan } from "./scan/scan.ts";
import type { DatasetOptions, EpisodesOptions, Fold, Folded, FoldOptions, Origin } from "./types.ts";
import { UsageError } from "./usage-error.ts";

/** What one question did not get to see. */
export interface Skipped {
  rejected: number;
  filtered: number;
}

export type SourceOptions = DatasetOptions &
  Pick<DecodeOptions, "parquet"> &
  Pick<ScanOptions, "tuning" | "background">;

/** Consecutive entries of one file, with no problem between them. */
interface Entries<Value> {
  readonly run: SavedRun;
  readonly file: string;
  readonly entries: readonly Entry<Value>[];
}

/** The runs of a dataset, and the ways through them that its questions share. */
export class Source {
  readonly runs: readonly SavedRun[];
  readonly options: SourceOptions;
  readonly progress = { episodes: 0, rejected: 0, filtered: 0, nonFinite: 0, bytes: 0 };

  constructor(runs: readonly SavedRun[], options: SourceOptions) {
    this.runs = runs;
    this.options = { ...options, parquet: options.parquet ?? parquetRows };
  }

  /** The job whose values the index holds. Equal settings share an index, so each is spelled in one way. */
  digestJob({ taskField, text, fields, signals }: DigestSettings = {}): JobSpec<"digest"> {
    return { name: "digest", settings: { rules: this.options.rules ?? "0.4", taskField, text, fields, signals } };
  }

  /** The usual job if its index holds the fields that a question names, else one that keeps them. */
  async digestJobFor(options: FoldOptions): Promise<JobSpec<"digest">> {
    const { taskField, text } = options;
    const fields = fieldsOf(options).filter(isDataField);
    const usual = (taskField ?? text) === undefined && fields.length > 0 && this.isIndexed();
    const held = fields.length === 0 || (usual && holdsFields(await this.#leftOutOfIndex(), fields));
    return this.digestJob({
      taskField,
      text,
      fields: held ? undefined : fields,
      signals: options.signals || undefined,
    });
  }

  /** The task fields that some digest of the index lacks for their size. */
  #leftOutOfIndex() {
    return this.remember("left out", async () => {
      const names = new Set<string>();
      const add = ({ fields = [] }: EpisodeDigest) => {
        for (const [name, value] of fields) if (value === null) names.add(name);
      };
      await this.quiet().fold({ add, result() {} }, {});
      return { rejected: 0, fields: [...names].map((name) => [name, null] as const) };
    });
  }

  /** Throws a `UsageError` if no episode has one of these fields. It takes a pass, so it is for when nothing was found. */
  async checkFields(fields: readonly string[]): Promise<void> {
    if (fields.length > 0 && !this.hasStream()) await this.quiet().fold({ add() {}, result() {} }, { fields });
  }

  /** The same runs, for a pass that counts no progress and reports no problems. */
  quiet(): Source {
    return new Source(this.runs, { ...this.options, onProblem: undefined });
  }

  hasStream(): boolean {
    return this.runs.some((run) => run.path === "-");
  }

  async fold<Result>(fold: Fold<Result>, options: FoldOptions): Promise<Folded<Result>> {
    const { text, ...filter } = filterOf(options) ?? {};
    const wanted = digestFilter(filter);
    const skipped = { rejected: 0, filtered: 0 };
    const job = await this.digestJobFor(options);
    const check = new FieldCheck(fieldsOf(options));
    let kept = 0;
    for await (const { run, file, entries } of this.entries(job, skipped, { ...options, index: text === undefined })) {
      for (const entry of entries) {
        const { digest } = entry.value;
        if (digest) check.add(digest);
        if (digest && wanted(digest)) {
          kept++;
          fold.add(digest, originOf(run, file, entry));
        } else {
          this.countFiltered(skipped);
          fold.skip?.(originOf(run, file, entry));
        }
      }
    }
    if (text === undefined && check.problem) throw new UsageError(check.problem);
    // An episode without the text has no digest, and may yet have the field.
    if (text !== undefined && (check.problem || kept === 0)) await this.checkFields(fieldsOf(options));
    return { result: fold.result(), ...skipped };
  }

  /** A job's value for every episode, from threads and, with `index`, from the index. Problems are reported in between. */
  async *entries<Name extends JobName>(
    job: JobSpec<Name>,
    skipped: Skipped,
    { runs = this.runs, index = false }: Pick<FoldOptions, "runs"> & { readonly index?: boolean } = {},
  ): AsyncGenerator<Entries<ValueOf<Name>>> {
    const storageOf =
      index && this.options.index !== false ? (run: SavedRun) => openDiskStorage([run], job) : undefined;
    for await (const { run, block } of scan(runs, job, { ...this.options, storageOf, onBytes: this.#onBytes })) {
      let entries: Entry<ValueOf<Name>>[] = [];
      for (const item of block.items) {
        if (item.type === "episode") {
          this.#count(item);
          entries.push(item);
          continue;
        }
        if (entries.length > 0) yield { run, file: block.file, entries };
        entries = [];
        await this.#reject(item, skipped);
      }
      yield { run, file: block.file, entries };
    }
  }

  /** Whole episodes, from the serial reader. */
  async *episodes(options: EpisodesOptions): AsyncGenerator<EpisodeItem> {
    const { runs = this.runs, occurrences = new Map(), exact, follow, ended, signal } = options;
    const { rules, parquet } = this.options;
    const wanted = itemFilter({ ...options, rules });
    const skipped = { rejected: 0, filtered: 0 };
    for (const run of runs) {
      for await (const item of readRun(run, {
        occurrences,
        exact,
        follow,
        ended,
        signal,
        parquet,
        onBytes: this.#onBytes,
      })) {
        if (item.type === "problem") {
          await this.#reject(item, skipped);
          continue;
        }
        this.#count(item);
        if (!wanted || wanted(item)) yield item;
        else this.countFiltered(skipped);
      }
    }
  }

  /** Whether an earlier question has left an index of every run. It may have some catching up to do. */
  isIndexed(): boolean {
    return (
      this.options.index !== false && this.runs.every((run) => openDiskStorage([run], this.digestJob())?.readManifest())
    );
  }

  /** The stored answer to a question, if the runs are untouched since it was asked. Otherwise that of `compute`. */
  remember<Answer extends { readonly rejected: number }>(
    question: unknown,
    compute: () => Promise<Answer>,
  ): Promise<Answer> {
    return this.options.index === false
      ? compute()
      : rememberAnswer(this.runs, [question, this.options.rules], compute);
  }

  countFiltered(skipped: Skipped): void {
    skipped.filtered++;
    this.progress.filtered++;
  }

  #count({ nonFinite = 0 }: Pick<EpisodeItem, "nonFinite">): void {
    this.progress.episodes++;
    this.progress.nonFinite += nonFinite;
  }

  async #reject(problem: ProblemItem, skipped: Skipped): Promise<void> {
    skipped.rejected++;
    this.progress.rejected++;
    await this.options.onProblem?.(problem);
  }

  readonly #onBytes = (bytes: number) => {
    this.progress.bytes += bytes;
  };
}

function originOf(
  run: SavedRun,
  file: string,
  { line, generation, nonFinite, derived, location, value }: Entry<Digested>,
): Origin {
  return {
    run,
    file,
    line,
    generation,
    nonFinite,
    fingerprint: derived[0]?.[0] ?? location[0],
    signals: value.signals,
  };
}
