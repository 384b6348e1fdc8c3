import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Where a text stands in a `TempFile`. */
export interface Extent {
  readonly offset: number;
  readonly length: number;
}

/** Most texts are short, and are read back in order, so the file is written and read this much at a time. */
const BLOCK_BYTES = 256 * 1024;

/** Texts that must wait for the end of the input, in a temporary file that goes when the process does. */
export class TempFile {
  readonly #descriptor: number;
  #size = 0;
  #unwritten: Uint8Array[] = [];
  #writtenSize = 0;
  #block = { offset: 0, bytes: Buffer.alloc(0) };

  constructor() {
    const path = join(tmpdir(), `episodekit-${randomUUID()}`);
    this.#descriptor = openSync(path, "wx+", 0o600);
    unlinkSync(path);
  }

  append(content: string | Uint8Array): Extent {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    this.#unwritten.push(bytes);
    this.#size += bytes.length;
    if (this.#size - this.#writtenSize >= BLOCK_BYTES) this.#flush();
    return { offset: this.#size - bytes.length, length: bytes.length };
  }

  read(extent: Extent): string {
    return this.readBytes(extent).toString();
  }

  readBytes({ offset, length }: Extent): Buffer {
    const blockEnd = this.#block.offset + this.#block.bytes.length;
    if (offset < this.#block.offset || offset + length > blockEnd) {
      this.#flush();
      // Reading ahead pays only if this text follows the last.
      const bytes = Buffer.allocUnsafe(
        offset >= this.#block.offset && offset <= blockEnd ? length + BLOCK_BYTES : length,
      );
      this.#block = { offset, bytes: bytes.subarray(0, readSync(this.#descriptor, bytes, 0, bytes.length, offset)) };
    }
    const start = offset - this.#block.offset;
    return this.#block.bytes.subarray(start, start + length);
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #flush(): void {
    if (this.#unwritten.length > 0) writeFileSync(this.#descriptor, Buffer.concat(this.#unwritten.splice(0)));
    this.#writtenSize = this.#size;
  }
}
