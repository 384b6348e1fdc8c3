import { setImmediate } from "node:timers/promises";
import { errorCode, errorMessage } from "@episodekit/utils";
import { type Chunks, fileChunks } from "../bytes/chunks.ts";
import { decode } from "../bytes/decode.ts";
import { readSpan } from "../bytes/spans.ts";
import { TempFile } from "../bytes/temp-file.ts";
import { UnpackedFile } from "../bytes/unpacked-file.ts";
import type { RawRecord } from "../records.ts";

const SEGMENT_BYTES = 64 << 20;
const BYTES_BETWEEN_PAUSES = 1 << 20;

interface Segment {
  readonly file: TempFile;
  records: number;
}

/** A record without its bytes. */
export interface StoredRecord extends Omit<RawRecord, "bytes"> {
  readonly length: number;
  readonly copy?: { readonly segment: Segment; readonly offset: number };
}

/**
 * Keeps records for later, outside memory. Most stay where they are in their file. One that cannot be read from
 * there again, because it was compressed or piped or its file may go, is copied to a nameless temporary file.
 */
export class RecordStore {
  readonly #segments = new Set<Segment>();
  readonly #unpacked = new Map<string, UnpackedFile>();
  #current: Segment | undefined;
  #sincePause = 0;

  put({ bytes, ...record }: RawRecord, { fileMayGo = false } = {}): StoredRecord {
    if (record.plain && !fileMayGo) return { length: bytes.length, ...record };
    if (!this.#current || this.#current.file.size >= SEGMENT_BYTES) this.#current = this.#newSegment();
    const segment = this.#current;
    const copy = { segment, offset: segment.file.append(bytes).offset };
    segment.records++;
    return { length: bytes.length, copy, ...record };
  }

  /** Gives the records back, once. */
  async take(stored: readonly StoredRecord[]): Promise<RawRecord[]> {
    const records = await this.read(stored);
    for (const entry of stored) this.discard(entry);
    return records;
  }

  /** The records, which stay in the store. They may also be places that an earlier reading of the run noted. */
  async read(stored: readonly StoredRecord[]): Promise<RawRecord[]> {
    // The reads are small and synchronous, which is far quicker. Timers and signals get their turn here.
    if (this.#sincePause >= BYTES_BETWEEN_PAUSES) {
      this.#sincePause = 0;
      await setImmediate();
    }
    const records: RawRecord[] = [];
    for (const entry of stored) {
      const { length, copy: _, ...record } = entry;
      this.#sincePause += length;
      try {
        records.push({ bytes: await this.#bytesOf(entry), ...record });
      } catch (error) {
        records.push({
          ...record,
          bytes: Buffer.alloc(0),
          fileFault: true,
          fault: `cannot be read again: ${errorMessage(error)}`,
        });
      }
    }
    return records;
  }

  async #bytesOf({ copy, plain, file: { path }, offset, length }: StoredRecord): Promise<Buffer> {
    if (copy) return copy.segment.file.read({ offset: copy.offset, length });
    try {
      if (plain) return readSpan(path, offset, length);
    } catch (error) {
      // A plain chunk may have been compressed since.
      if (errorCode(error) !== "ENOENT") throw error;
    }
    const unpacked =
      this.#unpacked.get(path) ?? new UnpackedFile({ startFor: () => 0, decodeFrom: () => decoded(path) });
    this.#unpacked.set(path, unpacked);
    return unpacked.read(offset, length);
  }

  discard({ copy }: StoredRecord): void {
    if (copy && --copy.segment.records === 0 && copy.segment !== this.#current) this.#free(copy.segment);
  }

  async close(): Promise<void> {
    for (const segment of this.#segments) this.#free(segment);
    await Promise.all([...this.#unpacked.values()].map((file) => file.close()));
  }

  #newSegment(): Segment {
    if (this.#current?.records === 0) this.#free(this.#current);
    const segment = { file: new TempFile(), records: 0 };
    this.#segments.add(segment);
    return segment;
  }

  #free(segment: Segment): void {
    if (this.#segments.delete(segment)) segment.file.close();
  }
}

async function* decoded(path: string): Chunks {
  yield* (await decode(fileChunks(path))).chunks;
}
