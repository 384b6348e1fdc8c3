import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Chunks } from "./chunks.ts";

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

/** A compressed file, unpacked into a temporary one as far as it has been asked for: reads come in any order. */
export class UnpackedFile {
  readonly #pieces: AsyncIterator<Buffer>;
  readonly #descriptor = namelessFile();
  #size = 0;

  constructor(decompressed: Chunks) {
    this.#pieces = decompressed[Symbol.asyncIterator]();
  }

  async read(offset: number, length: number): Promise<Buffer> {
    while (this.#size < offset + length) {
      const { done, value } = await this.#pieces.next();
      if (done) break;
      writeFileSync(this.#descriptor, value);
      this.#size += value.length;
    }
    return readFrom(this.#descriptor, offset, length);
  }

  async close(): Promise<void> {
    closeSync(this.#descriptor);
    await this.#pieces.return?.();
  }
}
