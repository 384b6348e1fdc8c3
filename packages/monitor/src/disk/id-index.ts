import { hash } from "node:crypto";

/** 96 bits of an id's SHA-256: among a billion ids, the odds that two share them are below one in 10^11. */
const WORDS = 3;

/** Numbers ids from 0, in order of arrival. An id takes 20 to 40 bytes, outside the JavaScript heap. */
export class IdIndex {
  #digests = new Uint32Array(512 * WORDS);
  /** An open-addressed table of numbers plus one. */
  #table = new Uint32Array(1024);
  #size = 0;

  get size(): number {
    return this.#size;
  }

  find(id: string): number | undefined {
    const found = this.#table[this.#slotOf(digestOf(id), 0)];
    return found ? found - 1 : undefined;
  }

  /** The id's number, which is new if the id is. */
  add(id: string): number {
    if (this.#size * 2 === this.#table.length) this.#grow();
    const digest = digestOf(id);
    const slot = this.#slotOf(digest, 0);
    const found = this.#table[slot];
    if (found) return found - 1;
    this.#digests.set(digest, this.#size * WORDS);
    this.#table[slot] = ++this.#size;
    return this.#size - 1;
  }

  #slotOf(words: ArrayLike<number>, at: number): number {
    const mask = this.#table.length - 1;
    const known = this.#digests;
    for (let slot = (words[at] ?? 0) & mask; ; slot = (slot + 1) & mask) {
      const start = ((this.#table[slot] ?? 0) - 1) * WORDS;
      if (start < 0) return slot;
      if (known[start] === words[at] && known[start + 1] === words[at + 1] && known[start + 2] === words[at + 2]) {
        return slot;
      }
    }
  }

  #grow(): void {
    const digests = new Uint32Array(this.#digests.length * 2);
    digests.set(this.#digests);
    this.#digests = digests;
    this.#table = new Uint32Array(this.#table.length * 2);
    for (let number = 0; number < this.#size; number++) this.#table[this.#slotOf(digests, number * WORDS)] = number + 1;
  }
}

/** An id is looked up several times on its way into the spool. */
const recentDigests = new Map<string, number[]>();
const MAX_RECENT = 1024;

function digestOf(id: string): number[] {
  const recent = recentDigests.get(id);
  if (recent) return recent;
  // As JSON, because UTF-8 would make all lone surrogates alike.
  const digest = hash("sha256", JSON.stringify(id), "buffer");
  const words = [digest.readUInt32LE(0), digest.readUInt32LE(4), digest.readUInt32LE(8)];
  if (recentDigests.size === MAX_RECENT) recentDigests.clear();
  recentDigests.set(id, words);
  return words;
}

/** A whole number for each id of an `IdIndex`, 0 until it is set. */
export class GrowableArray {
  readonly #type: Uint8ArrayConstructor | Uint32ArrayConstructor;
  #values: Uint8Array | Uint32Array;

  constructor(type: Uint8ArrayConstructor | Uint32ArrayConstructor) {
    this.#type = type;
    this.#values = new type(0);
  }

  get(number: number): number {
    return this.#values[number] ?? 0;
  }

  set(number: number, value: number): void {
    if (number >= this.#values.length) {
      const longer = new this.#type(2 * number + 512);
      longer.set(this.#values);
      this.#values = longer;
    }
    this.#values[number] = value;
  }
}
