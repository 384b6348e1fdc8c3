import { isRawObject, mapMembers } from "../../exact/raw.ts";
import type { Adapter } from "../adapter.ts";
import { decoded } from "../values.ts";

const JSON_COLUMNS = new Set(["prompt", "completion", "trajectory", "task", "info", "metrics", "timing"]);

function decodeColumn(value: unknown, key: string): unknown {
  if (!JSON_COLUMNS.has(key)) return value;
  if (value === "") return null;
  const held = decoded(value);
  // A label such as "2024" is valid JSON too.
  return held === null || typeof held === "string" || Array.isArray(held) || isRawObject(held) ? held : value;
}

/** A training sample, from a page or from Parquet, holds its nested columns as JSON inside strings. */
export const jsonColumns: Adapter = {
  id: "json-columns",
  applies: (row) =>
    ("sample_id" in row || "problem_id" in row) &&
    ("run_id" in row || "step" in row) &&
    (typeof row.completion === "string" || typeof row.info === "string"),
  upgrade: (row) => mapMembers(row, decodeColumn),
};
