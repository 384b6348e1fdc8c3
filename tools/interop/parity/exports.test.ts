import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { callColumns, messageColumns, toolCallColumns, traceColumns, traceRows } from "@episodekit/samples";
import { toEpisode } from "@episodekit/schema";
import { episodekit, fixture, readLines, scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { readTables } from "./tables.ts";

const input = fixture("conformance/episode-0.4.0/episodes.jsonl");
const rows = readLines(input).flatMap((line) => traceRows(toEpisode(line)));

const DUCKDB_TYPES = {
  string: "VARCHAR",
  text: "VARCHAR",
  int64: "BIGINT",
  float64: "DOUBLE",
  boolean: "BOOLEAN",
  timestamp: "TIMESTAMP WITH TIME ZONE",
};

const RUN_COLUMNS = { run_name: "string", run_path: "string" };
const typesOf = (columns) => Object.entries(columns).map(([name, type]) => [name, DUCKDB_TYPES[type]]);

async function exported(path, format, ...flags) {
  const out = join(scratch(), `traces.${format}`);
  expect(await episodekit(["export", path, "--format", format, "--out", out, ...flags])).toMatchObject({ status: 0 });
  return out;
}

/** Python's rows hold epoch seconds. The kind and the model of some rows come from the run, not the record. */
const comparable = (row) => ({
  ...Object.fromEntries(Object.keys(traceColumns).map((name) => [name, row[name]])),
  kind: null,
  model: null,
  started_at: row.started_at instanceof Date ? row.started_at.getTime() / 1000 : row.started_at,
});

test("DuckDB reads the table from Parquet and from CSV, and finds the same columns in an empty one", async () => {
  const nothing = join(scratch(), "empty.jsonl");
  writeFileSync(nothing, "");
  const files = await Promise.all([exported(input, "parquet"), exported(input, "csv"), exported(nothing, "parquet")]);
  const [parquet, csv, empty] = await readTables("duckdb", ...files);

  const types = typesOf({ ...traceColumns, ...RUN_COLUMNS });
  expect(parquet.types.slice(0, types.length)).toEqual(types);
  expect(Object.fromEntries(parquet.types)).toMatchObject({ "task.idx": "BIGINT", "task.id": "VARCHAR" });
  expect(parquet.rows.map(comparable)).toEqual(rows.map(comparable));
  expect(csv.types.slice(0, types.length)).toEqual(types);
  const withTask = (row) => [comparable(row), row.kind, row.model, row.run_name, row["task.idx"], row["task.id"]];
  expect(csv.rows.map(withTask)).toEqual(parquet.rows.map(withTask));
  expect(empty).toEqual({ types, rows: [] });
});

test("DuckDB reads the other tables, with as many rows from Parquet as from CSV", async () => {
  const run = scratch();
  cpSync(fixture("sample-run/multi"), run, { recursive: true });
  writeFileSync(join(run, "metrics.jsonl"), '{"step": 1, "time": 1790000000, "loss": 0.5}\n');
  const metricColumns = {
    run: "string",
    step: "int64",
    time: "timestamp",
    name: "string",
    value: "float64",
    producer: "string",
  };
  const tables = Object.entries({
    calls: callColumns,
    "tool-calls": toolCallColumns,
    messages: messageColumns,
    metrics: metricColumns,
  });
  const files = tables.flatMap(([table]) =>
    ["parquet", "csv"].map((format) => exported(run, format, "--table", table)),
  );
  const loaded = await readTables("duckdb", ...(await Promise.all(files)));

  for (const [index, [, columns]] of tables.entries()) {
    const [parquet, csv] = loaded.slice(2 * index);
    const types = typesOf({ ...columns, run_name: "string" });
    expect(parquet.types.slice(0, types.length)).toEqual(types);
    expect(parquet.rows.length).toBeGreaterThan(0);
    expect(csv.rows).toHaveLength(parquet.rows.length);
  }
});

test("pandas reads the table from Parquet and from CSV", async () => {
  const [parquet, csv] = await readTables("pandas", await exported(input, "parquet"), await exported(input, "csv"));

  expect(parquet.rows.map(comparable)).toEqual(rows.map(comparable));
  expect(csv.types.map(([name]) => name)).toEqual(parquet.types.map(([name]) => name));
  const pick = (row) => [row.trace_id, row.ok, row.num_total_tokens, row.prompt, row.scores];
  expect(csv.rows.map(pick)).toEqual(rows.map(pick));
});
