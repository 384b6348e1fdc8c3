import { existsSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import type { SavedRun } from "@episodekit/reader";
import {
  type Chunks,
  type FileEpisodes,
  type Found,
  idsOf,
  type RawRecord,
  type Reading,
  type RunFile,
  readRecords,
  readSpan,
} from "@episodekit/reader/internal";
import type { FileIndex, Position } from "../cache/file-index.ts";
import { Block, type Item, toEntry } from "./block.ts";
import type { Claims } from "./claims.ts";
import type { Guessed, ScanContext } from "./context.ts";
import { Recorder } from "./recorder.ts";

const NEWLINE = 0x0a;
/** How many of the items that waited for the end of a file go into one block. */
const ITEMS_PER_BLOCK = 64;

type Shared<Value> = ScanContext<Value> & {
  readonly run: SavedRun;
  readonly reading: Reading;
  readonly claims: Claims;
};

/** The scan of one file of episodes: `replay` of what is indexed, `add` for each of its `batches`, then `end`. */
export class FileScan<Value> {
  /** The index turned out to be wrong, and the scan that `replay` returned has taken over. */
  superseded = false;

  readonly #file: RunFile;
  readonly #index: FileIndex | undefined;
  readonly #shared: Shared<Value>;
  readonly #episodes: FileEpisodes;
  readonly #recorder: Recorder | undefined;
  /** Where the indexed part ends. Undefined at the top of the file. */
  readonly #from: Position | undefined;
  readonly #complete: boolean;
  #toReplay: number;
  #reportedBytes = 0;

  constructor(file: RunFile, index: FileIndex | undefined, shared: Shared<Value>) {
    this.#file = file;
    this.#index = index;
    this.#shared = shared;
    this.#episodes = shared.reading.file();
    this.#recorder = index && new Recorder(index, file.label);
    this.#from = index?.resumeAt;
    this.#complete = index?.complete ?? false;
    this.#toReplay = index?.blocks.length ?? 0;
    if (this.#from) this.#episodes.skip();
  }

  /** Whether records wait for the end of the file, so that guesses are of no use. */
  get waiting(): boolean {
    return this.#episodes.waiting;
  }

  /** The indexed blocks. At one that is damaged or out of date it stops, and returns a scan that goes on from there. */
  async *replay(): AsyncGenerator<Block<Value>, FileScan<Value> | undefined> {
    const { claims, reading, signal } = this.#shared;
    const index = this.#index;
    for (let at = 0; index && at < this.#toReplay; at++) {
      signal?.throwIfAborted();
      const bytes = index.read(at);
      const block = bytes && new Block<Value>(this.#file.label, { bytes });
      const assumesNothing = index.blocks[at]?.independent && reading.updates.size === 0;
      if (!block || !(assumesNothing || claims.settle(block.items))) {
        this.superseded = true;
        index.discardFrom(at);
        const rescan = new FileScan(this.#file, index, this.#shared);
        rescan.#toReplay = 0;
        rescan.#reportedBytes = this.#reportedBytes;
        return rescan;
      }
      if (this.#complete) this.#report(Math.floor((index.size * (at + 1)) / this.#toReplay));
      yield block;
      await setImmediate();
    }
    return undefined;
  }

  /** The records after the indexed part. Those of a stream come as they arrive. */
  async *batches(chunks: Chunks | undefined): AsyncGenerator<{ records: RawRecord[]; size: number }> {
    if (this.#complete) return;
    const { parquet, signal, batchBytes } = this.#shared;
    const start = this.#seekable();
    let position = start?.offset ?? 0;
    const onChunk = this.#index?.checksum.follow(position);
    const onBytes = (bytes: number) => {
      position += bytes;
      this.#report(position);
    };
    let batch = { records: [] as RawRecord[], size: 0 };
    for await (const records of readRecords(this.#file, { chunks, start, parquet, signal, onBytes, onChunk })) {
      for (const record of records) {
        if (record.parquet) this.#index?.checksum.forfeit();
        if (record.offset < (this.#from?.offset ?? 0) && !record.fileFault) continue;
        batch.records.push(record);
        batch.size += record.bytes.length;
        if (batch.size < batchBytes && !(chunks && record === records.at(-1))) continue;
        yield batch;
        if (this.superseded) return;
        batch = { records: [], size: 0 };
      }
    }
    signal?.throwIfAborted();
    if (batch.records.length > 0) yield batch;
  }

  /** Reading can begin in mid-file only at the start of a line. Otherwise it passes over the indexed records. */
  #seekable(): Position | undefined {
    const [from, { path }] = [this.#from, this.#file];
    return from?.seekable && existsSync(path) && readSpan(path, from.offset - 1, 1)[0] === NEWLINE ? from : undefined;
  }

  #report(position: number): void {
    this.#shared.onBytes(Math.max(0, position - this.#reportedBytes));
    this.#reportedBytes = Math.max(position, this.#reportedBytes);
  }

  /** A batch's block. A guess stands if it assumed rightly, and any other record goes through the serial reader. */
  async *add(
    records: readonly RawRecord[],
    size: number,
    guessed?: Promise<Guessed<Value>>,
  ): AsyncGenerator<Block<Value>> {
    const { guesses = [], bytes } = (await guessed) ?? {};
    const items: Item<Value>[] = [];
    for (const [at, record] of records.entries()) {
      const entry = guesses[at];
      if (entry && !this.waiting && this.#shared.claims.settle([entry])) {
        items.push(...this.#episodes.skip(), entry);
        continue;
      }
      for (const found of this.#episodes.add(record)) {
        const made = this.#itemsOf(found);
        items.push(...(Array.isArray(made) ? made : await made));
      }
    }
    const asGuessed = items.length === guesses.length && items.every((item, at) => item === guesses[at]);
    const block = new Block(this.#file.label, { items, bytes: asGuessed ? bytes : undefined });
    this.#recorder?.add(block, records[0], size);
    if (this.#episodes.resumable) this.#recorder?.cut();
    yield block;
  }

  /** What has waited for the end of the file. */
  async *end(): AsyncGenerator<Block<Value>> {
    if (this.#complete) return;
    const items: Item<Value>[] = [];
    const take = () => {
      const block = new Block(this.#file.label, { items: items.splice(0) });
      this.#recorder?.add(block, undefined, 0);
      return block;
    };
    for await (const found of this.#episodes.rest()) {
      items.push(...(await this.#itemsOf(found)));
      if (items.length >= ITEMS_PER_BLOCK) yield take();
    }
    if (items.length > 0) yield take();
    this.#recorder?.finish();
  }

  /** A promise only if there are updates to read, since awaiting each episode is slow. */
  #itemsOf(found: Found): Item<Value>[] | Promise<Item<Value>[]> {
    if (!Array.isArray(found)) return [found];
    const { reading, claims, job, run } = this.#shared;
    const updatesKey = claims.updatesKey(idsOf(found));
    const assembled = reading.assemble(found);
    const toItems = (all: Awaited<typeof assembled>) =>
      all.map((item) => (item.type === "problem" ? item : toEntry(item, updatesKey, job.map(item, run))));
    return Array.isArray(assembled) ? toItems(assembled) : assembled.then(toItems);
  }
}
