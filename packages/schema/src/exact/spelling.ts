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
  tokens?: readonly (readonly [key: string, token: string])[] | undefined;
  /** The ones that it does spell otherwise. Few are ever asked for, so `numbersOf` finds them on demand. */
  numbers?: Map<string, string> | undefined;
  /** The keys as written, where JavaScript enumerates them otherwise. */
  keys?: readonly string[] | undefined;
}

// Shared between installed copies of this package: a third-party sink may bring its own.
const shared = globalThis as { [key: symbol]: SideTable<Spelling> | undefined };
const registry = Symbol.for("episodekit.spellings.v1");

export const spellings: SideTable<Spelling> = shared[registry] ?? createSideTable();
shared[registry] = spellings;

/** A number together with its JSON token, for carrying it from one object into another through `patch`. */
export class SpelledNumber {
  readonly token: string;

  constructor(token: string) {
    this.token = token;
  }
}

/** Marks a number as a float, so that a whole one is written `1.0`. */
export function asFloat(value: number): number | SpelledNumber {
  return Number.isInteger(value) && Math.abs(value) < 1e21 && !Object.is(value, -0)
    ? new SpelledNumber(`${value}.0`)
    : value;
}

/** A member of an object or array, as a `SpelledNumber` if it is a number with a spelling to keep. */
export function exactMember(container: object, key: string | number): unknown {
  const value = Object.hasOwn(container, key) ? (container as Record<string, unknown>)[key] : undefined;
  if (typeof value !== "number") return value;
  const token = numbersOf(container)?.get(String(key));
  return token !== undefined && Number(token) === value ? new SpelledNumber(token) : value;
}

function numbersOf(container: object): Map<string, string> | undefined {
  const spelling = spellings.get(container);
  if (!spelling || spelling.numbers) return spelling?.numbers;
  const tokens = spelling.tokens ?? (spelling.text === undefined ? [] : flatTokens(spelling.text));
  if (tokens.length > 0) spelling.numbers = new Map(tokens.filter(([, token]) => String(Number(token)) !== token));
  return spelling.numbers;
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
function setMember<T>(object: Record<string, T>, key: string, value: T): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}
