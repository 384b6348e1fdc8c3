import { isRawObject, mapMembers, membersOf, type RawObject } from "../../exact/raw.ts";
import type { Adapter } from "../adapter.ts";
import { decoded } from "../values.ts";

const JSON_COLUMNS = new Set([
  "prompt",
  "completion",
  "trajectory",
  "task",
  "info",
  "metrics",
  "timing",
  "token_usage",
]);

function decodeColumn(value: unknown, key: string): unknown {
  if (!JSON_COLUMNS.has(key)) return value;
  if (value === "") return null;
  const held = decoded(value);
  // A label such as "2024" is valid JSON too.
  return held === null || typeof held === "string" || Array.isArray(held) || isRawObject(held) ? held : value;
}

const isTrainingSample = (row: RawObject) =>
  ("sample_id" in row || "problem_id" in row) &&
  ("run_id" in row || "step" in row) &&
  (typeof row.completion === "string" || typeof row.info === "string");

function holdsMessages(value: unknown): boolean {
  const held = typeof value === "string" && value.startsWith("[") ? decoded(value) : undefined;
  return Array.isArray(held) && held.length > 0 && held.every((item) => "role" in membersOf(item));
}

/**
 * A training sample, from a page or from Parquet, holds its nested columns as JSON inside strings. So does a
 * classic row that has been through a flat table.
 */
export const jsonColumns: Adapter = {
  id: "json-columns",
  applies: (row) => isTrainingSample(row) || (holdsMessages(row.prompt) && typeof row.completion === "string"),
  upgrade: (row) => mapMembers(row, decodeColumn),
};
