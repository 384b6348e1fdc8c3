// Follows how Hugging Face `datasets` infers the columns of a JSON Lines file.
import { exactObject } from "@episodekit/schema/exact";
import { isRecord, mapList } from "@episodekit/utils";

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

/** The shapes of a file's columns, as its rows are added. */
export class ColumnShapes {
  readonly #columns = new Map<string, Shape>();
  readonly #rowShapes = new Set<string>();

  /** Takes a row's shape as JSON, and says whether that changed any column. */
  add(rowShape: string): boolean {
    if (this.#rowShapes.has(rowShape)) return false;
    this.#rowShapes.add(rowShape);
    const changed = Object.entries<Shape>(JSON.parse(rowShape)).filter(([name, shape]) => {
      const before = this.#columns.get(name) ?? "null";
      return this.#columns.set(name, merge(before, shape)).get(name) !== before;
    });
    return changed.length > 0;
  }

  has(name: string): boolean {
    return this.#columns.has(name);
  }

  /** Whether a column holds messages with text that `datasets` would load as a number. */
  hasAmbiguousContent(name: string): boolean {
    const column = this.#columns.get(name) ?? "null";
    return isList(column) && Object(column[0]).content === "ambiguous";
  }
}

export function shapeOf(value: unknown): Shape {
  if (Array.isArray(value)) return [value.reduce<Shape>((shape, item) => merge(shape, shapeOf(item)), "null")];
  if (isRecord(value)) {
    const members: [string, Shape][] = [];
    for (const key in value) if (value[key] !== undefined) members.push([key, shapeOf(value[key])]);
    return members.length > 0 ? (exactObject(members) as Fields) : "json";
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
  const fields = mapList(keys, (key) => [key, merge(a[key] as Shape, b[key] as Shape)] as const);
  return fields.every(([key, shape]) => shape === a[key]) ? a : Object.fromEntries(fields);
}
