// Hugging Face `datasets` infers a JSON Lines file's columns from its first 10 MiB, and fails on a later row that has
// another shape. This file follows that inference, so that the rows that it must see can be put first.
import { patch, stringifyExact } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
import { isRecord } from "@episodekit/utils";
import { type Span, Spool } from "./spool.ts";

const INFERRED_BYTES = 10 * 2 ** 20;

/**
 * The type that `datasets` gives to the values at one place. `json` is for objects with different keys, or values
 * of different types, and takes anything. `json-text` is text that also parses as JSON, such as `391`, and
 * `ambiguous` is a `json` place that has such text, which `datasets` would load as a number.
 */
type Shape = Scalar | readonly [item: Shape] | Fields;
type Scalar = "null" | "string" | "json-text" | "number" | "boolean" | "json" | "ambiguous";
interface Fields {
  readonly [key: string]: Shape;
}

/** A row of training data. */
export interface Line {
  readonly text: string;
  readonly columns: Fields;
}

export const toLine = (row: object): Line => ({ text: stringifyExact(row), columns: shapeOf(row) as Fields });

/** The lines in their order, but for those with a new shape, which come first if `datasets` would miss one. */
export async function* inLoadableOrder(lines: AsyncIterable<Line>): AsyncGenerator<string> {
  const spool = new Spool();
  try {
    const spans: Span[] = [];
    const novel: Span[] = [];
    const columns = new Map<string, Shape>();
    for await (const line of lines) {
      const span = spool.put(line.text);
      spans.push(span);
      if (widen(columns, line.columns)) novel.push(span);
    }
    const first = new Set((novel.at(-1)?.offset ?? 0) + spans.length >= INFERRED_BYTES ? novel : []);
    const ambiguous = [...columns].filter(([, shape]) => hasAmbiguousContent(shape)).map(([name]) => name);
    for (const [index, span] of [...first, ...spans.filter((span) => !first.has(span))].entries()) {
      yield index === 0 && ambiguous.length > 0 ? withUnevenMessages(spool.get(span), ambiguous) : spool.get(span);
    }
  } finally {
    spool.close();
  }
}

/** Adds a row's columns to those seen so far, and says whether that changed any. */
function widen(seen: Map<string, Shape>, row: Fields): boolean {
  const changed = Object.entries(row).filter(([name, shape]) => {
    const before = seen.get(name) ?? "null";
    return seen.set(name, merge(before, shape)).get(name) !== before;
  });
  return changed.length > 0;
}

function shapeOf(value: unknown): Shape {
  if (Array.isArray(value)) return [value.map(shapeOf).reduce(merge, "null")];
  if (isRecord(value)) {
    const members = Object.entries(value).filter(([, member]) => member !== undefined);
    return members.length > 0 ? Object.fromEntries(members.map(([key, member]) => [key, shapeOf(member)])) : "json";
  }
  if (typeof value === "string")
    return /^\s*([-\d"[{]|true|false|null|NaN|Infinity)/.test(value) ? "json-text" : "string";
  if (typeof value === "number") return Number.isInteger(value) ? "number" : "json";
  return value === null ? "null" : "boolean";
}

const isList = (shape: Shape): shape is readonly [Shape] => Array.isArray(shape);

/** The shape that holds both. It is `a` itself if `b` adds nothing. */
function merge(a: Shape, b: Shape): Shape {
  if (a === b || b === "null") return a;
  if (a === "null") return b;
  if (typeof a === "string" || typeof b === "string") {
    const either = (...scalars: Shape[]) => scalars.includes(a) || scalars.includes(b);
    if (either("json-text") && either("string")) return "json-text";
    return either("json-text", "ambiguous") ? "ambiguous" : "json";
  }
  if (isList(a) || isList(b)) {
    if (!isList(a) || !isList(b)) return "json";
    const item = merge(a[0], b[0]);
    return item === a[0] ? a : [item];
  }
  const keys = Object.keys(a);
  if (keys.length !== Object.keys(b).length || !keys.every((key) => Object.hasOwn(b, key))) return "json";
  const fields = keys.map((key) => [key, merge(a[key] as Shape, b[key] as Shape)] as const);
  return fields.every(([key, shape]) => shape === a[key]) ? a : Object.fromEntries(fields);
}

const hasAmbiguousContent = (column: Shape) => isList(column) && Object(column[0]).content === "ambiguous";

/** One null field on one message makes `datasets` keep each message of that column whole, so that text stays text. */
function withUnevenMessages(line: string, columns: readonly string[]): string {
  const row = parseExact(line) as Record<string, readonly object[]>;
  const uneven = (messages: readonly object[] = []) => messages.with(-1, { ...messages.at(-1), name: null });
  return stringifyExact(patch(row, Object.fromEntries(columns.map((name) => [name, uneven(row[name])]))));
}
