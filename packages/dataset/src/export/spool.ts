import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Where a text stands in a `Spool`. */
export interface Span {
  readonly offset: number;
  readonly length: number;
}

/** Texts that must wait for the end of the input, in a temporary file that goes when the process does. */
export class Spool {
  readonly #descriptor: number;
  #size = 0;

  constructor() {
    const path = join(tmpdir(), `episodekit-${randomUUID()}`);
    this.#descriptor = openSync(path, "wx+", 0o600);
    unlinkSync(path);
  }

  put(text: string): Span {
    const bytes = Buffer.from(text);
    writeFileSync(this.#descriptor, bytes);
    this.#size += bytes.length;
    return { offset: this.#size - bytes.length, length: bytes.length };
  }

  get({ offset, length }: Span): string {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.toString("utf8", 0, readSync(this.#descriptor, bytes, 0, length, offset));
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
