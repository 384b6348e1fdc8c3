import { mapList } from "@episodekit/utils";
import type { RawRecord } from "../records.ts";

/** One record: its file's name in the run, offset, length and line, whether it is plain, its `before` and any `taskIndex`. */
export type Span = readonly [string, number, number, number, 0 | 1, number, number?];

/** An episode's id, the records that it was written as, and those that later added to it. */
export type Location = readonly [id: string, parts: readonly Span[], updates: readonly Span[]];

function spanOf({ file, offset, bytes, line, plain, before, taskIndex }: RawRecord): Span {
  const span = [file.name, offset, bytes.length, line, plain ? 1 : 0, before ?? 0] as const;
  return taskIndex === undefined ? span : [...span, taskIndex];
}

export function locate(id: string, parts: readonly RawRecord[], updates: readonly RawRecord[]): Location {
  return [id, mapList(parts, spanOf), mapList(updates, spanOf)];
}

/** Checks the shape, since a location may have been to a browser and back. */
export function parseLocation(text: string): Location {
  const isCount = (value: unknown) => Number.isSafeInteger(value) && (value as number) >= 0;
  const isSpan = (span: unknown) =>
    Array.isArray(span) && [6, 7].includes(span.length) && typeof span[0] === "string" && span.slice(1).every(isCount);
  try {
    const [id, parts, updates] = JSON.parse(text);
    if (typeof id === "string" && parts.length > 0 && parts.every(isSpan) && updates.every(isSpan)) {
      return [id, parts, updates];
    }
  } catch {
    // Whatever is wrong with it, the answer is the same.
  }
  throw new TypeError("Not a location: pass the `location` of an item that `readRun` gave.");
}
