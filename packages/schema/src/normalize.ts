import * as z from "zod";
import { isRawObject, mapMembers, numberOf } from "./exact/raw.ts";
import { asFloat, orderedObject, SpelledNumber, writtenKeys } from "./exact/spelling.ts";
import { replacementTest } from "./model/fields.ts";

/**
 * Brings a raw value to normal form, as pydantic would: defaults in, null fields out, scalars coerced.
 * Zod's own `parse` cannot do this for us, because it loses spellings and a key named `__proto__`.
 * What does not fit the schema is left as it is, for validation to report.
 */
export function normalize(schema: z.core.$ZodType, value: unknown): unknown {
  return normalizerOf(schema)(value);
}

type Normalizer = (value: unknown) => unknown;

/** Asking zod what a schema is costs far more than the work itself, so each is asked once. */
const normalizers = new WeakMap<z.core.$ZodType, Normalizer>();

function normalizerOf(schema: z.core.$ZodType): Normalizer {
  const normalizer = normalizers.get(schema) ?? build(schema);
  normalizers.set(schema, normalizer);
  return normalizer;
}

function build(schema: z.core.$ZodType): Normalizer {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) {
    const inner = normalizerOf(schema.def.innerType);
    return (value) => (value == null ? value : inner(value));
  }
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) {
    const { def } = schema;
    const inner = normalizerOf(def.innerType);
    return (value) => inner(value ?? def.defaultValue);
  }
  if (schema instanceof z.ZodObject) return buildObject(schema.shape);
  if (schema instanceof z.ZodArray) {
    const item = normalizerOf(schema.element);
    return (value) => (Array.isArray(value) ? value.map(item) : value);
  }
  if (schema instanceof z.ZodRecord) {
    const member = normalizerOf(schema.valueType);
    return (value) => (isRawObject(value) ? mapMembers(value, member) : value);
  }
  if (schema instanceof z.ZodUnion) {
    // Our unions are all "text or a list", and each option leaves the other's value alone.
    const options = schema.options.map(normalizerOf);
    return (value) => options.reduce((item, option) => option(item), value);
  }
  if (schema instanceof z.ZodNumber) {
    const integer = schema.isInt || schema.meta()?.type === "integer";
    return (value) => toNumber(value, integer);
  }
  return schema instanceof z.ZodBoolean ? toBoolean : (value) => value;
}

function buildObject(shape: z.core.$ZodShape): Normalizer {
  const fields = Object.entries(shape).map(([key, field]) => ({
    key,
    normalizer: normalizerOf(field),
    isReplaced: replacementTest(field),
  }));
  const declared = new Set(Object.keys(shape));
  return (object) => {
    if (!isRawObject(object)) return object;
    const normal: Record<string, unknown> = {};
    for (const { key, normalizer, isReplaced } of fields) {
      const given = object[key];
      const value = given == null && isReplaced?.(object) ? undefined : normalizer(given);
      if (value != null) normal[key] = value;
    }
    const unknown = writtenKeys(object).filter((key) => !declared.has(key));
    if (unknown.length === 0) return normal;
    return orderedObject([...Object.entries(normal), ...unknown.map((key) => [key, object[key]] as const)]);
  };
}

/** Text that pydantic takes for a number. */
export const DECIMAL = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;

function toNumber(raw: unknown, integer: boolean): unknown {
  const coerces = typeof raw === "boolean" || (typeof raw === "string" && DECIMAL.test(raw));
  const value = coerces ? Number(raw) : numberOf(raw);
  if (value === undefined) return raw;
  if (!Number.isFinite(value)) return null;
  if (integer) return Number.isSafeInteger(value) ? value + 0 : raw;
  return raw instanceof SpelledNumber && /[.e]/i.test(raw.token) ? raw : asFloat(value);
}

function toBoolean(raw: unknown): unknown {
  if (typeof raw === "boolean") return raw;
  const word = typeof raw === "string" ? raw.toLowerCase() : String(numberOf(raw));
  if (["1", "true", "t", "yes", "y", "on"].includes(word)) return true;
  if (["0", "false", "f", "no", "n", "off"].includes(word)) return false;
  return raw;
}
