import type { EpisodeFilter, EpisodeSignals } from "@episodekit/aggregates";
import { EpisodeTables, numberAt, range, Selection, selectionFilter, Tables } from "@episodekit/aggregates/tables";
import type { DecodeOptions, EpisodeItem, SavedRun } from "@episodekit/reader";
import { isRejection } from "../rejection.ts";
import { assemble, type ParsedRecord, Parser, type RunConfig, type RunFile, readConfig } from "../scan/reader-parts.ts";
import { RecordFiles, type RecordPlace } from "../scan/record-files.ts";
import type { Scanned } from "../scan/run-scan.ts";
import type { Origin } from "../types.ts";
import { DerivedIds } from "./derived-ids.ts";
import { ORIGINS, type TableSettings, type TablesResult } from "./tables-job.ts";

/** So many episodes tell how many the runs will have. Growing step by step would leave as much garbage again. */
const ROWS_TO_ESTIMATE_FROM = 2000;

interface ReadRun {
  readonly run: SavedRun;
  readonly files: ReadonlyMap<string, RunFile>;
  config?: Promise<RunConfig>;
}

/**
 * The tables of some runs as one reading found them, and the way from a row back to its episode. Reading an episode may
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
  /** How many episodes each run has. */
  readonly episodesByRun = new Map<SavedRun, number>();
  readonly #origins = new Tables(ORIGINS);
  /** The run of each row. */
  readonly #runs: ReadRun[] = [];
  readonly #files: RecordFiles;
  readonly #derived = new DerivedIds(this.#origins, async (row) => (await this.#parse(row, 0, true))[0]?.contentHash);
  #bytesRead = 0;
  #hasDerivedIds = false;
  #reading: Promise<unknown> = Promise.resolve();

  constructor(runs: readonly SavedRun[], settings: TableSettings, options: Pick<DecodeOptions, "parquet">) {
    this.runs = runs;
    this.settings = settings;
    this.#files = new RecordFiles(options);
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
    if (start < ROWS_TO_ESTIMATE_FROM && this.tables.sizes.episodes >= ROWS_TO_ESTIMATE_FROM) {
      const factor = (1.25 * this.runs.reduce((sum, { size }) => sum + size, 0)) / (this.#bytesRead || 1);
      for (const tables of [this.tables, this.#origins]) tables.reserve(factor);
    }

    this.tables.setRun(run, start);
    const last = this.#runs.at(-1);
    const read = last?.run === run ? last : { run, files: new Map(files.map((file) => [file.name, file])) };
    const { episodes, records } = this.#origins.columns;
    for (let row = start; row < this.tables.sizes.episodes; row++) {
      this.#runs.push(read);
      for (let at = episodes.recordsStart[row] as number; at < (episodes.updatesStart[row] as number); at++) {
        (records.line[at] as number) += linesBefore;
      }
      this.#hasDerivedIds ||= episodes.derived[row] === 1;
      // The index may have an id that was derived beside other runs than these.
      if (episodes.derived[row] && !this.settings.ids) this.tables.columns.episodes.id[row] = "";
    }
  }

  /** Lets go of the rows so far, unless an id among them was not written: those of later rows depend on such a row. */
  forget(): void {
    if (this.#hasDerivedIds) return;
    this.tables.clear();
    this.#origins.clear();
    this.#runs.length = 0;
  }

  /** Keeps a record of a stream, so that its episode can be read again. */
  keep(bytes: Uint8Array): number {
    return this.#files.keep(bytes);
  }

  /** The episodes that a filter keeps, of all or of some. Its `text` must be the one that the snapshot was made with. */
  select({ text, ...filter }: EpisodeFilter = {}, among = new Selection(this.tables)): Selection {
    const { match } = this.#origins.columns.episodes;
    return selectionFilter(filter)(text === undefined ? among : among.filter((row) => match[row] !== 0));
  }

  run(row: number): SavedRun {
    return (this.#runs[row] as ReadRun).run;
  }

  origin(row: number): Origin {
    const { episodes } = this.#origins.columns;
    const { file, line } = this.#place(row, episodes.recordsStart[row] as number);
    const generation = this.#origins.text(episodes.generation, row) as string;
    return { run: this.run(row), file: file.label, line, generation, nonFinite: episodes.nonFinite[row] as number };
  }

  /** The id at a row of the table of traces. One that was not written is right only with the setting `ids`. */
  traceId(trace: number): string {
    return this.#origins.columns.traces.id[trace] as string;
  }

  /** In a search, the text around an episode's first match. */
  match(row: number): string | null {
    return this.#origins.text(this.#origins.columns.episodes.match, row) || null;
  }

  /** Undefined without the setting `signals`. */
  signals(row: number): EpisodeSignals | undefined {
    const json = this.#origins.columns.signals.json[row];
    return json === undefined ? undefined : JSON.parse(json);
  }

  /** An episode's id. One that was not written is derived now, unless the snapshot has the setting `ids`. */
  async id(row: number): Promise<string> {
    const { id } = this.tables.columns.episodes;
    id[row] ||= (await this.item(row, { lazy: true })).episode.id;
    return id[row] as string;
  }

  /** For each episode, what is equal for its copies: its id, or if that was not written, what stands for its content. */
  fingerprints(): Promise<string[]> {
    return this.#inTurn(() =>
      this.#derived.fingerprints(this.tables.columns.episodes.id, (row) => this.origin(row).file),
    );
  }

  /** Reads an episode again. A `lazy` one is good for figures, and not to keep. Rejects if it is no longer there. */
  item(row: number, { lazy = false } = {}): Promise<EpisodeItem> {
    return this.#inTurn(async () => {
      const { derived, updatesStart, recordsEnd } = this.#origins.columns.episodes;
      const parts = await this.#parse(row, derived[row] ? await this.#derived.countBefore(row) : 0, lazy);
      const updates = await this.#files.read(
        range(updatesStart[row], recordsEnd[row]).map((at) => this.#place(row, at)),
      );
      const item = assemble(parts, updates, await this.#parser(row, lazy)).at(-1);
      const id = this.tables.columns.episodes.id[row];
      if (item?.type !== "episode" || (id && item.episode.id !== id)) throw this.#changed(row);
      const { type, episode, file, line, kind, step, generation, location } = item;
      return { type, episode, file, line, kind, step, generation, location: JSON.stringify(location) };
    });
  }

  /** The files and the counts of identical records serve one reading at a time. */
  #inTurn<Value>(read: () => Promise<Value>): Promise<Value> {
    const result = this.#reading.then(read);
    this.#reading = result.catch(() => {});
    return result;
  }

  async #parse(row: number, before: number, lazy: boolean): Promise<ParsedRecord[]> {
    const { recordsStart, updatesStart } = this.#origins.columns.episodes;
    const places = range(recordsStart[row], updatesStart[row]).map((at) => this.#place(row, at, before));
    const parser = await this.#parser(row, lazy);
    return (await this.#files.read(places)).map((record) => {
      const part = parser.parseOne(record);
      if (part.type === "problem") throw this.#changed(row);
      return part;
    });
  }

  async #parser(row: number, lazy: boolean): Promise<Parser> {
    const read = this.#runs[row] as ReadRun;
    read.config ??= readConfig(read.run);
    return new Parser((await read.config).context, { lazy, perToken: lazy ? [] : undefined });
  }

  #place(row: number, at: number, before = 0): RecordPlace {
    const { records } = this.#origins.columns;
    return {
      file: (this.#runs[row] as ReadRun).files.get(this.#origins.text(records.file, at) as string) as RunFile,
      offset: records.offset[at] as number,
      length: records.length[at] as number,
      line: records.line[at] as number,
      plain: records.plain[at] === 1,
      taskIndex: numberAt(records.taskIndex, at) ?? undefined,
      before,
    };
  }

  #changed(row: number): Error {
    const { file, line } = this.origin(row);
    return new Error(`${file} has changed since it was read: the episode of line ${line} is no longer there.`);
  }

  close(): Promise<void> {
    return this.#inTurn(() => this.#files.close());
  }
}
