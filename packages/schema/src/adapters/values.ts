// Readers of raw values. Each gives undefined for a value that is not of its kind.
import type * as z from "zod";
import { parseRaw } from "../exact/parse.ts";
import { isRawObject, numberOf, type RawObject } from "../exact/raw.ts";
import { normalize } from "../normalize/normalize.ts";
import { DECIMAL } from "../normalize/scalars.ts";

export type Reader<T> = (value: unknown) => T | undefined;

export const text: Reader<string> = (value) => (typeof value === "string" ? value : undefined);

/** Text that names something. Older writers used "" for none. */
export const label: Reader<string> = (value) => text(value) || undefined;

export const flag: Reader<boolean> = (value) => (typeof value === "boolean" ? value : undefined);

export const object: Reader<RawObject> = (value) => (isRawObject(value) ? value : undefined);

/** A number, with its spelling. */
export const number: Reader<unknown> = (value) => (numberOf(value) === undefined ? undefined : value);

/** The value of a field that can only be a number, even if a spreadsheet has quoted it. */
export const quantity: Reader<number> = (value) =>
  typeof value === "string" && DECIMAL.test(value) ? Number(value) : numberOf(value);

export const integer: Reader<number> = (value) => (Number.isSafeInteger(quantity(value)) ? quantity(value) : undefined);

/** Such a field as it was written, for the model to coerce. */
export const numeric: Reader<unknown> = (value) => (quantity(value) === undefined ? undefined : value);

/** The value that a string of JSON holds, or the value itself if it is anything else. */
export function decoded(value: unknown): unknown {
  if (typeof value !== "string") return value;
  try {
    return parseRaw(value);
  } catch {
    return value;
  }
}

/** Reads an object that would be valid as a part of the model. */
export function fitting(schema: z.ZodType): Reader<RawObject> {
  return (value) => (isRawObject(value) && normalize(schema, value).valid ? value : undefined);
}
