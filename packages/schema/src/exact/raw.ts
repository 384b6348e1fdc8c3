import { exactMember, orderedObject, SpelledNumber, writtenKeys } from "./spelling.ts";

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
  if (Array.isArray(value)) return value.map((_, index) => toRaw(exactMember(value, index)));
  if (!isRawObject(value)) return value;
  return orderedObject(writtenKeys(value).map((key) => [key, toRaw(exactMember(value, key))]));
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
