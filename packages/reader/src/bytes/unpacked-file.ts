import { closeSync, readSync, writeSync } from "node:fs";
import type { Chunks } from "./chunks.ts";
import { namelessFile } from "./spans.ts";

/** A compressed file. Offsets are of its plain bytes. */
export interface PackedFile {
  /** The last place, at or before this one, at which decoding can begin. */
  startFor(offset: number): number;
  decodeFrom(start: number): Chunks;
}

/**
 * Reads a compressed file at any place. What has been decoded is kept in a temporary file, up to the last `keptBytes` of
 * it, so reads that stay near each other cost one pass.
 */
export class UnpackedFile {
  readonly #packed: PackedFile;
  readonly #keptBytes: number;
  /** A ring: the plain byte at `offset` is at `offset % keptBytes`. */
  readonly #descriptor = namelessFile();
  #pieces: AsyncIterator<Buffer> | undefined;
  #start = 0;
  #end = 0;

  constructor(packed: PackedFile, keptBytes: number) {
    this.#packed = packed;
    this.#keptBytes = keptBytes;
  }

  /** Up to `length` bytes, from `offset` on. */
  async read(offset: number, length: number): Promise<Buffer> {
    const bytes = Buffer.allocUnsafe(length);
    let filled = 0;
    while (filled < length && (await this.#reach(offset + filled))) {
      const position = (offset + filled) % this.#keptBytes;
      const count = Math.min(length - filled, this.#end - offset - filled, this.#keptBytes - position);
      filled += readSync(this.#descriptor, bytes, filled, count, position);
    }
    return bytes.subarray(0, filled);
  }

  async close(): Promise<void> {
    closeSync(this.#descriptor);
    await this.#pieces?.return?.();
  }

  /** Decodes until the byte at `offset` is kept. Returns false if the file ends first. */
  async #reach(offset: number): Promise<boolean> {
    const start = this.#packed.startFor(offset);
    if (!this.#pieces || offset < this.#start || start > this.#end + this.#keptBytes / 2) {
      await this.#pieces?.return?.();
      this.#pieces = this.#packed.decodeFrom(start)[Symbol.asyncIterator]();
      this.#start = this.#end = start;
    }
    while (this.#end <= offset) {
      const { done, value } = await this.#pieces.next();
      if (done) return false;
      this.#keep(value);
    }
    return true;
  }

  /** A piece must be no longer than what is kept. */
  #keep(piece: Buffer): void {
    for (let written = 0; written < piece.length; ) {
      const position = (this.#end + written) % this.#keptBytes;
      const count = Math.min(piece.length - written, this.#keptBytes - position);
      written += writeSync(this.#descriptor, piece, written, count, position);
    }
    this.#end += piece.length;
    this.#start = Math.max(this.#start, this.#end - this.#keptBytes);
  }
}
