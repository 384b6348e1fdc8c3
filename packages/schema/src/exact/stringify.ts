import { checkDepth } from "./limits.ts";
import { asciiString, byCodePoint, pythonNumber } from "./python.ts";
import { SpelledNumber, type Spelling, spellings, tokenOf, writtenKeys } from "./spelling.ts";

interface Style {
  /** Whether text that was read may be written again as it is. */
  copies: boolean;
  comma: string;
  /** A key as it starts an object's first member, and as it starts a later one. */
  key(key: string): readonly [first: string, later: string];
  string(text: string): string;
  number(token: string): string;
  keys(object: object): readonly string[];
}

const MAX_KNOWN_KEYS = 4096;
const MAX_KNOWN_KEY_LENGTH = 100;

const AS_WRITTEN: Style = {
  copies: true,
  comma: ",",
  key: keyWriter(JSON.stringify, ",", ":"),
  string: JSON.stringify,
  number: (token) => token,
  keys: writtenKeys,
};

const PYTHON_COMPACT: Style = { ...AS_WRITTEN, copies: false, number: pythonNumber };

const PYTHON_SORTED: Style = {
  ...PYTHON_COMPACT,
  comma: ", ",
  key: keyWriter(asciiString, ", ", ": "),
  string: asciiString,
  keys: (object) => sortedKeys(Object.keys(object)),
};

/** Most objects have a few keys, which `sort` takes longer to set up for than this takes to order. */
function sortedKeys(keys: string[]): string[] {
  if (keys.length > 16) return keys.sort(byCodePoint);
  for (let end = 1; end < keys.length; end++) {
    const key = keys[end] as string;
    let at = end;
    for (; at > 0 && byCodePoint(keys[at - 1] as string, key) > 0; at--) keys[at] = keys[at - 1] as string;
    keys[at] = key;
  }
  return keys;
}

export interface StringifyOptions {
  /** Spell floats and escapes as Python's compact `json.dumps` does, for when the byte count must be its own. */
  readonly python?: boolean;
}

/**
 * Strict JSON on one line, in which whatever was read by this package keeps its spelling. A non-finite
 * number becomes null; a bigint, a `Map` and a `Set` are written out. Throws for a circular value.
 */
export function stringifyExact(value: unknown, options?: StringifyOptions): string {
  return write(value, options?.python ? PYTHON_COMPACT : AS_WRITTEN, 1) ?? "null";
}

/** Python's `json.dumps(value, sort_keys=True)`: the same text for the same content. */
export function stringifyCanonical(value: unknown): string {
  return write(value, PYTHON_SORTED, 1) ?? "null";
}

function write(value: unknown, style: Style, depth: number): string | undefined {
  switch (typeof value) {
    case "string":
      return style.string(value);
    case "number":
      if (!Number.isFinite(value)) return "null";
      return style.number(Object.is(value, -0) ? "-0.0" : String(value));
    case "boolean":
    case "bigint":
      return String(value);
    case "object":
      return value === null ? "null" : writeObject(value, style, depth);
    default:
      return undefined;
  }
}

function writeObject(value: object, style: Style, depth: number): string | undefined {
  if (value instanceof SpelledNumber) return style.number(value.token);
  checkDepth(depth);
  const spelling = spellings.get(value);
  if (style.copies && spelling?.text !== undefined) return spelling.text;
  const members = value as Record<string | number, unknown>;

  let text = "";
  if (Array.isArray(value)) {
    if (value.length === 0) return "[]";
    // Token ids, masks and logprobs are most of a training episode that its caller built.
    if (style.copies && !spelling && value.every(isPlainScalar)) return JSON.stringify(value);
    for (let i = 0; i < value.length; i++) {
      const item = writeMember(value[i], i, spelling, style, depth) ?? "null";
      text += i === 0 ? item : style.comma + item;
    }
    return `[${text}]`;
  }

  if (typeof members.toJSON === "function") return write(members.toJSON(), style, depth + 1);
  if (Object.getPrototypeOf(value) !== Object.prototype && Symbol.iterator in value) {
    return write(
      value instanceof Map ? Object.fromEntries(value) : [...(value as Iterable<unknown>)],
      style,
      depth + 1,
    );
  }

  for (const key of style.keys(value)) {
    const member = writeMember(members[key], key, spelling, style, depth);
    if (member !== undefined) text += style.key(key)[text === "" ? 0 : 1] + member;
  }
  return `{${text}}`;
}

/** Most records have the keys of the last one, so short keys are written once and then looked up. */
function keyWriter(quote: Style["string"], comma: string, colon: string): Style["key"] {
  const known = new Map<string, [string, string]>();
  return (key) => {
    let written = known.get(key);
    if (written) return written;
    // Unlike `+`, `join` makes a string that is quick to copy.
    written = [[quote(key), colon].join(""), [comma, quote(key), colon].join("")];
    if (known.size >= MAX_KNOWN_KEYS) known.clear();
    if (key.length <= MAX_KNOWN_KEY_LENGTH) known.set(key, written);
    return written;
  };
}

function writeMember(
  value: unknown,
  key: string | number,
  spelling: Spelling | undefined,
  style: Style,
  depth: number,
) {
  const token = spelling && typeof value === "number" ? tokenOf(spelling, String(key), value) : undefined;
  return token === undefined ? write(value, style, depth + 1) : style.number(token);
}

/** A number or boolean that `JSON.stringify` writes as we do. */
function isPlainScalar(value: unknown): boolean {
  return typeof value === "boolean" || (typeof value === "number" && !Object.is(value, -0));
}
