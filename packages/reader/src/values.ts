import { isUtf8 } from "node:buffer";
import { parseExact } from "@episodekit/schema";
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
  const text = bytes.toString();
  for (const parse of [JSON.parse, parseExact]) {
    try {
      return parse(text);
    } catch {
      // The slower parser also takes NaN.
    }
  }
  return undefined;
}
