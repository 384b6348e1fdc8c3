import { deserialize, serialize } from "node:v8";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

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

const FASTEST = { params: { [constants.BROTLI_PARAM_QUALITY]: 0 } };

/** Rows of plain data as compressed columns. Each distinct string is stored once. */
export function encodeRows(rows: readonly unknown[]): Buffer {
  const strings = new Map<string, number>();
  const column = toColumn(rows, strings);
  return brotliCompressSync(serialize([rows.length, [...strings.keys()], column]), FASTEST);
}

export function decodeRows(bytes: Uint8Array): unknown[] {
  const [count, strings, column] = deserialize(brotliDecompressSync(bytes, { chunkSize: 1 << 18 }));
  return Array.from(fromColumn(column, count, strings));
}

function toColumn(values: readonly unknown[], strings: Map<string, number>): Column {
  const uniform = uniformColumn(values, strings);
  if (uniform) return uniform;
  const groups = new Map<unknown, { tag: number; values: unknown[] }>();
  const tags = values.map((value) => {
    const shape = shapeOf(value);
    const group = groups.get(shape) ?? { tag: groups.size, values: [] };
    if (group.values.push(value) === 1) groups.set(shape, group);
    return group.tag;
  });
  if (groups.size === 1) return { kind: "others", values };
  const variants = [...groups.values()].map(({ values }) => [values.length, toColumn(values, strings)] as const);
  return { kind: "mixed", tags: pack(new Float64Array(tags)), variants };
}

/** Equal for values that can share a column. */
function shapeOf(value: unknown): unknown {
  if (value == null || typeof value === "boolean") return value;
  if (typeof value !== "object") return typeof value;
  if (Array.isArray(value)) return "array";
  return isPlainObject(value) ? JSON.stringify(Object.keys(value)) : "other";
}

const isPlainObject = (value: unknown): value is Members =>
  value != null && Object.getPrototypeOf(value) === Object.prototype;

/** The column of values that all have the shape of the first. Undefined if they do not. */
function uniformColumn(values: readonly unknown[], strings: Map<string, number>): Column | undefined {
  const [first] = values;
  if (Array.isArray(first)) return values.every(Array.isArray) ? arraysColumn(values, strings) : undefined;
  if (isPlainObject(first)) {
    const keys = Object.keys(first);
    const members = objectCodec(keys).split(values);
    return members && { kind: "objects", keys, members: members.map((member) => toColumn(member, strings)) };
  }
  if (first === null || typeof first !== "object") {
    let same = 1;
    while (same < values.length && Object.is(values[same], first)) same++;
    if (same >= values.length) return { kind: "constant", value: first };
  }
  if (typeof first === "number") return numbersColumn(values);
  return typeof first === "string" ? stringsColumn(values, strings) : undefined;
}

function numbersColumn(values: readonly unknown[]): Column | undefined {
  const numbers = new Float64Array(values.length);
  for (let row = 0; row < numbers.length; row++) {
    const value = values[row];
    if (typeof value !== "number") return undefined;
    numbers[row] = value;
  }
  return { kind: "numbers", values: pack(numbers) };
}

function stringsColumn(values: readonly unknown[], strings: Map<string, number>): Column | undefined {
  const indexes = new Float64Array(values.length);
  for (let row = 0; row < indexes.length; row++) {
    const text = values[row];
    if (typeof text !== "string") return undefined;
    indexes[row] = strings.get(text) ?? strings.set(text, strings.size).size - 1;
  }
  return { kind: "strings", indexes: pack(indexes) };
}

function arraysColumn(arrays: readonly (readonly unknown[])[], strings: Map<string, number>): Column {
  const items: unknown[] = [];
  const lengths = new Float64Array(arrays.length);
  for (let row = 0; row < lengths.length; row++) {
    const array = arrays[row] as readonly unknown[];
    lengths[row] = array.length;
    for (let at = 0; at < array.length; at++) items.push(array[at]);
  }
  return { kind: "arrays", lengths: pack(lengths), items: toColumn(items, strings) };
}

/** The narrowest typed array that holds these numbers exactly. */
function pack(numbers: Float64Array): Numbers {
  let bits = 0;
  for (let at = 0; at < numbers.length; at++) {
    const number = numbers[at] as number;
    if (number >>> 0 !== number || Object.is(number, -0)) return numbers;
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
    objectCodec(column.keys).fill(values, members);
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

/** Takes apart and builds the objects that have one list of keys. */
interface ObjectCodec {
  /** The values under each key. Undefined unless every value is a plain object with just these keys, in this order. */
  split(values: readonly unknown[]): unknown[][] | undefined;
  fill(objects: unknown[], members: readonly ArrayLike<unknown>[]): void;
}

const MAX_CODECS = 1000;
const codecs = new Map<string, ObjectCodec>();

/** Code that names its keys is several times as fast as a loop over them. They reach its source only as JSON strings. */
function objectCodec(keys: readonly string[]): ObjectCodec {
  const name = JSON.stringify(keys);
  const known = codecs.get(name);
  if (known) return known;
  const quoted = keys.map((key) => JSON.stringify(key));
  // Unless it is computed, a `__proto__` key sets the prototype.
  const members = quoted.map((key, index) => `${key === '"__proto__"' ? `[${key}]` : key}: members[${index}][row]`);
  const source = `return {
    split(values) {
      const members = keys.map(() => new Array(values.length));
      for (let row = 0; row < values.length; row++) {
        const object = values[row];
        if (object == null) return undefined;
        ${quoted.map((key, index) => `members[${index}][row] = object[${key}];`).join("")}
        if (Object.getPrototypeOf(object) !== Object.prototype) return undefined;
        let count = 0;
        for (const key in object) if (key !== keys[count++]) return undefined;
        if (count !== keys.length) return undefined;
      }
      return members;
    },
    fill(objects, members) {
      for (let row = 0; row < objects.length; row++) objects[row] = { ${members.join()} };
    },
  };`;
  const codec: ObjectCodec = new Function("keys", source)(keys);
  if (codecs.size < MAX_CODECS) codecs.set(name, codec);
  return codec;
}
