import { exactMember, SpelledNumber, setMember, spellings, startsWithDigit, writtenKeys } from "./spelling.ts";

/**
 * A record of any generation, before validation. A number whose spelling matters is a `SpelledNumber`
 * here, so it survives any spread or move. Read numbers with `numberOf`, never with `typeof`. A list of
 * nothing but numbers may keep its spelling as a whole instead.
 */
export type RawObject = { readonly [key: string]: unknown };

export function isRawObject(value: unknown): value is RawObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof SpelledNumber);
}

/** The value of a raw number, or undefined for anything else. */
export function numberOf(value: unknown): number | undefined {
  if (value instanceof SpelledNumber) return value.value;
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

const NOTHING = {};

/** `{ ...object, ...changes }`. V8 is five times slower to add a key to an object literal that starts with a full spread. */
export function merge(object: object, changes: object): RawObject {
  return { ...NOTHING, ...object, ...changes };
}

/** The items of a raw list, each with its own spelling, for when they are to be taken apart. */
export function itemsOf(list: readonly unknown[]): readonly unknown[] {
  return spellings.get(list) ? (toRaw(list) as unknown[]) : list;
}

/** A raw object with each member replaced, in its written order. `undefined` removes a member. */
export function mapMembers(object: RawObject, change: (value: unknown, key: string) => unknown): RawObject {
  return fromKeys(writtenKeys(object), (key) => change(object[key], key));
}

/** A raw object with only the members that pass, in its written order. */
export function filterMembers(object: RawObject, passes: (value: unknown, key: string) => boolean): RawObject {
  return mapMembers(object, (value, key) => (passes(value, key) ? value : undefined));
}

export function withoutNulls(object: RawObject): RawObject {
  for (const key in object) if (object[key] == null) return mapMembers(object, (value) => value ?? undefined);
  return object;
}

/** A raw object with some members changed, in its written order. `undefined` removes a member. */
export function withMembers(object: RawObject, changes: RawObject): RawObject {
  const added = writtenKeys(changes).filter((key) => !Object.hasOwn(object, key));
  return fromKeys([...writtenKeys(object), ...added], (key) => (Object.hasOwn(changes, key) ? changes : object)[key]);
}

function fromKeys(keys: readonly string[], memberAt: (key: string) => unknown): RawObject {
  const object: Record<string, unknown> = {};
  let reordered = false;
  for (const key of keys) {
    const value = memberAt(key);
    if (value === undefined) continue;
    setMember(object, key, value);
    reordered ||= startsWithDigit(key);
  }
  if (reordered) spellings.set(object, { keys });
  return object;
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
