import { checkDepth } from "./limits.ts";
import { SpelledNumber, spellings } from "./spelling.ts";

/**
 * A deep copy that `stringifyExact` writes as it would write the value now, whatever happens to the value later. It
 * shares strings and what this package has frozen, so it costs a small part of what writing does. Throws for a
 * circular value.
 */
export function snapshot(value: unknown, depth = 1): unknown {
  if (typeof value !== "object" || value === null || value instanceof SpelledNumber) return value;
  checkDepth(depth);
  const spelling = spellings.get(value);
  if (spelling && Object.isFrozen(value)) return value;

  let copy: object;
  if (Array.isArray(value)) copy = copyItems(value.slice(), depth);
  else if ("toJSON" in value && typeof value.toJSON === "function") return snapshot(value.toJSON(), depth + 1);
  else if (value instanceof Map) copy = copyMembers(Object.fromEntries(value), depth);
  else if (Symbol.iterator in value) copy = copyItems([...(value as Iterable<unknown>)], depth);
  else copy = copyMembers({ ...value }, depth);
  if (spelling) spellings.set(copy, spelling);
  return copy;
}

function copyItems(items: unknown[], depth: number): unknown[] {
  for (let i = 0; i < items.length; i++) if (typeof items[i] === "object") items[i] = snapshot(items[i], depth + 1);
  return items;
}

function copyMembers(members: Record<string, unknown>, depth: number): object {
  for (const key in members) if (typeof members[key] === "object") members[key] = snapshot(members[key], depth + 1);
  return members;
}
