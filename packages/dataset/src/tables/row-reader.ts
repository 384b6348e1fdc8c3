import { numberAt, range } from "@episodekit/aggregates/tables";
import type { DecodeOptions, EpisodeItem, SavedRun } from "@episodekit/reader";
import {
  assemble,
  type ParsedRecord,
  Parser,
  RecordStore,
  type RunConfig,
  type RunFile,
  readConfig,
  type StoredRecord,
} from "@episodekit/reader/internal";
import type { Origin } from "../types.ts";
import { DerivedIds } from "./derived-ids.ts";
import type { Origins } from "./origins.ts";

interface ReadRun {
  readonly run: SavedRun;
  readonly files: ReadonlyMap<string, RunFile>;
  config?: Promise<RunConfig>;
}

/** The way from a row of `Origins` back to its run, its records and its episode. */
export class RowReader {
  readonly #origins: Origins;
  /** The run of each row. */
  readonly #runs: ReadRun[] = [];
  readonly #store: RecordStore;
  readonly #derived: DerivedIds;
  #reading: Promise<unknown> = Promise.resolve();

  constructor(origins: Origins, options: Pick<DecodeOptions, "parquet">) {
    this.#origins = origins;
    this.#store = new RecordStore(options);
    this.#derived = new DerivedIds(origins, async (row) => (await this.#parse(row, 0, true))[0]?.contentHash);
  }

  /** Notes the run of the rows that the origins have gained. */
  addRows(run: SavedRun, files: readonly RunFile[]): void {
    const last = this.#runs.at(-1);
    const read = last?.run === run ? last : { run, files: new Map(files.map((file) => [file.name, file])) };
    while (this.#runs.length < this.#origins.sizes.episodes) this.#runs.push(read);
  }

  clear(): void {
    this.#runs.length = 0;
  }

  keep(bytes: Uint8Array): number {
    return this.#store.files.keep(bytes).offset;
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

  fingerprints(): Promise<ReadonlyMap<number, string>> {
    return this.#inTurn(() => this.#derived.fingerprints((row) => this.origin(row).file));
  }

  /** Rejects if the record is no longer there, or has another id than this one. An id of "" is not checked. */
  item(row: number, id: string, lazy: boolean): Promise<EpisodeItem> {
    return this.#inTurn(async () => {
      const { derived, updatesStart, recordsEnd } = this.#origins.columns.episodes;
      const parts = await this.#parse(row, derived[row] ? await this.#derived.countBefore(row) : 0, lazy);
      const updates = await this.#store.read(
        range(updatesStart[row], recordsEnd[row]).map((at) => this.#place(row, at)),
      );
      const item = assemble(parts, updates, await this.#parser(row, lazy)).at(-1);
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
    return (await this.#store.read(places)).map((record) => {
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

  #place(row: number, at: number, before = 0): StoredRecord {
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
    return this.#inTurn(() => this.#store.close());
  }
}
