import { isUtf8 } from "node:buffer";
import { parseExact, parseJson } from "@episodekit/schema/exact";
import { isRecord } from "@episodekit/utils";

export type JsonObject = Readonly<Record<string, unknown>>;

/** What stands at a path of keys in a value of unknown shape. */
export function member(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => (isRecord(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined), value);
}

/** The same, if it is text and not empty. */
export function textAt(value: unknown, ...keys: string[]): string | undefined {
  const found = member(value, ...keys);
  return typeof found === "string" && found !== "" ? found : undefined;
}

/** The value of some JSON as Python writes it, or undefined if it is not that. */
export function tryParse(bytes: Buffer): unknown {
  if (!isUtf8(bytes)) return undefined;
  try {
    return parseJson(bytes.toString());
  } catch {
    return undefined;
  }
}

const LONG_INTEGER = /[:,[]\s*-?\d{16,}\s*[,\]}]/;

/** Parses a record of another tool. Spellings are kept only where an integer needs that, since keeping them is slow. */
export const parseLogJson = (text: string): unknown => (LONG_INTEGER.test(text) ? parseExact(text) : parseJson(text));
