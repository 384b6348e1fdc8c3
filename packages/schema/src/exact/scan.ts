import { checkDepth } from "./limits.ts";
import { type Spelling, spellings, startsWithDigit } from "./spelling.ts";

const QUOTE = 34;
const COMMA = 44;
const MINUS = 45;
const NINE = 57;
const OPEN_ARRAY = 91;
const BACKSLASH = 92;
const CLOSE_ARRAY = 93;
const OPEN_OBJECT = 123;
const CLOSE_OBJECT = 125;

/** Matches the rest of an array that holds no string and no container, and stays on one line. */
const FLAT_ARRAY = /[^\][{"\r\n]*\]/y;

/**
 * Walks JSON text beside the value that `JSON.parse` made of it, and records every spelling that the
 * value lost. It freezes the value, since a record of how it was written must not go stale.
 */
export function recordSpellings(text: string, value: unknown): void {
  new Scanner(text).scanRoot(value);
}

/** The index after the string that opens at `start`. */
export function endOfString(text: string, start: number): number {
  let end = start;
  for (;;) {
    end = text.indexOf('"', end + 1);
    if (end < 0) return text.length;
    let before = end - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((end - before) % 2 === 1) return end + 1;
  }
}

class Scanner {
  readonly #text: string;
  #at = 0;

  constructor(text: string) {
    this.#text = text;
  }

  scanRoot(value: unknown): void {
    const code = this.#peek();
    if (code === OPEN_OBJECT || code === OPEN_ARRAY) this.#container(value, 1);
  }

  /** The next character that is not white space. */
  #peek(): number {
    let code = this.#text.charCodeAt(this.#at);
    while (code <= 32) code = this.#text.charCodeAt(++this.#at);
    return code;
  }

  #container(value: unknown, depth: number): void {
    checkDepth(depth);
    // Of two equal keys the last wins, so the first is scanned against a value that is not its own.
    const container = (typeof value === "object" && value !== null ? value : {}) as Record<string, unknown>;
    if (!Object.isExtensible(container)) spellings.delete(container);

    const isArray = this.#text.charCodeAt(this.#at++) === OPEN_ARRAY;
    const spelling = (isArray && this.#flatArray(container)) || this.#members(container, isArray, depth);
    if (spelling) spellings.set(container, spelling);
    Object.freeze(container);
  }

  #flatArray(array: Record<string, unknown>): Spelling | undefined {
    if (typeof array[0] !== "number" && typeof array[0] !== "boolean") return undefined;
    FLAT_ARRAY.lastIndex = this.#at;
    if (!FLAT_ARRAY.test(this.#text)) return undefined;
    const text = this.#text.slice(this.#at - 1, FLAT_ARRAY.lastIndex);
    this.#at = FLAT_ARRAY.lastIndex;
    return { text };
  }

  #members(container: Record<string, unknown>, isArray: boolean, depth: number): Spelling | undefined {
    const text = this.#text;
    let numbers: Map<string, string> | undefined;
    let keys: string[] | undefined;

    for (let index = 0; this.#peek() !== (isArray ? CLOSE_ARRAY : CLOSE_OBJECT); index++) {
      const keyStart = this.#at;
      let keyEnd = keyStart;
      if (!isArray) {
        keyEnd = this.#at = endOfString(text, keyStart);
        this.#peek();
        this.#at++;
        if (!keys && startsWithDigit(text.charAt(keyStart + 1))) {
          keys = Object.keys(container)
            .filter((key) => !startsWithDigit(key))
            .slice(0, index);
        }
        keys?.push(this.#key(keyStart, keyEnd));
      }

      const code = this.#peek();
      if (code === QUOTE) {
        this.#at = endOfString(text, this.#at);
      } else if (code === OPEN_OBJECT || code === OPEN_ARRAY) {
        const key = isArray ? index : this.#key(keyStart, keyEnd);
        this.#container(Object.hasOwn(container, key) ? container[key] : undefined, depth + 1);
      } else if (code >= MINUS && code <= NINE) {
        const token = this.#unusualNumber();
        if (token !== undefined) {
          numbers ??= new Map();
          numbers.set(isArray ? String(index) : this.#key(keyStart, keyEnd), token);
        }
      } else {
        this.#at += text.startsWith("false", this.#at) ? 5 : 4;
      }
      if (this.#peek() === COMMA) this.#at++;
    }
    this.#at++;
    return numbers || keys ? { numbers, keys } : undefined;
  }

  #key(start: number, end: number): string {
    const key = this.#text.slice(start + 1, end - 1);
    return key.includes("\\") ? JSON.parse(`"${key}"`) : key;
  }

  /** Passes a number, and returns its token if JavaScript would write another. */
  #unusualNumber(): string | undefined {
    const text = this.#text;
    const start = this.#at;
    let digitsOnly = true;
    let code = text.charCodeAt(start);
    while (code > 32 && code !== COMMA && code !== CLOSE_OBJECT && code !== CLOSE_ARRAY) {
      if (code < 48 || code > NINE) digitsOnly = false;
      code = text.charCodeAt(++this.#at);
    }
    if (digitsOnly && this.#at - start < 16) return undefined;
    const token = text.slice(start, this.#at);
    return String(Number(token)) === token ? undefined : token;
  }
}
