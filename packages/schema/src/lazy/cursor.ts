/** UTF-8 bytes that can make a string of a range without a view of it. Node's `Buffer` is one. */
export interface Utf8Bytes extends Uint8Array {
  toString(encoding?: "utf8", start?: number, end?: number): string;
}

/** Thrown at anything that the lazy decoder does not handle, valid or not. It is no `Error`, to cost no stack trace. */
export const SURPRISE = Symbol("surprise");

/** Reading past the end of the bytes is a surprise too. */
export const isSurprise = (thrown: unknown) => thrown === SURPRISE || thrown instanceof RangeError;

export const QUOTE = 34;
const COMMA = 44;
const COLON = 58;
export const OPEN_ARRAY = 91;
export const CLOSE_ARRAY = 93;
export const LETTER_N = 110;
export const OPEN_OBJECT = 123;
export const CLOSE_OBJECT = 125;
const PLUS = 43;
const MINUS = 45;
const DOT = 46;
const ZERO = 48;
const BACKSLASH = 92;
const LETTER_E = 101;
const LETTER_F = 102;
const LETTER_T = 116;
const LETTER_U = 117;

// Four letters as one little-endian integer.
const TRUE = 0x65757274;
const ALSE = 0x65736c61;
const NULL = 0x6c6c756e;

/** Far below the plain parser's limit, which it is left to enforce. */
const MAX_DEPTH = 64;
/** Any integer of this many digits is exact as a double. */
const SAFE_DIGITS = 15;
/** With an exponent of two digits at most, a number of this many characters is finite. */
const MAX_NUMBER_LENGTH = 64;
/** Those that a double holds exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

const byteSet = (characters: string) =>
  Uint8Array.from({ length: 256 }, (_, byte) => Number(characters.includes(String.fromCharCode(byte))));
const SHORT_ESCAPES = byteSet('"\\/bfnrt');
const HEX_DIGITS = byteSet("0123456789abcdefABCDEF");

/** Roles, names and keys repeat on every line. Finding one here is quicker than making it again. */
const recentStrings = new Array<string>(1024).fill("");
const MAX_RECENT_LENGTH = 24;

const isDigit = (byte: number) => byte >= ZERO && byte <= ZERO + 9;

/**
 * A position in JSON bytes. Each `skip` method checks the syntax of one value and moves past it, and each `read` method
 * also returns the value. Reading past the end gives `undefined` or a `RangeError`, and either ends in a throw.
 */
export class Cursor {
  readonly bytes: Utf8Bytes;
  readonly view: DataView;
  readonly end: number;
  at: number;

  constructor(bytes: Utf8Bytes, at = 0) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.end = bytes.length;
    this.at = at;
  }

  /** Moves to the next byte that is not white space, and returns it. */
  peek(): number {
    let byte = this.bytes[this.at] as number;
    while (byte <= 32 && (byte === 32 || byte === 10 || byte === 13 || byte === 9)) {
      byte = this.bytes[++this.at] as number;
    }
    return byte;
  }

  /** Whether only white space is left. */
  isDone(): boolean {
    // One read past the end would make V8 compile every later `peek` for that case.
    return this.at === this.end || this.peek() === undefined;
  }

  expect(byte: number): void {
    if (this.peek() !== byte) throw SURPRISE;
    this.at++;
  }

  /** Enters an array or an object, and returns whether it has a member. An empty one is passed whole. */
  enter(open: number, close: number): boolean {
    this.expect(open);
    if (this.peek() !== close) return true;
    this.at++;
    return false;
  }

  /** Passes what follows a member, and returns whether there is another. */
  next(close: number): boolean {
    const byte = this.peek();
    this.at++;
    if (byte === COMMA) return true;
    if (byte === close) return false;
    throw SURPRISE;
  }

  /** The bytes from `start` to the cursor, as text. */
  textFrom(start: number): string {
    return this.bytes.toString("utf8", start, this.at);
  }

  /** Returns whether the string holds an escape. */
  skipString(): boolean {
    this.expect(QUOTE);
    const { bytes, view } = this;
    const lastWord = this.end - 4;
    let { at } = this;
    let escaped = false;
    for (;;) {
      // Four bytes at a time: a byte's top bit is set if it is a control character, a quote or a backslash.
      while (at <= lastWord) {
        const word = view.getInt32(at, true);
        const below = (word - 0x20202020) | ((word ^ 0x22222222) - 0x01010101) | ((word ^ 0x5c5c5c5c) - 0x01010101);
        const found = below & ~word & 0x80808080;
        if (found !== 0) {
          at += (31 - Math.clz32(found & -found)) >> 3;
          break;
        }
        at += 4;
      }
      const byte = bytes[at++] as number;
      if (byte === QUOTE) break;
      if (byte === BACKSLASH) {
        escaped = true;
        at = endOfEscape(bytes, at);
      } else if (!(byte >= 32)) {
        throw SURPRISE;
      }
    }
    this.at = at;
    return escaped;
  }

  readString(): string {
    this.peek();
    const start = this.at + 1;
    if (this.skipString()) return JSON.parse(this.textFrom(start - 1));
    const { bytes } = this;
    const end = this.at - 1;
    const length = end - start;
    if (length > MAX_RECENT_LENGTH) return bytes.toString("utf8", start, end);

    const slot = (length * 97 + (bytes[start] as number) * 31 + (bytes[end - 1] as number)) & 1023;
    const recent = recentStrings[slot] as string;
    let same = 0;
    if (recent.length === length) while (same < length && recent.charCodeAt(same) === bytes[start + same]) same++;
    if (same === length && recent.length === length) return recent;
    const text = bytes.toString("utf8", start, end);
    // Only in ASCII is a character equal to its byte.
    if (text.length === length) recentStrings[slot] = text;
    return text;
  }

  /** Reads a key and its colon. */
  readKey(): string {
    const key = this.readString();
    // Assigning to this one would set the object's prototype.
    if (key === "__proto__") throw SURPRISE;
    this.expect(COLON);
    return key;
  }

  readBoolean(): boolean {
    const value = this.peek() === LETTER_T;
    if (!value) this.expect(LETTER_F);
    this.#skipWord(value ? TRUE : ALSE);
    return value;
  }

  /** Passes a `null` if there is one, and returns whether there was. */
  skipNull(): boolean {
    if (this.peek() !== LETTER_N) return false;
    this.#skipWord(NULL);
    return true;
  }

  #skipWord(word: number): void {
    if (this.view.getInt32(this.at, true) !== word) throw SURPRISE;
    this.at += 4;
  }

  /** Reads a whole number that a double holds exactly. Whatever follows its digits is left for `next` to refuse. */
  readInteger(): number {
    const { bytes } = this;
    const negative = this.peek() === MINUS;
    const start = negative ? this.at + 1 : this.at;
    let at = start;
    let value = 0;
    for (let byte = bytes[at] as number; isDigit(byte); byte = bytes[++at] as number) value = value * 10 + byte - ZERO;
    const digits = at - start;
    if (digits === 0 || digits > SAFE_DIGITS || (bytes[start] === ZERO && (digits > 1 || negative))) throw SURPRISE;
    this.at = at;
    return negative ? -value : value;
  }

  /** Passes a finite number. */
  skipNumber(): void {
    const { bytes } = this;
    const start = this.peek() === MINUS ? this.at + 1 : this.at;
    const wholeEnd = bytes[start] === ZERO ? start + 1 : endOfDigits(bytes, start);
    let at = bytes[wholeEnd] === DOT ? endOfDigits(bytes, wholeEnd + 1) : wholeEnd;
    if (((bytes[at] as number) | 32) === LETTER_E) {
      const exponent = bytes[at + 1] === MINUS || bytes[at + 1] === PLUS ? at + 2 : at + 1;
      at = endOfDigits(bytes, exponent);
      if (at - exponent > 2) throw SURPRISE;
    }
    if (at - start > MAX_NUMBER_LENGTH) throw SURPRISE;
    this.at = at;
  }

  readNumber(): number {
    const sign = this.peek() === MINUS ? -1 : 1;
    const { bytes, at: start } = this;
    const digitsStart = sign < 0 ? start + 1 : start;
    let at = digitsStart;
    let byte = bytes[at] as number;
    let whole = 0;
    for (; isDigit(byte); byte = bytes[++at] as number) whole = whole * 10 + (byte - ZERO);
    const digits = at - digitsStart;
    let fraction = 0;
    let places = 0;
    if (byte === DOT) {
      for (byte = bytes[++at] as number; isDigit(byte); byte = bytes[++at] as number, places++) {
        fraction = fraction * 10 + (byte - ZERO);
      }
    }
    const isWellFormed = (places > 0 || at === digitsStart + digits) && digits > 0;
    const isPlain = isWellFormed && (byte | 32) !== LETTER_E && (digits === 1 || bytes[digitsStart] !== ZERO);
    if (isPlain && digits <= SAFE_DIGITS && places < POWERS_OF_TEN.length) {
      const scale = POWERS_OF_TEN[places] as number;
      const mantissa = whole * scale + fraction;
      this.at = at;
      // One division of two exact integers is rounded correctly.
      if (mantissa < Number.MAX_SAFE_INTEGER - 9) return (sign * mantissa) / scale;
      // A timestamp. From 2^30 up, nine places cannot come near enough to a tie for the first rounding to matter.
      if (whole >= 2 ** 30 && places <= 9) return sign * (whole + fraction / scale);
    }
    this.at = start;
    this.skipNumber();
    return Number(this.textFrom(start));
  }

  skipValue(depth = 0): void {
    const byte = this.peek();
    if (byte === QUOTE) {
      this.skipString();
    } else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
      if (depth > MAX_DEPTH) throw SURPRISE;
      const close = byte === OPEN_OBJECT ? CLOSE_OBJECT : CLOSE_ARRAY;
      for (let more = this.enter(byte, close); more; more = this.next(close)) {
        if (byte === OPEN_OBJECT) {
          this.skipString();
          this.expect(COLON);
        }
        this.skipValue(depth + 1);
      }
    } else if (byte === LETTER_T || byte === LETTER_F) {
      this.readBoolean();
    } else if (!this.skipNull()) {
      this.skipNumber();
    }
  }
}

/** The index after one digit or more. */
function endOfDigits(bytes: Uint8Array, start: number): number {
  let at = start;
  while (isDigit(bytes[at] as number)) at++;
  if (at === start) throw SURPRISE;
  return at;
}

/** The index after an escape, given the index after its backslash. */
function endOfEscape(bytes: Uint8Array, at: number): number {
  if (SHORT_ESCAPES[bytes[at] as number]) return at + 1;
  if (bytes[at] !== LETTER_U) throw SURPRISE;
  for (let digit = at + 1; digit < at + 5; digit++) if (!HEX_DIGITS[bytes[digit] as number]) throw SURPRISE;
  return at + 5;
}
