import {
  FieldCheck,
  holdsFields,
  isDataField,
  isMessageField,
  range,
  Selection,
  searchOf,
  withoutSearch,
} from "@episodekit/aggregates/tables";
import type { DecodeOptions, ProblemItem, SavedRun } from "@episodekit/reader";
import { RunIndex } from "./cache/run-index.ts";
import { openStorage } from "./cache/storage.ts";
import { fieldsOf, filterOf, namesLaunches, prepareFilter } from "./filter.ts";
import { type Labels, readLabels } from "./labels.ts";
import { parquetRows } from "./parquet-rows.ts";
import { isRejection } from "./rejection.ts";
import { createJob, type JobName, type JobSpec, type ResultOf } from "./scan/jobs.ts";
import type { Scanned } from "./scan/run-scan.ts";
import { type ScanOptions, scan, type Tuning } from "./scan/scan.ts";
import { tablesCodec } from "./tables/arrow.ts";
import { Snapshot } from "./tables/snapshot.ts";
import { type TableSettings, type TablesResult, tablesJob } from "./tables/tables-job.ts";
import type { DatasetOptions, FoldOptions, SnapshotOptions } from "./types.ts";
import { UsageError } from "./usage-error.ts";

/** What one question did not get to see. */
export interface Skipped {
  rejected: number;
  filtered: number;
}

export type SourceOptions = DatasetOptions & Pick<DecodeOptions, "parquet"> & { readonly tuning?: Tuning | undefined };

/** A question as the tables see it. */
export interface TablesQuestion extends SnapshotOptions {
  /** True if it reads episodes again, so that the records of a stream must be kept. */
  readonly showsEpisodes?: boolean;
  /** True if it takes all the episodes as one batch. */
  readonly whole?: boolean;
  /** True if it has done with each batch when it asks for the next, so that the rows need not be kept. */
  readonly forgets?: boolean;
}

/** Episodes of a snapshot: those that have just been read, or all. */
export interface Rows {
  readonly snapshot: Snapshot;
  /** Without duplicates and superseded episodes, unless the question asks for them. */
  readonly all: Selection;
  /** Those of them that the filters keep. */
  readonly kept: Selection;
}

/** A text that could be the start of a derived id. */
const DERIVED_ID = /^[\da-f]{8,32}$/;

/** Only the end of a training run tells which of its episodes a resume abandoned, and which copies are annotated. */
export const needsItsEnd = ({ kind }: SavedRun, question: FoldOptions, among: readonly SavedRun[]): boolean =>
  kind === "train" && (!question.includeSuperseded || (!question.includeDuplicates && among.length > 1));

/** The runs of a dataset, and the ways through them that its questions share. */
export class Source {
  readonly runs: readonly SavedRun[];
  readonly options: SourceOptions;
  readonly progress = {
    episodes: 0,
    rejected: 0,
    filtered: 0,
    duplicates: 0,
    superseded: 0,
    unmatchedLabels: 0,
    nonFinite: 0,
    bytes: 0,
  };
  /** The labelled ids that have been met. */
  readonly labelled = new Set<string>();
  #labels: Promise<Labels> | undefined;

  constructor(runs: readonly SavedRun[], options: SourceOptions) {
    this.runs = runs;
    this.options = { ...options, parquet: options.parquet ?? parquetRows };
  }

  /**
   * Reads the tables that a question needs, and answers it from them. Throws a `UsageError` if no episode has a field
   * that it names.
   */
  async ask<Answer>(question: TablesQuestion, answer: (rows: Rows) => Answer | Promise<Answer>): Promise<Answer> {
    let result: Answer | undefined;
    for await (const rows of this.batches({ ...question, whole: true })) result = await answer(rows);
    return result as Answer;
  }

  /**
   * `ask` for a question that takes the episodes as they are read, and may stop early. Problems come in between.
   */
  async *batches(question: TablesQuestion): AsyncGenerator<Rows> {
    const check = new FieldCheck(fieldsOf(question));
    const { runs = this.runs } = question;
    const mayLeaveOut = runs.some((run) => needsItsEnd(run, question, runs));
    const { snapshot, complete } =
      question.whole || mayLeaveOut || namesLaunches(question)
        ? { snapshot: await this.snapshot(question), complete: true }
        : await this.#start(question);
    try {
      const reads = complete ? [new Selection(snapshot.tables)] : this.#fill(snapshot, question, question.forgets);
      for await (const read of reads) {
        if (check.add(read).problem && complete) break;
        const distinct = snapshot.distinct(question, read);
        const all = snapshot.counted(question, distinct);
        const kept = snapshot.select(question, all);
        this.progress.duplicates += read.rows.length - distinct.rows.length;
        this.progress.superseded += distinct.rows.length - all.rows.length;
        this.progress.filtered += all.rows.length - kept.rows.length;
        yield { snapshot, all, kept };
      }
      if (check.problem) throw new UsageError(check.problem);
      await this.countUnmatchedLabels();
    } finally {
      await snapshot.close();
    }
  }

  /** The whole tables that a question needs. Its filters are not applied. */
  async snapshot(question: TablesQuestion): Promise<Snapshot> {
    const { snapshot, complete } = await this.#start(question);
    try {
      if (!complete) for await (const _ of this.#fill(snapshot, question));
      snapshot.finish();
      return snapshot;
    } catch (error) {
      await snapshot.close();
      throw error;
    }
  }

  /**
   * An empty snapshot with the settings that a question needs. The usual tables hold a task's short fields, so if
   * they are indexed they are tried first, and may then come complete.
   */
  async #start(question: TablesQuestion): Promise<{ snapshot: Snapshot; complete?: boolean }> {
    const { runs = this.runs, taskField, signals = false } = question;
    await prepareFilter(question);
    const [filter, labels] = [filterOf(question) ?? {}, await this.labels()];
    const search = searchOf(filter);
    const ids = question.ids || labels.size > 0 || search?.text.some((text) => DERIVED_ID.test(text));
    const usual = { rules: this.options.rules ?? "0.4", taskField, search, signals, ids, fields: [] };
    const fields = fieldsOf({ where: withoutSearch(filter).where, fields: question.fields }).filter(isDataField);
    const inputs = { parquet: this.options.parquet, labels, labelled: this.labelled };
    const empty = (settings: TableSettings) => ({ snapshot: new Snapshot(runs, settings, inputs) });
    if (fields.length === 0) return empty(usual);

    const { snapshot } = empty(usual);
    const stored = runs.map((run) => this.#storage(run, usual));
    const indexed = stored.some(Boolean) && stored.every((storage) => !storage || storage.readManifest());
    if (indexed && runs.every(({ path }) => path !== "-") && holdsFields(snapshot.tables, fields)) {
      let hasProblems = false;
      const quiet = new Source(runs, { ...this.options, onProblem: () => (hasProblems = true) });
      for await (const _ of quiet.#fill(snapshot, question));
      if (holdsFields(snapshot.tables, fields)) {
        // Problems have to be reported, which takes another pass.
        if (hasProblems) return empty(usual);
        for (const name of ["episodes", "nonFinite", "bytes"] as const) this.progress[name] += quiet.progress[name];
        return { snapshot, complete: true };
      }
    }
    return empty({ ...usual, fields });
  }

  #storage(run: SavedRun, { ids: _ids, signals: _signals, ...settings }: TableSettings) {
    const holdsMessages = settings.search !== undefined || settings.fields?.some(isMessageField);
    return this.options.index === false || holdsMessages ? undefined : openStorage(run, settings);
  }

  /** They are read once, since a file of labels may be a pipe. */
  labels(): Promise<Labels> {
    this.#labels ??= readLabels(this.options.labels);
    return this.#labels;
  }

  /** Is called once all the episodes have been gone through. */
  async countUnmatchedLabels(): Promise<number> {
    this.progress.unmatchedLabels = (await this.labels()).size - this.labelled.size;
    return this.progress.unmatchedLabels;
  }

  async *#fill(snapshot: Snapshot, { showsEpisodes }: TablesQuestion, forgets = false): AsyncGenerator<Selection> {
    const { runs, settings, tables } = snapshot;
    const job = await tablesJob(settings, (bytes, derived) => (showsEpisodes || derived ? snapshot.keep(bytes) : 0));
    const indexOf: ScanOptions<TablesResult>["indexOf"] = (run, config, files) => {
      const storage = this.#storage(run, settings);
      return storage && new RunIndex(storage, tablesCodec, config, files);
    };
    const spec = { name: "tables", settings } as const;
    for await (const batch of scan(runs, { ...this.options, job, spec, indexOf })) {
      if (forgets) snapshot.forget();
      const first = tables.sizes.episodes;
      snapshot.append(batch);
      this.#count(batch);
      let next = first;
      for (const { after, ...problem } of batch.problems) {
        if (first + after > next) yield new Selection(tables, range(next, first + after));
        next = first + after;
        await this.report(problem);
      }
      yield new Selection(tables, range(next, tables.sizes.episodes));
    }
  }

  /** A job's results for all the episodes, in their order. The problems of each batch are reported before it. */
  async *scan<Name extends JobName>(
    spec: JobSpec<Name>,
    runs: readonly SavedRun[],
    skipped: Skipped,
  ): AsyncGenerator<Scanned<ResultOf<Name>>> {
    for await (const batch of scan(runs, { ...this.options, job: await createJob(spec), spec })) {
      this.#count(batch);
      for (const { after: _, ...problem } of batch.problems) {
        if (isRejection(problem)) skipped.rejected++;
        await this.report(problem);
      }
      yield batch;
    }
  }

  /** Throws a `UsageError` if no episode has one of these fields. It takes a pass, so it is for when nothing was found. */
  async checkFields(fields: readonly string[]): Promise<void> {
    if (fields.length > 0 && this.runs.every(({ path }) => path !== "-")) {
      const quiet = new Source(this.runs, { ...this.options, onProblem: undefined });
      quiet.#labels = this.#labels;
      await quiet.ask({ fields: fields.filter((name) => !isMessageField(name)) }, () => {});
    }
  }

  #count(batch: Scanned<unknown>): void {
    for (const name of ["episodes", "nonFinite", "bytes"] as const) this.progress[name] += batch[name];
  }

  async report(problem: ProblemItem): Promise<void> {
    if (isRejection(problem)) this.progress.rejected++;
    await this.options.onProblem?.(problem);
  }
}
