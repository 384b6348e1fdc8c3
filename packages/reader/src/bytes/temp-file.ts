import { closeSync, writeFileSync } from "node:fs";
import { namelessFile, SpanReader } from "./spans.ts";

/** Where a text stands in a `TempFile`. */
export interface Extent {
  readonly offset: number;
  readonly length: number;
}

/** Most texts are short, so the file is written this much at a time. */
const BLOCK_BYTES = 256 * 1024;

/** Texts that wait outside memory, in a temporary file that goes when the process does. */
export class TempFile {
  size = 0;
  readonly #descriptor = namelessFile();
  readonly #unwritten = Buffer.allocUnsafe(BLOCK_BYTES);
  #writtenSize = 0;
  readonly #reader = new SpanReader(this.#descriptor);

  append(content: string | Uint8Array): Extent {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    if (this.size + bytes.length - this.#writtenSize > BLOCK_BYTES) this.#flush();
    if (bytes.length > BLOCK_BYTES) this.#write(bytes);
    else this.#unwritten.set(bytes, this.size - this.#writtenSize);
    this.size += bytes.length;
    return { offset: this.size - bytes.length, length: bytes.length };
  }

  read({ offset, length }: Extent): Buffer {
    if (offset + length > this.#writtenSize) this.#flush();
    return this.#reader.read(offset, length);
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
