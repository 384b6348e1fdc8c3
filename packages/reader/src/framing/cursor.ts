export const NEWLINE = 0x0a;
/** In place of a byte: the input has ended. */
export const END = -1;
/** In place of a byte: it has not arrived yet. */
export const WAIT = -2;

/** A piece of scanning. It yields whenever it has to wait for more bytes. */
export type Waiting<T> = Generator<undefined, T>;

/** The bytes to stop at, as a table. Every set holds the line end, so that no line goes uncounted. */
export function byteSet(includes: (character: string) => boolean): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(byte === NEWLINE || includes(String.fromCharCode(byte))));
}

/**
 * A place in bytes that arrive in chunks. It keeps only what lies ahead and, up to a limit, what lies behind
 * since `mark`. Bytes that it has handed out are never overwritten.
 */
export class Cursor {
  /** The place in the whole input. */
  offset: number;
  line: number;
  lineStart: number;
  closed = false;

  readonly #maxKept: number;
  #buffer: Buffer = Buffer.alloc(0);
  /** The part of `#buffer` that holds input. */
  #bytes: Buffer = this.#buffer;
  /** The offset of the buffer's first byte. */
  #base: number;
  #mark: number | undefined;

  constructor(start: { offset: number; line: number }, maxKept: number) {
    this.offset = this.lineStart = this.#base = start.offset;
    this.line = start.line;
    this.#maxKept = maxKept;
  }

  append(chunk: Buffer): void {
    const from = this.#mark === undefined || this.overlong ? this.offset : this.#mark;
    const kept = this.#bytes.subarray(from - this.#base);
    if (kept.length === 0) {
      this.#buffer = this.#bytes = chunk;
      this.#base = from;
      return;
    }
    if (this.#bytes.length + chunk.length > this.#buffer.length) {
      this.#buffer = Buffer.allocUnsafe(kept.length * 2 + chunk.length);
      this.#bytes = this.#buffer.subarray(0, kept.copy(this.#buffer));
      this.#base = from;
    }
    const filled = this.#bytes.length;
    this.#bytes = this.#buffer.subarray(0, filled + chunk.copy(this.#buffer, filled));
  }

  /** The byte this far ahead, or `END`, or `WAIT`. */
  at(ahead = 0): number {
    return this.#bytes[this.offset - this.#base + ahead] ?? (this.closed ? END : WAIT);
  }

  /** How far ahead the next byte of `set` is, looking from `ahead` on and no further than `limit`. */
  *distanceTo(set: Uint8Array, ahead: number, limit: number): Waiting<number> {
    let distance = ahead;
    for (;;) {
      const byte = this.at(distance);
      if (byte === WAIT) yield;
      else if (byte === END || set[byte] || distance >= limit) return distance;
      else distance++;
    }
  }

  *peek(ahead = 0): Waiting<number> {
    while (this.at(ahead) === WAIT) yield;
    return this.at(ahead);
  }

  textAhead(length: number): string {
    return this.#bytes.toString("latin1", this.offset - this.#base, this.offset - this.#base + length);
  }

  /** Moves on by bytes that are known to have arrived. */
  advance(count = 1): void {
    for (let moved = 0; moved < count; moved++) {
      if (this.#bytes[this.offset++ - this.#base] !== NEWLINE) continue;
      this.line++;
      this.lineStart = this.offset;
    }
  }

  /** Moves to the next byte of `set` and returns it, or `END`, or `WAIT`. */
  seek(set: Uint8Array): number {
    const bytes = this.#bytes;
    let index = this.offset - this.#base;
    while (index < bytes.length && set[bytes[index] as number] === 0) index++;
    this.offset = this.#base + index;
    return this.at();
  }

  /** Moves past white space, line ends too, and returns the next byte, or `END`, or `WAIT`. */
  skipSpace(): number {
    const bytes = this.#bytes;
    let index = this.offset - this.#base;
    let lines = 0;
    let lineStart = 0;
    for (; index < bytes.length && isSpace(bytes[index] as number); index++) {
      if (bytes[index] !== NEWLINE) continue;
      lines++;
      lineStart = index + 1;
    }
    this.offset = this.#base + index;
    this.line += lines;
    if (lines > 0) this.lineStart = this.#base + lineStart;
    return this.at();
  }

  /** `seek` for the line end alone, at native speed. */
  seekLineEnd(): number {
    const index = this.#bytes.indexOf(NEWLINE, this.offset - this.#base);
    this.offset = this.#base + (index < 0 ? this.#bytes.length : index);
    return this.at();
  }

  /** At a line end, the line after it without its own line end, if all of that has arrived. */
  nextLine(): Buffer | undefined {
    const start = this.offset - this.#base + 1;
    const end = this.#bytes[start - 1] === NEWLINE ? this.#bytes.indexOf(NEWLINE, start) : -1;
    return end < 0 ? undefined : this.#bytes.subarray(start, end);
  }

  mark(): void {
    this.#mark = this.offset;
  }

  /** More has passed since the mark than is kept. */
  get overlong(): boolean {
    return this.#mark !== undefined && this.offset - this.#mark > this.#maxKept;
  }

  /** The bytes since the mark, without trailing white space, and empty if they were too many. */
  get marked(): Buffer {
    if (this.#mark === undefined || this.overlong) return Buffer.alloc(0);
    const start = this.#mark - this.#base;
    let end = this.offset - this.#base;
    while (end > start && isSpace(this.#bytes[end - 1] as number)) end--;
    return this.#bytes.subarray(start, end);
  }

  /** Goes back to the mark, which must be on this line and not overlong. */
  rewind(): void {
    this.offset = this.#mark ?? this.offset;
  }

  unmark(): void {
    this.#mark = undefined;
  }
}

const isSpace = (byte: number) => byte === 0x20 || byte === 0x0d || byte === 0x09 || byte === NEWLINE;
