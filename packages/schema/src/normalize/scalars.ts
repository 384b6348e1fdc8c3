// Scalars are coerced as pydantic does in its lax mode.
import { numberOf } from "../exact/raw.ts";
import { asFloat, SpelledNumber } from "../exact/spelling.ts";
import { misfit } from "./containers.ts";
import type { Normalizer } from "./normalizer.ts";

/** Text that pydantic takes for a number. */
export const DECIMAL = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;

function coercedNumber(raw: unknown): number | undefined {
  return typeof raw === "boolean" || (typeof raw === "string" && DECIMAL.test(raw)) ? Number(raw) : numberOf(raw);
}

export const toText: Normalizer = (raw, walk, depth) => (typeof raw === "string" ? raw : misfit(raw, walk, depth));

export const toInteger: Normalizer = (raw, walk, depth) => {
  const value = coercedNumber(raw);
  if (value !== undefined && !Number.isFinite(value)) return null;
  return value !== undefined && Number.isSafeInteger(value) ? value + 0 : misfit(raw, walk, depth);
};

/** An integer that may be too large for a double to hold exactly, and then keeps its spelling. */
export const toLongInteger: Normalizer = (raw, walk, depth) => {
  const value = numberOf(raw);
  return Number.isFinite(value) && !Number.isSafeInteger(value) ? raw : toInteger(raw, walk, depth);
};

export const toFloat: Normalizer = (raw, walk, depth) => {
  const value = coercedNumber(raw);
  if (value === undefined) return misfit(raw, walk, depth);
  if (!Number.isFinite(value)) return null;
  if (!walk.exact) return value;
  return raw instanceof SpelledNumber && /[.e]/i.test(raw.token) ? raw : asFloat(value);
};

export const toBoolean: Normalizer = (raw, walk, depth) => {
  if (typeof raw === "boolean") return raw;
  const word = typeof raw === "string" ? raw.toLowerCase() : String(numberOf(raw));
  if (["1", "true", "t", "yes", "y", "on"].includes(word)) return true;
  if (["0", "false", "f", "no", "n", "off"].includes(word)) return false;
  return misfit(raw, walk, depth);
};
