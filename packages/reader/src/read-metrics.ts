import { existsSync } from "node:fs";
import { join } from "node:path";
import { isRecord } from "@episodekit/utils";
import { splitLine } from "./episodes/split-line.ts";
import { faultProblem, problemAt, type RawRecord, readRecords } from "./records.ts";
import { runFile } from "./runs/layout.ts";
import { sourceRunOf } from "./source/source-run.ts";
import type { MetricsItem, ProblemItem, ReadOptions, SavedRun } from "./types.ts";
import { tryParse } from "./values.ts";

export const METRICS_FILES = ["metrics.jsonl", "monitors/file/metrics.jsonl"];

/** The rows of metrics in a run's folder, as they stand now. A file or a stream has none. */
export async function* readMetrics(
  run: SavedRun,
  { signal }: Pick<ReadOptions, "signal"> = {},
): AsyncGenerator<MetricsItem | ProblemItem> {
  const sourceRun = sourceRunOf(run);
  if (sourceRun) return yield* sourceRun.metrics(run);
  for (const name of METRICS_FILES) {
    if (run.path === "-" || !existsSync(join(run.path, name))) continue;
    for await (const records of readRecords(runFile(run, name), { signal })) yield* records.flatMap(rowsOf);
  }
}

/** One row, or what a line holds if a relaunch has added a row to one that a kill tore. */
export function rowsOf(record: RawRecord): (MetricsItem | ProblemItem)[] {
  const row = rowOf(record);
  if (row.type !== "problem") return [row];
  return splitLine(record)?.map(rowOf) ?? [row, ...rowAtEnd(record)];
}

/** Rows differ in their names, so one that follows a torn row is known by its step or time. */
function rowAtEnd(record: RawRecord): MetricsItem[] {
  const start = record.bytes.lastIndexOf('{"');
  const row = start > 0 && rowOf({ ...record, bytes: record.bytes.subarray(start) });
  return row && row.type === "metrics" && (row.step ?? row.time) !== undefined ? [row] : [];
}

function rowOf(record: RawRecord): MetricsItem | ProblemItem {
  if (record.fault) return faultProblem(record);
  const row = tryParse(record.bytes);
  if (!isRecord(row)) return problemAt(record, { code: "invalid-json", message: "expected a JSON object of metrics" });
  const { step, time, ...rest } = row;
  const numbers = Object.entries(rest).filter((entry): entry is [string, number] => Number.isFinite(entry[1]));
  // Python's NaN and Infinity read as null.
  const nulls = Object.keys(rest).filter((name) => rest[name] === null);
  const nonFinite = nulls.length > 0 && /NaN|Infinity/.test(record.bytes.toString()) ? nulls : undefined;
  return {
    type: "metrics",
    ...(typeof step === "number" && { step }),
    ...(typeof time === "number" && { time }),
    ...(typeof rest.producer === "string" && { producer: rest.producer }),
    values: Object.fromEntries(numbers),
    ...(nonFinite && { nonFinite }),
  };
}
