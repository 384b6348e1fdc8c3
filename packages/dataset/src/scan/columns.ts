import { deserialize, serialize } from "node:v8";
import { deflateSync, inflateSync } from "node:zlib";

type Numbers = Uint8Array | Uint16Array | Uint32Array | Float64Array;

/** The values at one place in every row. Its layout follows from the values, so rows can gain fields freely. */
type Column =
  | { readonly kind: "constant"; readonly value: unknown }
  | { readonly kind: "numbers"; readonly values: Numbers }
  | { readonly kind: "strings"; readonly indexes: Numbers }
  | { readonly kind: "arrays"; readonly lengths: Numbers; readonly items: Column }
  | { readonly kind: "objects"; readonly keys: readonly string[]; readonly members: readonly Column[] }
  | { readonly kind: "mixed"; readonly tags: Numbers; readonly variants: readonly (readonly [number, Column])[] }
  | { readonly kind: "others"; readonly values: readonly unknown[] };

type Members = Record<string, unknown>;

/** Rows of plain data as compressed columns. Each distinct string is stored once. */
export function encodeRows(rows: readonly unknown[]): Buffer {
  const strings = new Map<string, number>();
  const column = toColumn(rows, strings);
  return deflateSync(serialize([rows.length, [...strings.keys()], column]), { level: 1 });
}

/** Throws if the bytes are damaged. */
export function decodeRows(bytes: Uint8Array): unknown[] {
  const [count, strings, column] = deserialize(inflateSync(bytes, { chunkSize: 1 << 18 }));
  return Array.from(fromColumn(column, count, strings));
}

function toColumn(values: readonly unknown[], strings: Map<string, number>): Column {
  const groups = new Map<unknown, { tag: number; values: unknown[] }>();
  const shapeOf = shapes();
  const tags = values.map((value) => {
    const shape = shapeOf(value);
    let group = groups.get(shape);
    if (!group) {
      group = { tag: groups.size, values: [] };
      groups.set(shape, group);
    }
    group.values.push(value);
    return group.tag;
  });
  if (groups.size <= 1) return uniformColumn(values, strings);
  const variants = [...groups.values()].map(({ values }) => [values.length, uniformColumn(values, strings)] as const);
  return { kind: "mixed", tags: pack(tags), variants };
}

/** Makes a function that gives equal results for values that can share a column. */
function shapes(): (value: unknown) => unknown {
  let lastKeys: string[] = [];
  let lastShape = "[]";
  return (value) => {
    if (value == null || typeof value === "boolean") return value;
    if (typeof value !== "object") return typeof value;
    if (Array.isArray(value)) return "array";
    if (!isPlainObject(value)) return "other";
    // Neighbours nearly always have the same keys, and comparing them is far cheaper than joining them.
    const keys = Object.keys(value);
    if (keys.length !== lastKeys.length || keys.some((key, index) => key !== lastKeys[index])) {
      [lastKeys, lastShape] = [keys, JSON.stringify(keys)];
    }
    return lastShape;
  };
}

const isPlainObject = (value: unknown): value is Members => Object.getPrototypeOf(value) === Object.prototype;

function uniformColumn(values: readonly unknown[], strings: Map<string, number>): Column {
  const [first] = values;
  if (first == null || (typeof first !== "object" && values.every((value) => Object.is(value, first)))) {
    return { kind: "constant", value: first };
  }
  if (typeof first === "number") return { kind: "numbers", values: pack(values as number[]) };
  if (typeof first === "string") {
    const indexes = (values as string[]).map((text) => strings.get(text) ?? strings.set(text, strings.size).size - 1);
    return { kind: "strings", indexes: pack(indexes) };
  }
  if (Array.isArray(first)) {
    const items: unknown[] = [];
    for (const array of values as unknown[][]) for (const item of array) items.push(item);
    const lengths = pack((values as unknown[][]).map((array) => array.length));
    return { kind: "arrays", lengths, items: toColumn(items, strings) };
  }
  if (!isPlainObject(first)) return { kind: "others", values };
  const keys = Object.keys(first);
  const rows = (values as Members[]).map((object) => Object.values(object));
  const columnAt = (index: number) => rows.map((row) => row[index]);
  return { kind: "objects", keys, members: keys.map((_, index) => toColumn(columnAt(index), strings)) };
}

/** The narrowest typed array that holds these numbers exactly. */
function pack(numbers: readonly number[]): Numbers {
  let bits = 0;
  for (const number of numbers) {
    if (!Object.is(number, number >>> 0)) return new Float64Array(numbers);
    bits |= number;
  }
  return new (bits >>> 16 ? Uint32Array : bits >>> 8 ? Uint16Array : Uint8Array)(numbers);
}

function fromColumn(column: Column, count: number, strings: readonly string[]): ArrayLike<unknown> {
  if (column.kind === "numbers" || column.kind === "others") return column.values;
  const values = new Array<unknown>(count);
  if (column.kind === "constant") return values.fill(column.value);
  if (column.kind === "strings") {
    for (let row = 0; row < count; row++) values[row] = strings[column.indexes[row] as number];
  } else if (column.kind === "objects") {
    const members = column.members.map((member) => fromColumn(member, count, strings));
    objectMaker(column.keys)(values, ...members);
  } else if (column.kind === "arrays") {
    let total = 0;
    for (let row = 0; row < count; row++) total += column.lengths[row] as number;
    const items = Array.from(fromColumn(column.items, total, strings));
    for (let row = 0, start = 0; row < count; row++) {
      const end = start + (column.lengths[row] as number);
      values[row] = items.slice(start, end);
      start = end;
    }
  } else {
    const variants = column.variants.map(([size, variant]) => ({
      values: fromColumn(variant, size, strings),
      next: 0,
    }));
    for (let row = 0; row < count; row++) {
      const variant = variants[column.tags[row] as number] as (typeof variants)[number];
      values[row] = variant.values[variant.next++];
    }
  }
  return values;
}

type ObjectMaker = (objects: unknown[], ...members: ArrayLike<unknown>[]) => void;

const MAX_MAKERS = 1000;
const makers = new Map<string, ObjectMaker>();

/** An object literal is several times as fast as adding members one by one. Keys reach its source only as JSON strings. */
function objectMaker(keys: readonly string[]): ObjectMaker {
  // Unless it is computed, a `__proto__` key sets the prototype.
  const quoted = keys.map((key) => (key === "__proto__" ? '["__proto__"]' : JSON.stringify(key)));
  const literal = `{ ${quoted.map((key, index) => `${key}: members[${index}][row]`).join(", ")} }`;
  const loop = `for (let row = 0; row < objects.length; row++) objects[row] = ${literal};`;
  const maker = makers.get(literal) ?? (new Function("objects", "...members", loop) as ObjectMaker);
  if (makers.size < MAX_MAKERS) makers.set(literal, maker);
  return maker;
}
