import * as z from "zod";
import { checkDepth } from "./exact/limits.ts";
import { floatList } from "./exact/number-lists.ts";
import { isRawObject, numberOf, type RawObject } from "./exact/raw.ts";
import { asFloat, SpelledNumber, setMember, spellings, type Token, writtenKeys } from "./exact/spelling.ts";
import { replacementTest } from "./model/fields.ts";

/**
 * Brings a raw object to normal form, as pydantic would: defaults in, null fields out, scalars coerced. The result is
 * plain data whose spellings are on record, and it may share parts with the raw value. Zod's own `parse` cannot do
 * this for us, because it loses spellings and a key named `__proto__`. What does not fit the schema is left as it is,
 * for validation to report.
 *
 * @param exact - Freezes the result, and keeps the spelling of per-token lists too.
 */
export function normalize(schema: z.core.$ZodType, value: unknown, exact = false): unknown {
  const normal = normalizerOf(schema)(value, exact, 1);
  return normal instanceof SpelledNumber ? normal.value : normal;
}

/** A number with a spelling is returned as a `SpelledNumber`, for its container to put on record. */
type Normalizer = (value: unknown, exact: boolean, depth: number) => unknown;

/** Asking zod what a schema is costs far more than the work itself, so each is asked once. */
const normalizers = new WeakMap<z.core.$ZodType, Normalizer>();

function normalizerOf(schema: z.core.$ZodType): Normalizer {
  let normalizer = normalizers.get(schema);
  if (!normalizer) {
    normalizer = build(schema);
    normalizers.set(schema, normalizer);
  }
  return normalizer;
}

function build(schema: z.core.$ZodType): Normalizer {
  // Every normalizer passes a null through.
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) return normalizerOf(schema.def.innerType);
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) {
    const inner = normalizerOf(schema.def.innerType);
    const { defaultValue } = schema.def;
    const fallback = inner(defaultValue, true, 1);
    return (value, exact, depth) => (value == null ? fallback : inner(value, exact, depth));
  }
  if (schema instanceof z.ZodObject) return objectNormalizer(schema.shape);
  if (schema instanceof z.ZodArray) return listNormalizer(schema.element);
  if (schema instanceof z.ZodRecord) {
    const member = normalizerOf(schema.valueType);
    return (value, exact, depth) => (isRawObject(value) ? mapOf : freeForm)(value as RawObject, exact, depth, member);
  }
  // Our unions are all "text or a list", and a list's normalizer leaves text alone.
  if (schema instanceof z.ZodUnion) return normalizerOf(schema.options.at(-1) as z.core.$ZodType);
  if (schema instanceof z.ZodNumber) return schema.isInt || schema.meta()?.type === "integer" ? toInteger : toFloat;
  return schema instanceof z.ZodBoolean ? toBoolean : freeForm;
}

function objectNormalizer(shape: z.core.$ZodShape): Normalizer {
  const fields = Object.entries(shape).map(([key, field]) => {
    const normalizer = normalizerOf(field);
    return { key, normalizer, fallback: normalizer(undefined, true, 1), isReplaced: replacementTest(field) };
  });
  const places = new Map(fields.map(({ key }, place) => [key, place]));

  return (object, exact, depth) => {
    if (!isRawObject(object)) return freeForm(object, exact, depth);
    // Most declared fields are absent, so going through the object's own keys is quicker than asking for each field.
    const given = new Array<unknown>(fields.length);
    let hasUnknown = false;
    for (const key in object) {
      const place = places.get(key);
      if (place === undefined) hasUnknown = true;
      else given[place] = object[key];
    }

    const normal: Record<string, unknown> = {};
    let tokens: Token[] | undefined;
    for (let place = 0; place < fields.length; place++) {
      const { key, normalizer, fallback, isReplaced } = fields[place] as (typeof fields)[number];
      const raw = given[place];
      const value = raw != null ? normalizer(raw, exact, depth + 1) : isReplaced?.(object) ? undefined : fallback;
      if (value instanceof SpelledNumber) {
        tokens ??= [];
        tokens.push([key, value.token]);
        normal[key] = value.value;
      } else if (value != null) {
        normal[key] = value;
      }
    }
    if (!hasUnknown) return finished(normal, exact, tokens);
    const unknown = writtenKeys(object).filter((key) => !places.has(key));
    const order = mayBeReordered(object) ? [...Object.keys(normal), ...unknown] : undefined;
    return finished(normal, exact, copyMembers(normal, object, unknown, exact, depth, freeForm, tokens), order);
  };
}

/** JavaScript enumerates keys that are whole numbers first, so an object with none there is in the order of its text. */
function mayBeReordered(object: object): boolean {
  for (const key in object) return key.charCodeAt(0) <= 57;
  return false;
}

function mapOf(object: RawObject, exact: boolean, depth: number, member: Normalizer): object {
  checkDepth(depth);
  const normal: Record<string, unknown> = {};
  const keys = writtenKeys(object);
  const tokens = copyMembers(normal, object, keys, exact, depth, member);
  return finished(normal, exact, tokens, mayBeReordered(object) ? keys : undefined);
}

/** Adds the normal form of these members to `normal`, and returns `known` with the tokens of their numbers. */
function copyMembers(
  normal: Record<string, unknown>,
  object: RawObject,
  keys: readonly string[],
  exact: boolean,
  depth: number,
  member: Normalizer,
  known?: Token[],
): Token[] | undefined {
  let tokens = known;
  for (const key of keys) {
    const value = member(object[key], exact, depth + 1);
    if (value instanceof SpelledNumber) {
      tokens ??= [];
      tokens.push([key, value.token]);
      setMember(normal, key, value.value);
    } else if (value !== undefined) {
      setMember(normal, key, value);
    }
  }
  return tokens;
}

/** Token lists are most of a training episode, and nearly always need no change, so those are checked and kept. */
function listNormalizer(element: z.core.$ZodType): Normalizer {
  const item = normalizerOf(element);
  const isNormal = new Map<Normalizer, (list: unknown[]) => boolean>([
    [toInteger, (list) => list.every((value) => Number.isSafeInteger(value) && !Object.is(value, -0))],
    [toBoolean, (list) => list.every((value) => typeof value === "boolean")],
    [toFloat, (list) => list.every((value) => value === null || Number.isFinite(value))],
  ]).get(item);
  return (list, exact, depth) => {
    if (!Array.isArray(list)) return freeForm(list, exact, depth);
    if (list.length === 0 || !isNormal?.(list)) return listOf(list, exact, depth, item);
    return exact && item === toFloat ? floatList(list) : finished(list.slice(), exact);
  };
}

function listOf(list: readonly unknown[], exact: boolean, depth: number, item: Normalizer): unknown[] {
  checkDepth(depth);
  const normal: unknown[] = [];
  let tokens: Token[] | undefined;
  for (let index = 0; index < list.length; index++) {
    const value = item(list[index], exact, depth + 1);
    if (value instanceof SpelledNumber) {
      tokens ??= [];
      tokens.push([String(index), value.token]);
    }
    normal.push(value instanceof SpelledNumber ? value.value : (value ?? null));
  }
  return finished(normal, exact, tokens);
}

/** A value that the schema says nothing about. */
function freeForm(value: unknown, exact: boolean, depth: number): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (typeof value !== "object" || value === null || value instanceof SpelledNumber) return value;
  if (!Array.isArray(value)) return mapOf(value as RawObject, exact, depth, freeForm);
  // A flat list stays tied to its text.
  return spellings.get(value)?.text === undefined ? listOf(value, exact, depth, freeForm) : Object.freeze(value);
}

function finished<T extends object>(container: T, freeze: boolean, tokens?: Token[], keys?: readonly string[]): T {
  if (tokens || keys) spellings.set(container, { text: undefined, tokens, numbers: undefined, keys });
  return freeze ? Object.freeze(container) : container;
}

/** Text that pydantic takes for a number. */
export const DECIMAL = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;

function coercedNumber(raw: unknown): number | undefined {
  return typeof raw === "boolean" || (typeof raw === "string" && DECIMAL.test(raw)) ? Number(raw) : numberOf(raw);
}

const toInteger: Normalizer = (raw, exact, depth) => {
  const value = coercedNumber(raw);
  if (value !== undefined && !Number.isFinite(value)) return null;
  return value !== undefined && Number.isSafeInteger(value) ? value + 0 : freeForm(raw, exact, depth);
};

const toFloat: Normalizer = (raw, exact, depth) => {
  const value = coercedNumber(raw);
  if (value === undefined) return freeForm(raw, exact, depth);
  if (!Number.isFinite(value)) return null;
  return raw instanceof SpelledNumber && /[.e]/i.test(raw.token) ? raw : asFloat(value);
};

const toBoolean: Normalizer = (raw, exact, depth) => {
  if (typeof raw === "boolean") return raw;
  const word = typeof raw === "string" ? raw.toLowerCase() : String(numberOf(raw));
  if (["1", "true", "t", "yes", "y", "on"].includes(word)) return true;
  if (["0", "false", "f", "no", "n", "off"].includes(word)) return false;
  return freeForm(raw, exact, depth);
};
