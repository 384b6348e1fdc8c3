import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { messageOf } from "../bytes/unreadable.ts";
import type { RawRecord } from "../records.ts";

const SEGMENT_BYTES = 64 << 20;
const BYTES_BETWEEN_PAUSES = 1 << 20;

interface Segment {
  readonly descriptor: number;
  size: number;
  records: number;
}

/** A record without its bytes. */
export interface Shelved extends Omit<RawRecord, "bytes"> {
  readonly length: number;
  readonly copy?: { readonly segment: Segment; readonly position: number };
}

/**
 * Keeps records for later, outside memory. Most stay where they are in their file. One that cannot be read from
 * there again, because it was compressed or piped or its file may go, is copied to a nameless temporary file.
 */
export class Shelf {
  readonly #segments = new Set<Segment>();
  #current: Segment | undefined;
  #sincePause = 0;

  put({ bytes, ...record }: RawRecord, { fileMayGo = false } = {}): Shelved {
    if (record.plain && !fileMayGo) return { ...record, length: bytes.length };
    if (!this.#current || this.#current.size >= SEGMENT_BYTES) this.#current = this.#newSegment();
    const segment = this.#current;
    const copy = { segment, position: segment.size };
    writeFileSync(segment.descriptor, bytes);
    segment.size += bytes.length;
    segment.records++;
    return { ...record, length: bytes.length, copy };
  }

  /** Gives the records back, once. */
  async take(shelved: readonly Shelved[]): Promise<RawRecord[]> {
    // The reads are small and synchronous, which is far quicker. Timers and signals get their turn here.
    if (this.#sincePause >= BYTES_BETWEEN_PAUSES) {
      this.#sincePause = 0;
      await setImmediate();
    }
    return shelved.map((entry) => {
      const { length, copy, ...record } = entry;
      this.#sincePause += length;
      try {
        const bytes = copy
          ? readFrom(copy.segment.descriptor, copy.position, length)
          : readSpan(record.file.path, record.offset, length);
        return { ...record, bytes };
      } catch (error) {
        return { ...record, bytes: Buffer.alloc(0), fault: `cannot be read again: ${messageOf(error)}` };
      } finally {
        this.discard(entry);
      }
    });
  }

  discard({ copy }: Shelved): void {
    if (copy && --copy.segment.records === 0 && copy.segment !== this.#current) this.#free(copy.segment);
  }

  close(): void {
    for (const segment of this.#segments) this.#free(segment);
  }

  #newSegment(): Segment {
    if (this.#current?.records === 0) this.#free(this.#current);
    const segment = { descriptor: namelessFile(), size: 0, records: 0 };
    this.#segments.add(segment);
    return segment;
  }

  #free(segment: Segment): void {
    if (this.#segments.delete(segment)) closeSync(segment.descriptor);
  }
}

/** Opens a temporary file. With no name, it goes when the process does, however that ends. */
export function namelessFile(): number {
  const path = join(tmpdir(), `episodekit-${randomUUID()}`);
  const descriptor = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  return descriptor;
}

export function readSpan(path: string, offset: number, length: number): Buffer {
  const descriptor = openSync(path, "r");
  try {
    return readFrom(descriptor, offset, length);
  } finally {
    closeSync(descriptor);
  }
}

export function readFrom(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
}
