import { setImmediate } from "node:timers/promises";
import { errorMessage } from "@episodekit/utils";
import { TempFile } from "../bytes/temp-file.ts";
import type { RawRecord } from "../records.ts";
import type { DecodeOptions } from "../types.ts";
import { AnnotationArrays, type UpdateRecord } from "./annotation-arrays.ts";
import { RecordFiles } from "./record-files.ts";

const NO_BYTES: Buffer = Buffer.alloc(0);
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
  readonly files: RecordFiles;
  readonly #segments = new Set<Segment>();
  readonly #arrays = new AnnotationArrays();
  #current: Segment | undefined;
  #sincePause = 0;

  constructor(options: Pick<DecodeOptions, "parquet"> = {}) {
    this.files = new RecordFiles(options);
  }

  put({ bytes, ...record }: RawRecord, { fileMayGo = false } = {}): StoredRecord {
    if (record.plain && !fileMayGo) return { length: bytes.length, ...record };
    if (!this.#current || this.#current.file.size >= SEGMENT_BYTES) this.#current = this.#newSegment();
    const segment = this.#current;
    const copy = { segment, offset: segment.file.append(bytes).offset };
    segment.records++;
    return { length: bytes.length, copy, ...record };
  }

  /** Gives the records back, once. */
  async take(stored: readonly StoredRecord[]): Promise<UpdateRecord[]> {
    const records = await this.read(stored);
    for (const entry of stored) this.discard(entry);
    return records;
  }

  /**
   * The records, which stay in the store. They may also be places that an earlier reading of the run noted. An
   * annotation comes with its arrays, and a record that cannot be read has a `fault`.
   */
  async read(stored: readonly StoredRecord[]): Promise<UpdateRecord[]> {
    // The reads are small and synchronous, which is far quicker. Timers and signals get their turn here.
    if (this.#sincePause >= BYTES_BETWEEN_PAUSES) {
      this.#sincePause = 0;
      await setImmediate();
    }
    const records: RawRecord[] = [];
    for (const entry of stored) {
      // Spelled out, because a spread costs more than the read.
      const { length, copy, file, offset, line, plain, last, outermost, before, taskIndex, fault, fileFault, problem } =
        entry;
      const record = {
        bytes: NO_BYTES,
        file,
        offset,
        line,
        plain,
        last,
        outermost,
        before,
        taskIndex,
        fault,
        fileFault,
        problem,
      };
      this.#sincePause += length;
      try {
        record.bytes = copy
          ? copy.segment.file.read({ offset: copy.offset, length })
          : await this.files.read(entry, length);
      } catch (error) {
        Object.assign(record, { fileFault: true, fault: `cannot be read again: ${errorMessage(error)}` });
      }
      records.push(record);
    }
    return this.#arrays.attach(records);
  }

  discard({ copy }: StoredRecord): void {
    if (copy && --copy.segment.records === 0 && copy.segment !== this.#current) this.#free(copy.segment);
  }

  async close(): Promise<void> {
    for (const segment of this.#segments) this.#free(segment);
    await Promise.all([this.files.close(), this.#arrays.close()]);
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
