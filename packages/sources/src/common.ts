// What the built-in sources share.
import { createHash } from "node:crypto";
import type { LogPath, Source, SourceItem } from "@episodekit/reader";
import { type Fields, finite } from "@episodekit/recorder/messages";
import { exactMember, exactObject } from "@episodekit/schema/exact";
import { errorMessage, isRecord } from "@episodekit/utils";

export type Options = Readonly<Record<string, string | undefined>>;

/** The members that every built-in source has alike. A known name that ends in a dot stands for all that start so. */
export function identity(name: string, options: Options, known: readonly string[]) {
  const isKnown = (key: string) => known.some((one) => (one.endsWith(".") ? key.startsWith(one) : key === one));
  const unknown = Object.keys(options).find((key) => !isKnown(key));
  if (unknown !== undefined) {
    const choices = known.map((one) => one.replace(/\.$/, ".NAME")).join(", ") || "none";
    throw new TypeError(`${name} has no option ${unknown}. It takes ${choices}`);
  }
  return { name, apiVersion: 1, version: JSON.stringify(options) } satisfies Partial<Source>;
}

/** A row's item. What `convert` throws costs that row alone. */
export function itemOf(value: unknown, line: number, convert: (row: Fields) => SourceItem): SourceItem {
  try {
    return { ...(isRecord(value) ? convert(value) : { problem: "expected a JSON object" }), line };
  } catch (error) {
    return { problem: errorMessage(error), line };
  }
}

export async function* convertRows(file: LogPath, convert: (row: Fields) => SourceItem): AsyncGenerator<SourceItem> {
  for await (const { value, line } of file.records()) yield itemOf(value, line, convert);
}

/** An object's members that hold something, without those that have found a field of ours. */
export function others(row: Fields, taken: readonly string[]): Record<string, unknown> {
  const keys = Object.keys(row).filter((key) => !taken.includes(key) && row[key] != null);
  return exactObject(keys.map((key) => [key, exactMember(row, key)])) as Record<string, unknown>;
}

/** An object's numbers, and its booleans as 1 and 0. */
export function numbersOf(row: Fields): Record<string, number> {
  const entries = Object.entries(row).filter(([, value]) => typeof value === "boolean" || finite(value) !== undefined);
  return Object.fromEntries(entries.map(([name, value]) => [name, Number(value)]));
}

/** The epoch seconds of an ISO 8601 time. One with no zone is taken as UTC, so that every machine reads it alike. */
export function seconds(time: unknown): number | undefined {
  if (typeof time !== "string") return undefined;
  return finite(Date.parse(/(Z|[+-]\d\d:?\d\d)$/.test(time) ? time : `${time}Z`) / 1000);
}

export const digest = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 32);
