import * as z from "zod";
import { floatList, plainList } from "../exact/number-lists.ts";
import { isRawObject, itemsOf, numberOf } from "../exact/raw.ts";
import { SpelledNumber, type Token, writtenKeys } from "../exact/spelling.ts";
import { refinementTest, replacementTest } from "../model/fields.ts";
import { objectBuilder } from "../model/object-builder.ts";
import { task } from "../model/task.ts";
import { copyList, copyMap, copyMembers, finished, freeForm, mayMove, misfit } from "./containers.ts";
import type { Normalizer, Walk } from "./normalizer.ts";
import { toBoolean, toFloat, toInteger, toLongInteger, toText } from "./scalars.ts";

type Schema = z.core.$ZodType;

/**
 * Brings a raw value to normal form, as pydantic would: defaults in, null fields out, scalars coerced. The result is
 * plain data whose spellings are on record. Zod's own `parse` cannot do this for us, because it loses spellings and a key
 * named `__proto__`. What does not fit the schema is left as it is, for `explain` to report.
 */
export function normalize(
  schema: Schema,
  raw: unknown,
  { exact = false, checked }: Partial<Pick<Walk, "exact" | "checked">> = {},
): { value: unknown; valid: boolean } {
  const walk = { exact, checked, valid: true };
  const value = normalizerOf(schema)(raw, walk, 1);
  return { value: numberOf(value) ?? value, valid: walk.valid };
}

/** Asking zod what a schema is costs far more than the work itself, so each is asked once. */
const normalizers = new WeakMap<Schema, Normalizer>();

function normalizerOf(schema: Schema): Normalizer {
  let normalizer = normalizers.get(schema);
  if (!normalizer) {
    normalizer = withRefinements(schema, schema === task ? exactly(build(schema)) : build(schema));
    normalizers.set(schema, normalizer);
  }
  return normalizer;
}

function build(schema: Schema): Normalizer {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) return normalizerOf(schema.def.innerType);
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) {
    const inner = normalizerOf(schema.def.innerType);
    const fallback = inner(schema.def.defaultValue, { exact: true, valid: true, checked: undefined }, 1);
    return (value, walk, depth) => (value == null ? fallback : inner(value, walk, depth));
  }
  if (schema instanceof z.ZodObject) return objectNormalizer(schema.shape);
  if (schema instanceof z.ZodArray) return listNormalizer(schema.element);
  if (schema instanceof z.ZodRecord) {
    const member = memberNormalizer(schema.valueType);
    return (value, walk, depth) =>
      isRawObject(value) ? copyMap(value, walk, depth, member) : misfit(value, walk, depth);
  }
  if (schema instanceof z.ZodUnion) {
    // Our unions are all "text or a list".
    const list = normalizerOf(schema.options.at(-1) as Schema);
    return (value, walk, depth) => (typeof value === "string" ? value : list(value, walk, depth));
  }
  if (schema instanceof z.ZodNumber) {
    return schema.isInt ? toInteger : schema.meta()?.type === "integer" ? toLongInteger : toFloat;
  }
  if (schema instanceof z.ZodString) return toText;
  if (schema instanceof z.ZodBoolean) return toBoolean;
  if (schema instanceof z.ZodUnknown) return freeForm;
  throw new TypeError(`There is no normal form for a schema of type ${schema._zod.def.type}.`);
}

function withRefinements(schema: Schema, normalizer: Normalizer): Normalizer {
  const passes = refinementTest(schema);
  if (!passes) return normalizer;
  return (raw, walk, depth) => {
    const value = normalizer(raw, walk, depth);
    if (walk.valid && value != null && !passes(numberOf(value) ?? value)) walk.valid = false;
    return value;
  };
}

/** A task may be known by the hash of its data, so it always keeps its spellings. An episode's is often its trace's. */
function exactly(normalizer: Normalizer): Normalizer {
  let last: { raw: unknown; walk: Walk; normal: unknown } | undefined;
  return (raw, walk, depth) => {
    if (last?.walk === walk && last.raw === raw) return last.normal;
    const { exact } = walk;
    walk.exact = true;
    last = { raw, walk, normal: normalizer(raw, walk, depth) };
    walk.exact = exact;
    return last.normal;
  };
}

/** For an item of a list or a value in a map, where a null is a value like any other. */
function memberNormalizer(schema: Schema): Normalizer {
  const normalizer = normalizerOf(schema);
  if (schema instanceof z.ZodNullable || schema instanceof z.ZodUnknown) return normalizer;
  return (raw, walk, depth) => {
    const value = normalizer(raw, walk, depth);
    if (value == null) walk.valid = false;
    return value;
  };
}

/** Sets of fields are integers, with a bit for each. */
function objectNormalizer(shape: z.core.$ZodShape): Normalizer {
  const fields = Object.entries(shape).map(([key, schema], slot) => {
    const normalizer = normalizerOf(schema);
    const fallback = normalizer(undefined, { exact: true, valid: true, checked: undefined }, 1);
    const isNeeded = fallback !== undefined || schema._zod.optin === undefined;
    return { key, slot, bit: 1 << slot, normalizer, fallback, isNeeded, isReplaced: replacementTest(schema) };
  });
  const byKey = new Map(fields.map((field) => [field.key, field]));
  const setOf = (some: typeof fields) => some.reduce((set, { bit }) => set | bit, 0);
  const defaults = fields.map(({ fallback }) => numberOf(fallback) ?? fallback);
  const defaulted = setOf(fields.filter(({ fallback }) => fallback !== undefined));
  const required = setOf(fields.filter(({ isNeeded }) => isNeeded)) & ~defaulted;
  const retired = fields.filter(({ isReplaced }) => isReplaced);
  const spelledDefaults = fields.flatMap(({ key, bit, fallback }) =>
    fallback instanceof SpelledNumber ? [{ bit, token: [key, fallback.token] as Token }] : [],
  );
  const buildObject = objectBuilder(Object.keys(shape));

  return (object, walk, depth) => {
    if (!isRawObject(object)) return misfit(object, walk, depth);
    const slots = defaults.slice();
    let tokens: Token[] | undefined;
    let present = 0;
    let filled = defaulted;
    let hasUnknown = false;
    for (const key in object) {
      const raw = object[key];
      if (raw === undefined) continue;
      const field = byKey.get(key);
      if (field === undefined) hasUnknown = true;
      if (field === undefined || raw === null) continue;
      const value = walk.checked?.has(raw) ? raw : field.normalizer(raw, walk, depth + 1);
      filled &= ~field.bit;
      if (value === null) {
        if (field.isNeeded) walk.valid = false;
        continue;
      }
      present |= field.bit;
      slots[field.slot] = value instanceof SpelledNumber ? value.value : value;
      if (value instanceof SpelledNumber && walk.exact) {
        tokens ??= [];
        tokens.push([key, value.token]);
      }
    }
    if (required & ~present) walk.valid = false;
    for (const { bit, isReplaced } of retired) if (isReplaced?.(object)) filled &= ~bit;
    for (const { bit, token } of spelledDefaults) {
      if (walk.exact && filled & bit) tokens = tokens ? [...tokens, token] : [token];
    }

    const normal = buildObject(slots, present | filled);
    if (!hasUnknown) return finished(normal, walk, tokens);
    const unknown = writtenKeys(object).filter((key) => !byKey.has(key));
    const order = unknown.some(mayMove) ? [...Object.keys(normal), ...unknown] : undefined;
    return finished(normal, walk, copyMembers(normal, object, unknown, walk, depth, freeForm, tokens), order);
  };
}

/** Whether a list of tokens needs no change, as is nearly always so. */
const NORMAL_LISTS = new Map<Normalizer, (list: unknown[]) => boolean>([
  [toInteger, (list) => list.every((value) => Number.isSafeInteger(value) && !Object.is(value, -0))],
  [toBoolean, (list) => list.every((value) => typeof value === "boolean")],
  [toFloat, (list) => list.every((value) => Number.isFinite(value))],
]);

function listNormalizer(element: Schema): Normalizer {
  const item = memberNormalizer(element);
  const isNormal = NORMAL_LISTS.get(normalizerOf(element));
  const holdsFloats = normalizerOf(element) === toFloat;
  return (list, walk, depth) => {
    if (!Array.isArray(list)) return misfit(list, walk, depth);
    if (list.length === 0) return finished([], walk);
    if (!isNormal) return copyList(list, walk, depth, item);
    if (!isNormal(list)) return copyList(itemsOf(list), walk, depth, item);
    if (!walk.exact) return list.slice();
    return holdsFloats ? floatList(list) : plainList(list);
  };
}
