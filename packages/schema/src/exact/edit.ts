import { checkDepth } from "./limits.ts";
import { merge } from "./raw.ts";
import { exactMember, orderedObject, SpelledNumber, spellings, startsWithDigit, writtenKeys } from "./spelling.ts";

/** New values for some fields of `T`. `undefined` removes a field. */
export type Changes<T> = {
  readonly [K in keyof T]?: T[K] | undefined | (number extends T[K] ? SpelledNumber : never);
};

/**
 * A copy of an object with some fields changed. Unlike a spread, it keeps the spelling of the object's own
 * numbers and the order of its keys. (A spread does keep them inside the members that it leaves alone.)
 */
export function patch<T extends object>(original: T, changes: Changes<T>): T {
  const copy = merge(original, changes) as Record<string, unknown>;
  let reordered = false;
  for (const key of Object.keys(copy)) {
    const value = copy[key];
    if (value === undefined) delete copy[key];
    if (typeof value === "number") copy[key] = exactMember(Object.hasOwn(changes, key) ? changes : original, key);
    reordered ||= startsWithDigit(key);
  }
  if (reordered) spellings.set(copy, { keys: [...writtenKeys(original), ...writtenKeys(changes)] });
  return unbox(copy) as T;
}

/** A plain object of these entries, which keeps their order and the spelling of each `SpelledNumber`. */
export function exactObject(entries: readonly (readonly [string, unknown])[]): Record<string, unknown> {
  return unbox(orderedObject(entries));
}

/** Turns the `SpelledNumber` members of a new container into numbers, in place, and records their spelling. */
export function unbox<T extends object>(container: T): T {
  const members = container as Record<string, unknown>;
  let numbers: Map<string, string> | undefined;
  for (const key of Object.keys(members)) {
    const value = members[key];
    if (!(value instanceof SpelledNumber)) continue;
    numbers ??= new Map();
    numbers.set(key, value.token);
    members[key] = value.value;
  }
  if (numbers) spellings.set(container, { keys: spellings.get(container)?.keys, numbers });
  return container;
}

/** Applies `change` to every string value, at any depth. What it leaves alone is shared, not copied. */
export function mapStrings<T>(value: T, change: (text: string) => string): T {
  return mapStringsAt(value, change, 1) as T;
}

function mapStringsAt(value: unknown, change: (text: string) => string, depth: number): unknown {
  if (typeof value === "string") return change(value);
  if (typeof value !== "object" || value === null) return value;
  checkDepth(depth);

  if (Array.isArray(value)) {
    let copy: unknown[] | undefined;
    for (let i = 0; i < value.length; i++) {
      const item = mapStringsAt(value[i], change, depth + 1);
      if (Object.is(item, value[i])) continue;
      copy ??= value.map((_, index) => exactMember(value, index));
      copy[i] = item;
    }
    return copy ? unbox(copy) : value;
  }

  let changes: [string, unknown][] | undefined;
  for (const [key, member] of Object.entries(value)) {
    const changed = mapStringsAt(member, change, depth + 1);
    if (Object.is(changed, member)) continue;
    changes ??= [];
    changes.push([key, changed]);
  }
  return changes ? patch(value, Object.fromEntries(changes)) : value;
}
