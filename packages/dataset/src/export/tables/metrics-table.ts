import { readMetrics } from "@episodekit/reader";
import type { Format } from "../format.ts";
import type { TableWriter } from "./writers.ts";

const COLUMNS = {
  run: "string",
  step: "int64",
  time: "timestamp",
  name: "string",
  value: "float64",
  producer: "string",
  run_name: "string",
} as const;

const ROWS_PER_PART = 16_384;

/** A row for each value, since runs differ in their metrics, and so do the steps of one. */
export function metricsTable<Part>(writer: TableWriter<Part>): Format<object> {
  return {
    rows: () => () => [],
    async *runRows(run, redactor, onProblem) {
      const text = redactor?.text ?? String;
      const names = { run: text(run.label), run_name: text(run.name) };
      for await (const item of readMetrics(run)) {
        if (item.type === "problem") {
          await onProblem(item);
          continue;
        }
        const time = new Date((item.time ?? Number.NaN) * 1000);
        const shared = {
          ...names,
          step: Number.isSafeInteger(item.step) ? item.step : null,
          time: time.getUTCFullYear() < 10_000 ? time : null,
          producer: item.producer && text(item.producer),
        };
        const values = redactor?.metrics(item.values) ?? item.values;
        for (const [name, value] of Object.entries(values)) yield { name, value, ...shared };
      }
    },
    encode(rows) {
      async function* parts() {
        const waiting: object[] = [];
        for await (const row of rows) {
          if (waiting.push(row) === ROWS_PER_PART) yield writer.encode(waiting.splice(0), COLUMNS);
        }
        yield writer.encode(waiting, COLUMNS);
      }
      return writer.write(parts(), COLUMNS);
    },
  };
}
