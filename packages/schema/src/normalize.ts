import * as z from "zod";
import { isRawObject, mapMembers, numberOf, type RawObject } from "./exact/raw.ts";
import { asFloat, orderedObject, SpelledNumber, writtenKeys } from "./exact/spelling.ts";

/**
 * Brings a raw value to normal form, as pydantic would: defaults in, null fields out, scalars coerced.
 * Zod's own `parse` cannot do this for us, because it loses spellings and a key named `__proto__`.
 * What does not fit the schema is left as it is, for validation to report.
 */
export function normalize(schema: z.core.$ZodType, value: unknown): unknown {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) {
    return value == null ? value : normalize(schema.def.innerType, value);
  }
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) {
    return normalize(schema.def.innerType, value ?? schema.def.defaultValue);
  }
  if (schema instanceof z.ZodObject) return isRawObject(value) ? normalizeObject(schema.shape, value) : value;
  if (schema instanceof z.ZodArray) {
    return Array.isArray(value) ? value.map((item) => normalize(schema.element, item)) : value;
  }
  if (schema instanceof z.ZodRecord) {
    return isRawObject(value) ? mapMembers(value, (member) => normalize(schema.valueType, member)) : value;
  }
  // Our unions are all "text or a list", and each option leaves the other's value alone.
  if (schema instanceof z.ZodUnion) return schema.options.reduce((item, option) => normalize(option, item), value);
  if (schema instanceof z.ZodNumber) return toNumber(value, schema.isInt || schema.meta()?.type === "integer");
  if (schema instanceof z.ZodBoolean) return toBoolean(value);
  return value;
}

function normalizeObject(shape: z.core.$ZodShape, object: RawObject): RawObject {
  const entries: [string, unknown][] = [];
  for (const [key, field] of Object.entries(shape)) {
    const value = normalize(field, object[key]);
    if (value != null) entries.push([key, value]);
  }
  for (const key of writtenKeys(object)) {
    if (!Object.hasOwn(shape, key)) entries.push([key, object[key]]);
  }
  return orderedObject(entries);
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
  const word = typeof raw === "string" ? raw.toLowerCase() : String(numberOf(raw));
  if (["1", "true", "t", "yes", "y", "on"].includes(word)) return true;
  if (["0", "false", "f", "no", "n", "off"].includes(word)) return false;
  return raw;
}
