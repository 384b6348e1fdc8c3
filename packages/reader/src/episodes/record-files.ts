import { closeSync, openSync } from "node:fs";
import { errorCode, lastAtMost } from "@episodekit/utils";
import { readFrom, SpanReader } from "../bytes/spans.ts";
import { type Extent, TempFile } from "../bytes/temp-file.ts";
import { type RawRecord, readRecords } from "../records.ts";
import type { RunFile } from "../runs/layout.ts";
import type { DecodeOptions } from "../types.ts";

const MAX_OPEN_FILES = 32;
const GONE = "the file no longer holds it";

/** A file that cannot be read from the middle, as far as it has been copied to the temporary file. */
interface Copied {
  readonly records: AsyncIterator<RawRecord[]>;
  /** Each record's offset in the file, in ascending order, and its place in the copy. */
  readonly offsets: number[];
  readonly extents: Extent[];
  /** Why there are no more records, once there are none. */
  ending?: string | undefined;
}

/**
 * Reads records at their places, in any order. Those of a compressed or Parquet file come from a temporary copy. A plain
 * file stays open for one turn of the event loop, since its job may yet change or delete it.
 */
export class RecordFiles {
  readonly #options: Pick<DecodeOptions, "parquet">;
  readonly #opened = new Map<string, SpanReader>();
  readonly #copied = new Map<string, Copied>();
  #temporary: TempFile | undefined;

  constructor(options: Pick<DecodeOptions, "parquet">) {
    this.#options = options;
  }

  /** Keeps the bytes of a record of a stream. Its place must have the offset that this gives. */
  keep(bytes: Uint8Array): Extent {
    this.#temporary ??= new TempFile();
    return this.#temporary.append(bytes);
  }

  async read({ file, offset, plain }: Omit<RawRecord, "bytes">, length: number): Promise<Buffer> {
    if (file.path === "-" && this.#temporary) return this.#temporary.read({ offset, length });
    const open = file.path !== "-" && plain ? this.#open(file.path) : undefined;
    if (!open) return this.#readCopy(file, offset, length);
    // An episode's bytes may be kept, and should then keep no others.
    return file.role === "episodes" ? readFrom(open.descriptor, offset, length) : open.read(offset, length);
  }

  /** Undefined if the file has gone, as a chunk does when prime-rl compresses it. */
  #open(path: string): SpanReader | undefined {
    const known = this.#opened.get(path);
    if (known !== undefined || this.#copied.has(path)) return known;
    if (this.#opened.size >= MAX_OPEN_FILES) this.#closeFiles();
    if (this.#opened.size === 0) setImmediate(() => this.#closeFiles());
    try {
      return this.#opened.set(path, new SpanReader(openSync(path, "r"))).get(path);
    } catch (error) {
      if (errorCode(error) !== "ENOENT") throw error;
      return undefined;
    }
  }

  async #readCopy(file: RunFile, offset: number, length: number): Promise<Buffer> {
    const copied = this.#copied.get(file.path) ?? {
      records: readRecords(file, this.#options),
      offsets: [],
      extents: [],
    };
    this.#copied.set(file.path, copied);
    const { offsets, extents } = copied;
    while (copied.ending === undefined && (offsets.at(-1) ?? -1) < offset) {
      const { done, value = [] } = await copied.records.next();
      if (done) copied.ending = GONE;
      for (const record of value as RawRecord[]) {
        if (record.fileFault) copied.ending = record.fault?.replace(/^cannot be read: /, "");
        offsets.push(record.offset);
        extents.push(this.keep(record.bytes));
      }
    }
    // A record that was glued to another starts inside that one's line.
    const at = lastAtMost(offsets, offset);
    const [line, inside] = [extents[at], offset - (offsets[at] ?? 0)];
    if (!line || inside + length > line.length || !this.#temporary) throw new Error(copied.ending ?? GONE);
    return this.#temporary.read({ offset: line.offset + inside, length });
  }

  #closeFiles(): void {
    for (const { descriptor } of this.#opened.values()) closeSync(descriptor);
    this.#opened.clear();
  }

  /** It can be used again afterwards, but not for what `keep` was given. */
  async close(): Promise<void> {
    const endings = [...this.#copied.values()].map(({ records }) => records.return?.());
    this.#copied.clear();
    this.#closeFiles();
    this.#temporary?.close();
    this.#temporary = undefined;
    await Promise.all(endings);
  }
}
