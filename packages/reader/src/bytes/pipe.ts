import { Readable } from "node:stream";
import pTimeout from "p-timeout";
import type { Chunks } from "./chunks.ts";

/** Bytes that come only once, such as standard input. A preview does not use them up. */
export class Pipe {
  readonly #source: AsyncIterable<Uint8Array | string>;
  readonly #iterator: AsyncIterator<Uint8Array | string>;
  readonly #previewed: Promise<Buffer | undefined>[] = [];
  #used = false;

  constructor(source: AsyncIterable<Uint8Array | string>) {
    this.#source = source;
    this.#iterator = source[Symbol.asyncIterator]();
  }

  async *preview(): Chunks {
    for (;;) {
      const next = this.#next();
      this.#previewed.push(next);
      const chunk = await next;
      if (!chunk) return;
      yield chunk;
    }
  }

  /** All the bytes. An abort throws at once, even while the writer is silent. */
  read(signal?: AbortSignal): Chunks {
    if (this.#used) throw new TypeError("A stream can be read only once.");
    this.#used = true;
    return this.#rest(signal);
  }

  async *#rest(signal?: AbortSignal): Chunks {
    try {
      for (;;) {
        const next = this.#previewed.shift() ?? this.#next();
        const chunk = await pTimeout(next, { milliseconds: Number.POSITIVE_INFINITY, signal });
        if (!chunk) return;
        yield chunk;
      }
    } finally {
      // Not awaited: an iterator ends only after its pending read, which may never come.
      this.#iterator.return?.().catch(() => {});
      if (this.#source instanceof Readable) this.#source.destroy();
    }
  }

  async #next(): Promise<Buffer | undefined> {
    const { done, value } = await this.#iterator.next();
    if (done) return undefined;
    // A copy, since a writer may fill the same buffer again.
    return Buffer.from(value);
  }
}
