import { createSideTable, type SideTable } from "./side-table.ts";

/**
 * `JSON.parse` forgets two things that Python cares about: how a number was spelled (`1.0`, an integer
 * past 2^53) and where integer-like keys stood. Both are kept here, beside the data and keyed by the
 * container that holds them, so that the data itself stays plain.
 */
export interface Spelling {
  /** The container's own JSON, on one line, if it can be written again by copying that. */
  text?: string | undefined;
  /** The members that JavaScript may spell otherwise, with their tokens. Those of a flat array are only in `text`. */
  tokens?: readonly Token[] | undefined;
  /** The same by key. Few are ever asked for, so `tokenOf` makes the map on demand. */
  numbers?: Map<string, string> | undefined;
  /** The keys as written, where JavaScript enumerates them otherwise. */
  keys?: readonly string[] | undefined;
}

/** A member that is a number, and how it was written. */
export type Token = readonly [key: string, token: string];

// Shared between installed copies of this package: a third-party sink may bring its own.
const shared = globalThis as { [key: symbol]: SideTable<Spelling> | undefined };
const registry = Symbol.for("episodekit.spellings.v1");

export const spellings: SideTable<Spelling> = shared[registry] ?? createSideTable();
shared[registry] = spellings;

/** A number together with its JSON token, for carrying it from one object into another through `patch`. */
export class SpelledNumber {
  readonly token: string;
  readonly value: number;

  constructor(token: string, value = Number(token)) {
    this.token = token;
    this.value = value;
  }
}

/** Marks a number as a float, so that a whole one is written `1.0`. */
export function asFloat(value: number): number | SpelledNumber {
  return Number.isInteger(value) && Math.abs(value) < 1e21 && !Object.is(value, -0)
    ? new SpelledNumber(`${value}.0`, value)
    : value;
}

/** A member of an object or array, as a `SpelledNumber` if it is a number with a spelling to keep. */
export function exactMember(container: object, key: string | number): unknown {
  const value = Object.hasOwn(container, key) ? (container as Record<string, unknown>)[key] : undefined;
  if (typeof value !== "number") return value;
  const token = tokenOf(spellings.get(container), String(key), value);
  return token === undefined || token === String(value) ? value : new SpelledNumber(token, value);
}

/** Up to this many tokens, a search is quicker than making a map. */
const FEW_TOKENS = 12;

/** How a member that now has this value was written, if that is on record. */
export function tokenOf(spelling: Spelling | undefined, key: string, value: number): string | undefined {
  if (!spelling) return undefined;
  const { tokens, text } = spelling;
  let token: string | undefined;
  if (tokens && tokens.length <= FEW_TOKENS) {
    for (const entry of tokens) if (entry[0] === key) token = entry[1];
  } else {
    spelling.numbers ??= new Map(tokens ?? (text === undefined ? [] : flatTokens(text)));
    token = spelling.numbers.get(key);
  }
  return token !== undefined && Number(token) === value ? token : undefined;
}

function flatTokens(text: string): [string, string][] {
  return text
    .slice(1, -1)
    .split(",")
    .map((padded, index) => [String(index), padded.trim()]);
}

/** An object's keys in the order in which they were written. `Object.keys` moves `"10"` to the front. */
export function writtenKeys(object: object): readonly string[] {
  const keys = Object.keys(object);
  const written = spellings.get(object)?.keys;
  return written ? [...new Set([...written.filter((key) => Object.hasOwn(object, key)), ...keys])] : keys;
}

export function startsWithDigit(text: string, at = 0): boolean {
  const code = text.charCodeAt(at);
  return code >= 48 && code <= 57;
}

/** Like `Object.fromEntries`, but `writtenKeys` remembers the order. It is also several times as fast. */
export function orderedObject<T>(entries: readonly (readonly [string, T])[]): Record<string, T> {
  const object: Record<string, T> = {};
  let reordered = false;
  for (const entry of entries) {
    setMember(object, entry[0], entry[1]);
    reordered ||= startsWithDigit(entry[0]);
  }
  if (reordered) spellings.set(object, { keys: entries.map(([key]) => key) });
  return object;
}

/** An assignment that takes `__proto__` for a key like any other, as Python does. */
export function setMember<T>(object: Record<string, T>, key: string, value: T): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}
