import { checkDepth } from "../exact/limits.ts";
import type { RawObject } from "../exact/raw.ts";
import { SpelledNumber, setMember, spellings, startsWithDigit, type Token, writtenKeys } from "../exact/spelling.ts";
import type { Normalizer, Walk } from "./normalizer.ts";

/** Copies a value that the schema says nothing about. */
export function freeForm(value: unknown, walk: Walk, depth: number): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (typeof value !== "object" || value === null || value instanceof SpelledNumber) return value;
  if (!Array.isArray(value)) return copyMap(value as RawObject, walk, depth, freeForm);
  // A flat list stays tied to its text.
  return spellings.get(value)?.text === undefined ? copyList(value, walk, depth, freeForm) : Object.freeze(value);
}

/** Copies a value that does not fit its schema, so that validation can say what it is. */
export function misfit(value: unknown, walk: Walk, depth: number): unknown {
  if (value != null) walk.valid = false;
  return freeForm(value, walk, depth);
}

export function copyList(list: readonly unknown[], walk: Walk, depth: number, item: Normalizer): unknown[] {
  checkDepth(depth);
  const normal: unknown[] = [];
  let tokens: Token[] | undefined;
  for (let index = 0; index < list.length; index++) {
    const value = item(list[index], walk, depth + 1);
    if (value instanceof SpelledNumber) {
      tokens ??= [];
      tokens.push([String(index), value.token]);
    }
    normal.push(value instanceof SpelledNumber ? value.value : (value ?? null));
  }
  return finished(normal, walk, tokens);
}

export function copyMap(object: RawObject, walk: Walk, depth: number, member: Normalizer): object {
  checkDepth(depth);
  const normal: Record<string, unknown> = {};
  const keys = writtenKeys(object);
  const tokens = copyMembers(normal, object, keys, walk, depth, member);
  return finished(normal, walk, tokens, keys.some(mayMove) ? keys : undefined);
}

/** Whether JavaScript may enumerate this key ahead of those before it, as it does `"10"`. */
export const mayMove = (key: string): boolean => startsWithDigit(key);

/** Adds the normal form of these members to `normal`, and returns `known` with the tokens of their numbers. */
export function copyMembers(
  normal: Record<string, unknown>,
  object: RawObject,
  keys: readonly string[],
  walk: Walk,
  depth: number,
  member: Normalizer,
  known?: Token[],
): Token[] | undefined {
  let tokens = known;
  for (const key of keys) {
    const raw = object[key];
    if (raw === undefined) continue;
    const value = member(raw, walk, depth + 1);
    if (value instanceof SpelledNumber && walk.exact) {
      tokens ??= [];
      tokens.push([key, value.token]);
    }
    setMember(normal, key, value instanceof SpelledNumber ? value.value : value);
  }
  return tokens;
}

/** Puts a new container's spelling on record. The order of keys is always kept, since rewards are summed in it. */
export function finished<T extends object>(container: T, walk: Walk, tokens?: Token[], keys?: readonly string[]): T {
  if (tokens || keys) spellings.set(container, { text: undefined, tokens, numbers: undefined, keys });
  return walk.exact ? Object.freeze(container) : container;
}
