import { checkDepth } from "./limits.ts";
import { toRaw } from "./raw.ts";
import { endOfString } from "./spans.ts";
import { SpelledNumber, type Spelling, spellings, startsWithDigit } from "./spelling.ts";

const QUOTE = 34;
const COMMA = 44;
const MINUS = 45;
const NINE = 57;
const OPEN_ARRAY = 91;
const BACKSLASH = 92;
const CLOSE_ARRAY = 93;
const LETTER_F = 102;
const OPEN_OBJECT = 123;
const CLOSE_OBJECT = 125;

/** A flat array holds no string and no container, and stays on one line. A search for each beats a pattern for all. */
const NOT_IN_FLAT_ARRAY = ['"', "[", "{", "\r", "\n"];

/** An escape that `JSON.stringify` would not write. It may also match after an escaped backslash, which is harmless. */
const NEEDLESS_ESCAPE = /\\(\/|u(?!00(0[0-7bef]|1[\da-f])))/;

/** Plain searches rule most text out at a tenth of the pattern's cost. */
const hasNeedlessEscape = (text: string) =>
  (text.includes("\\u") || text.includes("\\/")) && NEEDLESS_ESCAPE.test(text);

const NO_TOKENS: Spelling["tokens"] = [];

type Container = Record<string, unknown>;

/** Is told of each container, innermost first. An empty one has only one spelling, so it comes with none. */
type Found = (container: Container, spelling: Spelling | undefined) => void;

/**
 * Walks JSON text beside the value that `JSON.parse` made of it, and records every spelling that the
 * value lost. It freezes the value, since a record of how it was written must not go stale.
 */
export function recordSpellings(text: string, value: unknown, wellFormed = text.isWellFormed()): void {
  const tidyStrings = wellFormed && !hasNeedlessEscape(text);
  const record: Found = (container, spelling) => {
    if (spelling) spellings.set(container, spelling);
    Object.freeze(container);
  };
  // Members are nearly always in the order of the text, and pairing them by place saves looking up every key.
  if (!new Scanner(text, tidyStrings, "place", record).scanRoot(value)) {
    new Scanner(text, tidyStrings, "key", record).scanRoot(value);
  }
}

/** The raw form of the value that `JSON.parse` made of `text`. It may be that value, changed in place. */
export function intoRaw(text: string, value: unknown): unknown {
  const spelled: [Container, Spelling][] = [];
  const collect: Found = (container, spelling) => {
    if (spelling && spelling.tokens !== NO_TOKENS) spelled.push([container, spelling]);
  };
  if (!new Scanner(text, false, "place", collect).scanRoot(value)) {
    recordSpellings(text, value, false);
    return toRaw(value);
  }
  for (const [container, { tokens, text: flat }] of spelled) {
    if (!tokens) spellings.set(container, { text: flat?.replace(/\s/g, "") });
    else for (const [key, token] of tokens) container[key] = new SpelledNumber(token, container[key] as number);
  }
  return value;
}

/** A container that is already written as `stringifyExact` would write it keeps its text, to be copied. */
class Scanner {
  readonly #text: string;
  readonly #tidyStrings: boolean;
  readonly #byKey: boolean;
  readonly #found: Found;
  #at = 0;
  /** Counts what `stringifyExact` would leave out: white space, and keys that are repeated. */
  #clutter = 0;
  #inOrder = true;

  constructor(text: string, tidyStrings: boolean, pairBy: "place" | "key", found: Found) {
    this.#found = found;
    this.#text = text;
    this.#tidyStrings = tidyStrings;
    this.#byKey = pairBy === "key";
  }

  /** Returns whether every object's members stand in the order of the text, once each. */
  scanRoot(value: unknown): boolean {
    const code = this.#peek();
    if (code === OPEN_OBJECT || code === OPEN_ARRAY) this.#container(value, 1);
    return this.#inOrder;
  }

  /** The next character that is not white space. */
  #peek(): number {
    let code = this.#text.charCodeAt(this.#at);
    for (; code <= 32; this.#clutter++) code = this.#text.charCodeAt(++this.#at);
    return code;
  }

  #container(value: unknown, depth: number): void {
    checkDepth(depth);
    // Of two equal keys the last wins, so the first is scanned against a value that is not its own.
    const container = (typeof value === "object" && value !== null ? value : {}) as Record<string, unknown>;
    const isArray = this.#text.charCodeAt(this.#at++) === OPEN_ARRAY;
    const values = Array.isArray(container) ? container : Object.values(container);
    const spelling = (isArray && this.#flatArray(values)) || this.#members(container, values, isArray, depth);
    this.#found(container, values.length > 0 ? spelling : undefined);
  }

  #flatArray(array: unknown[]): Spelling | undefined {
    if (array.length === 0) return undefined;
    if (typeof array[0] !== "number" && typeof array[0] !== "boolean" && array[0] !== null) return undefined;
    const end = this.#text.indexOf("]", this.#at) + 1;
    const text = this.#text.slice(this.#at - 1, end);
    if (NOT_IN_FLAT_ARRAY.some((character) => text.includes(character, 1))) return undefined;
    this.#at = end;
    return { text, tokens: undefined, numbers: undefined, keys: undefined };
  }

  #members(container: Record<string, unknown>, values: unknown[], isArray: boolean, depth: number): Spelling {
    const text = this.#text;
    const start = this.#at - 1;
    const clutter = this.#clutter;
    let tokens: [string, string][] | undefined;
    let keys: string[] | undefined;
    let index = 0;

    for (; this.#peek() !== (isArray ? CLOSE_ARRAY : CLOSE_OBJECT); index++) {
      const keyStart = this.#at;
      let keyEnd = keyStart;
      if (!isArray) {
        keyEnd = this.#at = endOfString(text, keyStart);
        this.#peek();
        this.#at++;
        if (!keys && this.#mayBeIndex(keyStart, keyEnd)) {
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
        const member = isArray || !this.#byKey ? values[index] : ownMember(container, this.#key(keyStart, keyEnd));
        this.#container(member, depth + 1);
      } else if (code >= MINUS && code <= NINE) {
        const token = this.#number();
        if (token !== undefined) {
          tokens ??= [];
          tokens.push([isArray ? String(index) : this.#key(keyStart, keyEnd), token]);
        }
      } else {
        this.#at += code === LETTER_F ? "false".length : "true".length;
      }
      if (this.#peek() === COMMA) this.#at++;
    }
    this.#at++;

    if (index !== values.length) this.#clutter++;
    if (index !== values.length || keys) this.#inOrder = false;
    const tidy = this.#tidyStrings && this.#clutter === clutter;
    return {
      text: tidy ? text.slice(start, this.#at) : undefined,
      tokens: tokens ?? NO_TOKENS,
      numbers: undefined,
      keys,
    };
  }

  /** Whether JavaScript may have moved this key to the front, as it does `"10"`. */
  #mayBeIndex(start: number, end: number): boolean {
    if (this.#text.charCodeAt(start + 1) === BACKSLASH) return startsWithDigit(this.#key(start, end));
    return startsWithDigit(this.#text, start + 1);
  }

  #key(start: number, end: number): string {
    const key = this.#text.slice(start + 1, end - 1);
    return key.includes("\\") ? JSON.parse(`"${key}"`) : key;
  }

  /** Passes a number, and returns its token unless that is a small whole number, which has only one spelling. */
  #number(): string | undefined {
    const text = this.#text;
    const start = this.#at;
    let end = start;
    let digitsOnly = true;
    let code = text.charCodeAt(end);
    while (code > 32 && code !== COMMA && code !== CLOSE_OBJECT && code !== CLOSE_ARRAY) {
      if (code < 48 || code > NINE) digitsOnly = false;
      code = text.charCodeAt(++end);
    }
    this.#at = end;
    return digitsOnly && end - start < 16 ? undefined : text.slice(start, end);
  }
}

function ownMember(object: Record<string, unknown>, key: string): unknown {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}
