import { checkDepth } from "./limits.ts";
import { SpelledNumber, spellings } from "./spelling.ts";

/** Copying an object or a list takes about as long as copying this many numbers. */
const CONTAINER_COST = 20;

/** How much may still be copied, counted in numbers. `snapshot` subtracts from it, and may leave it negative. */
export interface CopyBudget {
  left: number;
}

/**
 * A deep copy that `stringifyExact` writes as it would write the value now, whatever happens to the value later. It
 * shares strings and what this package has frozen, so it costs a small part of what writing does. Throws for a
 * circular value.
 */
export function snapshot(value: unknown, budget: CopyBudget, depth = 1): unknown {
  if (typeof value !== "object" || value === null || value instanceof SpelledNumber) return value;
  checkDepth(depth);
  const spelling = spellings.get(value);
  if (spelling && Object.isFrozen(value)) return value;

  budget.left -= CONTAINER_COST;
  let copy: object;
  if (Array.isArray(value)) copy = copyItems(value.slice(), budget, depth);
  else if ("toJSON" in value && typeof value.toJSON === "function") return snapshot(value.toJSON(), budget, depth + 1);
  else if (value instanceof Map) copy = copyMembers(Object.fromEntries(value), budget, depth);
  else if (Symbol.iterator in value) copy = copyItems([...(value as Iterable<unknown>)], budget, depth);
  else copy = copyMembers({ ...value }, budget, depth);
  if (spelling) spellings.set(copy, spelling);
  return copy;
}

function copyItems(items: unknown[], budget: CopyBudget, depth: number): unknown[] {
  budget.left -= items.length;
  for (let i = 0; i < items.length; i++)
    if (typeof items[i] === "object") items[i] = snapshot(items[i], budget, depth + 1);
  return items;
}

function copyMembers(members: Record<string, unknown>, budget: CopyBudget, depth: number): object {
  for (const key in members)
    if (typeof members[key] === "object") members[key] = snapshot(members[key], budget, depth + 1);
  return members;
}
