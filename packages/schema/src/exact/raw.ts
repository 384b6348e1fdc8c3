import { checkDepth } from "./limits.ts";
import { exactMember, orderedObject, SpelledNumber, spellings, writtenKeys } from "./spelling.ts";

/**
 * A record of any generation, before validation. A number whose spelling matters is a `SpelledNumber`
 * here, so it survives any spread or move. Read numbers with `numberOf`, never with `typeof`.
 */
export type RawObject = { readonly [key: string]: unknown };

export function isRawObject(value: unknown): value is RawObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof SpelledNumber);
}

/** The value of a raw number, or undefined for anything else. */
export function numberOf(value: unknown): number | undefined {
  if (value instanceof SpelledNumber) return Number(value.token);
  return typeof value === "number" ? value : undefined;
}

/** The raw form of a value whose spellings are on record. */
export function toRaw(value: unknown): unknown {
  if (Array.isArray(value)) {
    return value.map((item, index) => (typeof item === "number" ? exactMember(value, index) : toRaw(item)));
  }
  if (!isRawObject(value)) return value;
  // A spread copies an object's layout at once, and assigning to its own `__proto__` is then safe.
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) {
    const member = copy[key];
    if (typeof member === "number") copy[key] = exactMember(value, key);
    else if (typeof member === "object") copy[key] = toRaw(member);
  }
  const keys = spellings.get(value)?.keys;
  if (keys) spellings.set(copy, { keys });
  return copy;
}

/** What `JSON.parse` would make of a raw value's JSON: a copy with plain numbers, and no record of spellings. */
export function fromRaw(value: unknown, depth = 1): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (typeof value !== "object" || value === null) return value ?? null;
  if (value instanceof SpelledNumber) return Number(value.token);
  checkDepth(depth);
  if (Array.isArray(value)) return value.map((item) => fromRaw(item, depth + 1));
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) {
    const member = copy[key];
    if (member === undefined) delete copy[key];
    else if (typeof member !== "string") copy[key] = fromRaw(member, depth + 1);
  }
  return copy;
}

/** A raw object with each member replaced, in its written order. */
export function mapMembers(object: RawObject, change: (value: unknown, key: string) => unknown): RawObject {
  return orderedObject(writtenKeys(object).map((key) => [key, change(object[key], key)]));
}

/** A raw object with only the members that pass, in its written order. */
export function filterMembers(object: RawObject, passes: (value: unknown, key: string) => boolean): RawObject {
  const keys = writtenKeys(object).filter((key) => passes(object[key], key));
  return orderedObject(keys.map((key) => [key, object[key]]));
}

export function withoutNulls(object: RawObject): RawObject {
  return filterMembers(object, (value) => value != null);
}

/** A raw object with some members changed, in its written order. `undefined` removes a member. */
export function withMembers(object: RawObject, changes: RawObject): RawObject {
  const members = new Map([object, changes].flatMap((from) => writtenKeys(from).map((key) => [key, from[key]])));
  return orderedObject([...members].filter(([, value]) => value !== undefined));
}

/** The value if it is a raw object, or else an empty one: for reading a field of what may be anything. */
export function membersOf(value: unknown): RawObject {
  return isRawObject(value) ? value : {};
}

/** Whether two raw values have the same content, whatever their key order and the spelling of their numbers. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => isSame(item, b[i]));
  if (!isRawObject(a) || !isRawObject(b)) return (numberOf(a) ?? a) === (numberOf(b) ?? b);
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && isSame(a[key], b[key]));
}
