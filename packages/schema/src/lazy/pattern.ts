import { Cursor } from "./cursor.ts";

/** Bytes that are expected again, kept as 32-bit words so that they are compared four at a time. */
export class Pattern {
  #length = 0;
  #words: number[] = [];
  /** The last four bytes, which may overlap the last word. */
  #tail = 0;

  static of(text: string): Pattern {
    const bytes = new TextEncoder().encode(text);
    return new Pattern().copy(new Cursor(bytes, bytes.length), 0);
  }

  /** Takes the bytes from `start` to the cursor. Fewer than four never match. */
  copy({ view, at: end }: Cursor, start: number): this {
    this.#length = end - start;
    if (this.#length < 4) return this;
    this.#words = [];
    for (let at = start; at < end - 4; at += 4) this.#words.push(view.getInt32(at, true));
    this.#tail = view.getInt32(end - 4, true);
    return this;
  }

  /** Moves the cursor past these bytes if they come next, and returns whether they did. */
  skip(cursor: Cursor): boolean {
    cursor.peek();
    const { view, at } = cursor;
    const end = at + this.#length;
    if (this.#length < 4 || end > cursor.end || view.getInt32(end - 4, true) !== this.#tail) return false;
    const words = this.#words;
    for (let index = 0; index < words.length; index++) {
      if (view.getInt32(at + 4 * index, true) !== words[index]) return false;
    }
    cursor.at = end;
    return true;
  }
}
