import type { EpisodeSignals } from "@episodekit/aggregates";
import {
  EpisodeTables,
  range,
  Selection,
  searchOf,
  selectionFilter,
  withoutSearch,
} from "@episodekit/aggregates/tables";
import type { DecodeOptions, EpisodeItem, SavedRun } from "@episodekit/reader";
import { copyKey, SeenEpisodes } from "../duplicates.ts";
import { type Filter, filterOf, namesLaunches } from "../filter.ts";
import type { Labels } from "../labels.ts";
import { isRejection } from "../rejection.ts";
import type { Scanned } from "../scan/run-scan.ts";
import type { FoldOptions, Origin } from "../types.ts";
import { markLaunches } from "./launches.ts";
import { Origins } from "./origins.ts";
import { RowReader } from "./row-reader.ts";
import type { TableSettings, TablesResult } from "./tables-job.ts";

/** So many episodes tell how many the runs will have. Growing step by step would leave as much garbage again. */
const ROWS_TO_ESTIMATE_FROM = 2000;

export interface SnapshotInputs extends Pick<DecodeOptions, "parquet"> {
  readonly labels?: Labels | undefined;
  /** The labelled ids that have been met. The snapshots of one dataset share it. */
  readonly labelled?: Set<string>;
}

/**
 * The tables of some runs as one reading found them, with their copies and launches marked. Reading an episode again may
 * leave files open until `close`.
 */
export class Snapshot {
  readonly runs: readonly SavedRun[];
  readonly settings: TableSettings;
  readonly tables = new EpisodeTables();
  /** How many records could not be read. */
  rejected = 0;
  /** How many numbers were written as `NaN` or `Infinity`, and so became null. */
  nonFinite = 0;
  /** How many episodes are copies of an earlier one. */
  duplicates = 0;
  /** How many of the others a resume abandoned. It is known once the snapshot is whole. */
  superseded = 0;
  /** The rows of each run. It is empty until the snapshot is whole. */
  readonly rowsByRun = new Map<SavedRun, readonly number[]>();
  /** By `copyKey`, the label of the run whose copy counts, where that is not the first. It is filled with `rowsByRun`. */
  readonly annotatedCopies = new Map<string, string>();
  /** How many episodes each run has. */
  readonly episodesByRun = new Map<SavedRun, number>();
  readonly #origins = new Origins();
  readonly #reader: RowReader;
  readonly #labels: Labels;
  readonly #labelled: Set<string>;
  readonly #seen = new SeenEpisodes();
  /** By the checksum of an id. Only the ids that share one are read and compared. */
  readonly #firstRows = new Map<number, number>();
  #forgets = false;
  #bytesRead = 0;
  #hasDerivedIds = false;

  constructor(runs: readonly SavedRun[], settings: TableSettings, options: SnapshotInputs) {
    this.runs = runs;
    this.settings = settings;
    this.#reader = new RowReader(this.#origins, options);
    this.#labels = options.labels ?? new Map();
    this.#labelled = options.labelled ?? new Set();
  }

  /** Adds a batch of the scan. */
  append({ result, run, files, linesBefore, problems, nonFinite, bytes }: Scanned<TablesResult>): void {
    const start = this.tables.sizes.episodes;
    this.tables.append(result.figures);
    this.#origins.append(result.origins);
    this.rejected += problems.filter(isRejection).length;
    this.nonFinite += nonFinite;
    this.episodesByRun.set(run, (this.episodesByRun.get(run) ?? 0) + this.tables.sizes.episodes - start);
    this.#bytesRead += bytes;
    if (!this.#forgets && start < ROWS_TO_ESTIMATE_FROM && this.tables.sizes.episodes >= ROWS_TO_ESTIMATE_FROM) {
      const factor = (1.25 * this.runs.reduce((sum, { size }) => sum + size, 0)) / (this.#bytesRead || 1);
      for (const tables of [this.tables, this.#origins]) tables.reserve(factor);
    }

    this.tables.setRun(run, start);
    this.#reader.addRows(run, files);
    const { episodes, records } = this.#origins.columns;
    const { id } = this.tables.columns.episodes;
    for (let row = start; row < this.tables.sizes.episodes; row++) {
      for (let at = episodes.recordsStart[row] as number; at < (episodes.updatesStart[row] as number); at++) {
        (records.line[at] as number) += linesBefore;
      }
      this.#hasDerivedIds ||= episodes.derived[row] === 1;
      // The index may have an id that was derived beside other runs than these.
      if (episodes.derived[row] && !this.settings.ids) id.set(row, "");
      if (!episodes.derived[row] && this.#isCopy(row)) {
        episodes.duplicate[row] = 1;
        this.duplicates++;
      }
      const labels = this.#labels.size > 0 && this.#labels.get(id.at(row));
      if (labels) {
        this.tables.addFields(row, labels);
        this.#labelled.add(id.at(row));
      }
    }
  }

  #isCopy(row: number): boolean {
    const { checksum, signature } = this.#origins.columns.episodes;
    const { id } = this.tables.columns.episodes;
    if (this.#forgets) return !this.#seen.add(id.at(row), signature[row] as number);
    const first = this.#firstRows.get(checksum[row] as number);
    if (first === undefined) {
      this.#firstRows.set(checksum[row] as number, row);
      return false;
    }
    this.#seen.add(id.at(first), signature[first] as number);
    return !this.#seen.add(id.at(row), signature[row] as number);
  }

  /**
   * Is called before every batch or before none. It lets go of the rows so far, unless an id among them was not written:
   * those of later rows depend on such a row.
   */
  forget(): void {
    this.#forgets = true;
    if (this.#hasDerivedIds) return;
    for (const rows of [this.tables, this.#origins, this.#reader]) rows.clear();
  }

  /** Works out what depends on later episodes, once all have been appended. */
  finish(): void {
    this.#firstRows.clear();
    const { episodes, traces } = this.tables.columns;
    const { duplicate, ...origins } = this.#origins.columns.episodes;
    const startOf = (row: number) => traces.start[episodes.tracesStart[row] as number] as number;
    let end = 0;
    for (const [run, count] of this.episodesByRun) {
      const rows = range(end, end + count);
      this.rowsByRun.set(run, rows);
      if (count > 0) markLaunches(rows, run, this.origin(end).file, { ...origins, ...episodes, startOf });
      end += count;
    }
    if (this.duplicates > 0) this.#preferAnnotated();
    if (!episodes.superseded.includes(1)) return;
    // A copy of a run that was made before the resume does not show it.
    const rows = range(0, end);
    const abandoned = new Set(rows.filter((row) => episodes.superseded[row]).map((row) => this.copyKey(row)));
    for (const row of rows) {
      if (!origins.derived[row] && abandoned.has(this.copyKey(row))) episodes.superseded[row] = 1;
      if (episodes.superseded[row] && !duplicate[row]) this.superseded++;
    }
  }

  /** A copy of a run may have been made before the trainer wrote its annotations, so the run that has most counts. */
  #preferAnnotated(): void {
    const { duplicate, derived, updatesStart, recordsEnd } = this.#origins.columns.episodes;
    const { advantage } = this.tables.columns.traces;
    const all = new Selection(this.tables);
    // An exported copy has its annotations in the record itself.
    const advantages = (row: number) => all.tracesOf(row).filter((trace) => Number.isFinite(advantage[trace])).length;
    const updates = (row: number) => (recordsEnd[row] as number) - (updatesStart[row] as number);
    const counted = new Map<string, number>();
    for (const row of all.rows) {
      if (derived[row]) continue;
      const key = this.copyKey(row);
      const earlier = counted.get(key);
      if (earlier !== undefined) {
        const gain = advantages(row) - advantages(earlier) || updates(row) - updates(earlier);
        if (gain <= 0 || this.run(row) === this.run(earlier)) continue;
        [duplicate[earlier], duplicate[row]] = [1, 0];
        this.annotatedCopies.set(key, this.run(row).label);
      }
      counted.set(key, row);
    }
  }

  /** Equal for the rows of an episode's copies. */
  copyKey(row: number): string {
    const { signature } = this.#origins.columns.episodes;
    return copyKey(this.tables.columns.episodes.id.at(row), signature[row] as number);
  }

  /** How many episodes have the id of a different one. */
  get sharedIds(): number {
    return this.#seen.sharedIds;
  }

  /** How many of the labelled ids no episode so far has. */
  get unmatchedLabels(): number {
    return this.#labels.size - this.#labelled.size;
  }

  /** Keeps a record of a stream, so that its episode can be read again. */
  keep(bytes: Uint8Array): number {
    return this.#reader.keep(bytes);
  }

  /** Each episode once, of all or of some. */
  distinct({ includeDuplicates }: Filter = {}, among = new Selection(this.tables)): Selection {
    const { duplicate } = this.#origins.columns.episodes;
    return includeDuplicates || this.duplicates === 0 ? among : among.filter((row) => duplicate[row] === 0);
  }

  /** The episodes that a question is about: each once, and those that a resume abandoned only if it asks for them. */
  counted(question: FoldOptions = {}, among = this.distinct(question)): Selection {
    const { superseded } = this.tables.columns.episodes;
    const all = this.superseded === 0 || question.includeSuperseded || namesLaunches(question);
    return all ? among : among.filter((row) => superseded[row] === 0);
  }

  /** The episodes that a filter keeps. What it searches for must be what the snapshot was made with. */
  select(question: FoldOptions = {}, among = this.counted(question)): Selection {
    const filter = filterOf(question) ?? {};
    const { match } = this.#origins.columns.episodes;
    return selectionFilter(withoutSearch(filter))(searchOf(filter) ? among.filter((row) => match[row] !== 0) : among);
  }

  run(row: number): SavedRun {
    return this.#reader.run(row);
  }

  origin(row: number): Origin {
    return this.#reader.origin(row);
  }

  /** The id at a row of the table of traces. One that was not written is right only with the setting `ids`. */
  traceId(trace: number): string {
    return this.#origins.columns.traces.id.at(trace);
  }

  /** In a search, the text around an episode's first match. */
  match(row: number): string | null {
    return this.#origins.text(this.#origins.columns.episodes.match, row) || null;
  }

  /** Undefined without the setting `signals`. */
  signals(row: number): EpisodeSignals | undefined {
    const { tracesStart, tracesEnd } = this.tables.columns.episodes;
    return this.settings.signals ? this.#origins.signals(row, tracesStart[row], tracesEnd[row]) : undefined;
  }

  /** An episode's id. One that was not written is derived now, unless the snapshot has the setting `ids`. */
  async id(row: number): Promise<string> {
    const { id } = this.tables.columns.episodes;
    if (id.at(row) === "") id.set(row, (await this.item(row, { lazy: true })).episode.id);
    return id.at(row);
  }

  /** For each row whose id was not written, what stands for its content. */
  fingerprints(): Promise<ReadonlyMap<number, string>> {
    return this.#reader.fingerprints();
  }

  /** Reads an episode again. A `lazy` one is good for figures, and not to keep. Rejects if it is no longer there. */
  item(row: number, { lazy = false } = {}): Promise<EpisodeItem> {
    return this.#reader.item(row, this.tables.columns.episodes.id.at(row), lazy);
  }

  close(): Promise<void> {
    return this.#reader.close();
  }
}
