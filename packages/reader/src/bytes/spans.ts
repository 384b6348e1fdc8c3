import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Opens a temporary file. With no name, it goes when the process does, however that ends. */
export function namelessFile(): number {
  const path = join(tmpdir(), `episodekit-${randomUUID()}`);
  const descriptor = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  return descriptor;
}

/** Up to `length` bytes of a file, from `offset` on. */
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

const READ_AHEAD_BYTES = 64 << 10;

/** Reads spans of an open file. Where they are short and nearly in order, one read serves many. */
export class SpanReader {
  readonly descriptor: number;
  /** The bytes that were read last, and where they start. */
  #bytes: Buffer = Buffer.alloc(0);
  #start = 0;

  constructor(descriptor: number) {
    this.descriptor = descriptor;
  }

  read(offset: number, length: number): Buffer {
    if (offset < this.#start || offset + length > this.#start + this.#bytes.length) {
      const isNear = Math.abs(offset - this.#start) < 2 * READ_AHEAD_BYTES;
      this.#bytes = readFrom(this.descriptor, offset, length + (isNear ? READ_AHEAD_BYTES : 0));
      this.#start = offset;
    }
    return this.#bytes.subarray(offset - this.#start, offset - this.#start + length);
  }
}
