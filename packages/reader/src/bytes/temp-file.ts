import { closeSync, writeFileSync } from "node:fs";
import { namelessFile, readFrom } from "./spans.ts";

/** Where a text stands in a `TempFile`. */
export interface Extent {
  readonly offset: number;
  readonly length: number;
}

/** Most texts are short, and are read back in order, so the file is written and read this much at a time. */
const BLOCK_BYTES = 256 * 1024;

/** Texts that wait outside memory, in a temporary file that goes when the process does. */
export class TempFile {
  size = 0;
  readonly #descriptor = namelessFile();
  readonly #unwritten = Buffer.allocUnsafe(BLOCK_BYTES);
  #writtenSize = 0;
  #block: { readonly offset: number; readonly bytes: Buffer } = { offset: 0, bytes: Buffer.alloc(0) };

  append(content: string | Uint8Array): Extent {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    if (this.size + bytes.length - this.#writtenSize > BLOCK_BYTES) this.#flush();
    if (bytes.length > BLOCK_BYTES) this.#write(bytes);
    else this.#unwritten.set(bytes, this.size - this.#writtenSize);
    this.size += bytes.length;
    return { offset: this.size - bytes.length, length: bytes.length };
  }

  read({ offset, length }: Extent): Buffer {
    const blockEnd = this.#block.offset + this.#block.bytes.length;
    if (offset < this.#block.offset || offset + length > blockEnd) {
      this.#flush();
      // Reading ahead pays only if this text follows the last.
      const ahead = offset >= this.#block.offset && offset <= blockEnd ? BLOCK_BYTES : 0;
      this.#block = { offset, bytes: readFrom(this.#descriptor, offset, Math.min(length + ahead, this.size - offset)) };
    }
    const start = offset - this.#block.offset;
    return this.#block.bytes.subarray(start, start + length);
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #flush(): void {
    if (this.size > this.#writtenSize) this.#write(this.#unwritten.subarray(0, this.size - this.#writtenSize));
  }

  #write(bytes: Uint8Array): void {
    writeFileSync(this.#descriptor, bytes);
    this.#writtenSize += bytes.length;
  }
}
