import { hash } from "node:crypto";

interface Candidate<Item> {
  readonly rank: string;
  readonly item: Item;
  readonly bytes: number;
}

/** As many items as fit in a size, chosen by a hash of their keys: always the same ones, and those of one key together. */
export class Sample<Item> {
  readonly #maxBytes: number;
  #candidates: Candidate<Item>[] = [];
  #bytes = 0;
  /** The lowest rank that has been turned away. */
  #cutoff: string | undefined;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  /** `make` is called only if the item has a chance. */
  offer(key: string, make: () => Item): void {
    const rank = hash("sha256", key);
    if (this.#cutoff !== undefined && rank >= this.#cutoff) return;
    const item = make();
    const bytes = sizeOf(item);
    this.#candidates.push({ rank, item, bytes });
    this.#bytes += bytes;
    if (this.#bytes > 2 * this.#maxBytes) this.take(this.#maxBytes);
  }

  /** Cuts the sample down to a size, and returns it. */
  take(maxBytes: number): Item[] {
    const ranked = this.#candidates.sort((a, b) => (a.rank < b.rank ? -1 : Number(a.rank > b.rank)));
    for (let last = ranked.at(-1); last && this.#bytes > maxBytes; last = ranked.at(-1)) {
      this.#bytes -= last.bytes;
      this.#cutoff = last.rank;
      ranked.pop();
    }
    return ranked.map(({ item }) => item);
  }
}

export const sizeOf = (value: unknown) => Buffer.byteLength(JSON.stringify(value));
