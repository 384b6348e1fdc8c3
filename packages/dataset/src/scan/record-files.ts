import { closeSync, openSync, writeFileSync } from "node:fs";
import type { DecodeOptions } from "@episodekit/reader";
import { errorMessage, lastAtMost } from "@episodekit/utils";
import {
  AnnotationArrays,
  namelessFile,
  type RawRecord,
  type RunFile,
  readFrom,
  readRecords,
  type UpdateRecord,
} from "./reader-parts.ts";

const MAX_OPEN_FILES = 32;

/** Where a record is. */
export type RecordPlace = Pick<RawRecord, "file" | "offset" | "line" | "plain" | "last" | "before" | "taskIndex"> & {
  readonly length: number;
};

/** A file that cannot be read from the middle, as far as it has been copied to the temporary file. */
interface Copied {
  readonly records: AsyncIterator<RawRecord[]>;
  /** Each record's offset in the file, in ascending order, and its position in the copy. */
  readonly offsets: number[];
  readonly positions: number[];
  done: boolean;
}

/** Reads records at their places, in any order. Those of a compressed or Parquet file come from a temporary copy. */
export class RecordFiles {
  readonly #options: Pick<DecodeOptions, "parquet">;
  readonly #descriptors = new Map<string, number>();
  readonly #copied = new Map<string, Copied>();
  readonly #arrays = new AnnotationArrays();
  #temporary: { readonly descriptor: number; size: number } | undefined;

  constructor(options: Pick<DecodeOptions, "parquet">) {
    this.#options = options;
  }

  /** Keeps the bytes of a record of a stream. Returns the offset that its place must have. */
  keep(bytes: Uint8Array): number {
    this.#temporary ??= { descriptor: namelessFile(), size: 0 };
    writeFileSync(this.#temporary.descriptor, bytes);
    this.#temporary.size += bytes.length;
    return this.#temporary.size - bytes.length;
  }

  /** An annotation comes with its arrays. A record that cannot be read has a `fault`. */
  async read(places: readonly RecordPlace[]): Promise<UpdateRecord[]> {
    const records: RawRecord[] = [];
    for (const { file, offset, length, line, plain, last, before, taskIndex } of places) {
      const record = { bytes: EMPTY, file, offset, line, plain, last, before, taskIndex };
      try {
        const descriptor = file.path === "-" ? this.#temporary?.descriptor : plain ? this.#open(file.path) : undefined;
        record.bytes =
          descriptor === undefined ? await this.#readCopy(file, offset, length) : readFrom(descriptor, offset, length);
      } catch (error) {
        Object.assign(record, { fileFault: true, fault: `cannot be read again: ${errorMessage(error)}` });
      }
      records.push(record);
    }
    return this.#arrays.attach(records);
  }

  /** Undefined if the file has gone, as a chunk does when prime-rl compresses it. */
  #open(path: string): number | undefined {
    const known = this.#descriptors.get(path);
    if (known !== undefined || this.#copied.has(path)) return known;
    if (this.#descriptors.size >= MAX_OPEN_FILES) this.#closeFiles();
    try {
      return this.#descriptors.set(path, openSync(path, "r")).get(path);
    } catch {
      return undefined;
    }
  }

  async #readCopy(file: RunFile, offset: number, length: number): Promise<Buffer> {
    const copied = this.#copied.get(file.path) ?? {
      records: readRecords(file, this.#options),
      offsets: [],
      positions: [],
      done: false,
    };
    this.#copied.set(file.path, copied);
    const { offsets, positions } = copied;
    while (!copied.done && (offsets.at(-1) ?? -1) < offset) {
      const { done, value = [] } = await copied.records.next();
      copied.done = done === true;
      for (const record of value as RawRecord[]) {
        offsets.push(record.offset);
        positions.push(this.keep(record.bytes));
      }
    }
    // A record that was glued to another starts inside that one's line.
    const at = lastAtMost(offsets, offset);
    if (at < 0 || !this.#temporary) throw new Error("the file no longer holds it");
    return readFrom(this.#temporary.descriptor, (positions[at] as number) + offset - (offsets[at] as number), length);
  }

  #closeFiles(): void {
    for (const descriptor of this.#descriptors.values()) closeSync(descriptor);
    this.#descriptors.clear();
  }

  /** It can be used again afterwards, but not for what `keep` was given. */
  async close(): Promise<void> {
    const endings = [...this.#copied.values()].map(({ records }) => records.return?.());
    this.#copied.clear();
    this.#closeFiles();
    if (this.#temporary) closeSync(this.#temporary.descriptor);
    this.#temporary = undefined;
    await Promise.all([...endings, this.#arrays.close()]);
  }
}

const EMPTY: Buffer = Buffer.alloc(0);
