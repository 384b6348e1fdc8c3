// The tables, each as Parquet or CSV.
import { readMetrics } from "@episodekit/reader";
import {
  type Columns,
  callColumns,
  callRows,
  csvHeader,
  csvRecord,
  type TraceRowOptions,
  toolCallColumns,
  toolCallRows,
  traceColumns,
  traceRows,
} from "@episodekit/samples";
import type { Episode } from "@episodekit/schema";
import type { ExportTable, Format } from "./format.ts";
import { encodeLines } from "./lines.ts";

type Table<Row> = Pick<Format<Row>, "rows" | "runRows"> & { readonly columns: Columns<Row> };

function ofEpisodes<Row>(
  columns: Columns<Row>,
  project: (episode: Episode, options: TraceRowOptions) => Row[],
): Table<Row> {
  return {
    columns,
    rows:
      ({ rules }, onNote) =>
      ({ episode, kind, step }, { model }) => {
        const rows = project(episode, { rules, kind, step, model });
        if (episode.traces.length === 0) onNote(rows.length > 0 ? "traceless-row" : "no-traces");
        return rows;
      },
  };
}

interface MetricRow {
  readonly run: string;
  readonly step: number | null;
  readonly time: Date | null;
  readonly name: string;
  readonly value: number;
}

/** A row for each value, since runs differ in their metrics, and so do the steps of one. */
const metrics: Table<MetricRow> = {
  columns: { run: "string", step: "int64", time: "timestamp", name: "string", value: "float64" },
  rows: () => () => [],
  async *runRows(run, redactor, onProblem) {
    const label = redactor?.text(run.label) ?? run.label;
    for await (const item of readMetrics(run)) {
      if (item.type === "problem") {
        await onProblem(item);
        continue;
      }
      const step = Number.isSafeInteger(item.step) ? (item.step as number) : null;
      const time = new Date((item.time ?? Number.NaN) * 1000);
      const shared = { run: label, step, time: time.getUTCFullYear() < 10_000 ? time : null };
      for (const [name, value] of Object.entries(redactor?.metrics(item.values) ?? item.values))
        yield { ...shared, name, value };
    }
  },
};

export const TABLES = {
  traces: ofEpisodes(traceColumns, traceRows),
  calls: ofEpisodes(callColumns, callRows),
  "tool-calls": ofEpisodes(toolCallColumns, toolCallRows),
  metrics,
} as Record<ExportTable, Table<object>>;

export function asParquet<Row>({ columns, ...table }: Table<Row>): Format<Row> {
  return {
    ...table,
    async *encode(rows) {
      const { writeParquet } = await import("@episodekit/parquet");
      yield* writeParquet(rows, columns);
    },
  };
}

export function asCsv<Row>({ columns, ...table }: Table<Row>): Format<Row> {
  async function* lines(rows: AsyncIterable<Row>) {
    yield csvHeader(columns);
    for await (const row of rows) yield csvRecord(row, columns);
  }
  return { ...table, encode: (rows) => encodeLines(lines(rows)) };
}
