import type { FieldValue } from "./digest/data-fields.ts";

let collator: Intl.Collator | undefined;

/** Numbers by size and before text. Text in natural order, so that `task 2` comes before `task 10`. */
export function compareValues(a: FieldValue, b: FieldValue): number {
  if (typeof a === "number" && typeof b === "number") return a - b;
  const difference = compareNumbers(a, b);
  if (difference) return difference;
  collator ??= new Intl.Collator("en", { numeric: true });
  const isText = (value: FieldValue) => Number(asNumber(value) === undefined);
  return isText(a) - isText(b) || collator.compare(String(a), String(b));
}

/** The sign of `a - b`, exactly also for integers of 64 bits that are written as text. NaN unless both are numbers. */
export function compareNumbers(a: FieldValue, b: FieldValue): number {
  const difference = (asNumber(a) ?? Number.NaN) - (asNumber(b) ?? Number.NaN);
  const isInteger = (value: FieldValue) => typeof value === "string" && /^-?\d+$/.test(value);
  return difference === 0 && isInteger(a) && isInteger(b) ? Number(BigInt(a) - BigInt(b)) : difference;
}

/** A number, also if it is written as text, as answers and ids often are. */
export function asNumber(value: FieldValue): number | undefined {
  if (typeof value !== "string") return Number(value);
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(value) ? Number(value) : undefined;
}

/** A figure's distance from a bound, or 0 if it is only the rounding that makes 0.1 + 0.2 differ from 0.3. */
export function roughly(figure: number, bound: number): number {
  const difference = figure - bound;
  return figure === bound || (!Number.isInteger(figure) && Math.abs(difference) <= 1e-14 * Math.abs(figure))
    ? 0
    : difference;
}
