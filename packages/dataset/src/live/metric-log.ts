import { join } from "node:path";
import { type MetricsItem, readMetrics, type SavedRun } from "@episodekit/reader";
import { METRICS_FILES } from "@episodekit/reader/internal";
import { stampOf } from "../cache/stamp.ts";

/** A reading is followed by a rest this many times as long. */
const REST = 5;

export interface MetricCurve {
  readonly key: string;
  /** A key whose rows have no step goes by the seconds since the first row, or else by the row's number. */
  readonly axis: "step" | "second" | "row";
  readonly points: readonly (readonly [at: number, value: number])[];
}

/** The rows of a run's metrics.jsonl, by key. */
export class MetricTable {
  rejected = 0;
  /** The rows that have a step, as they were read. */
  readonly stepRows: MetricsItem[] = [];
  readonly #rows: { step?: number | undefined; time?: number | undefined }[] = [];
  readonly #columns = new Map<string, { rows: number[]; values: number[] }>();

  static async read(run: SavedRun): Promise<MetricTable> {
    const table = new MetricTable();
    for await (const item of readMetrics(run)) {
      if (item.type === "problem") {
        table.rejected++;
        continue;
      }
      if (item.step !== undefined) table.stepRows.push(item);
      const row = table.#rows.push({ step: item.step, time: item.time }) - 1;
      for (const [key, value] of Object.entries(item.values)) {
        const column = table.#columns.get(key) ?? { rows: [], values: [] };
        table.#columns.set(key, column);
        column.rows.push(row);
        column.values.push(value);
      }
    }
    return table;
  }

  get keys(): string[] {
    return [...this.#columns.keys()];
  }

  /** Of two values for one step, as after a resume, the later counts. */
  curve(key: string): MetricCurve {
    const { rows = [], values = [] } = this.#columns.get(key) ?? {};
    const has = (member: "step" | "time") => rows.some((row) => this.#rows[row]?.[member] !== undefined);
    const axis = has("step") || rows.length === 0 ? "step" : has("time") ? "second" : "row";
    const start = this.#rows.find(({ time }) => time !== undefined)?.time ?? 0;
    const points = new Map<number, number>();
    for (const [index, row] of rows.entries()) {
      const { step, time } = this.#rows[row] ?? {};
      const at = axis === "step" ? step : axis === "row" ? row + 1 : time === undefined ? undefined : time - start;
      if (at !== undefined) points.set(at, values[index] as number);
    }
    return { key, axis, points: [...points].sort(([a], [b]) => a - b) };
  }
}

/** Makes a function that gives a run's metrics, and reads them again only when their file has changed. */
export function followMetrics(run: SavedRun): () => Promise<MetricTable> {
  let last: { stamp: string | undefined; table: Promise<MetricTable>; restUntil: number } | undefined;
  return async () => {
    const stamps = await Promise.all(METRICS_FILES.map((name) => stampOf(join(run.path, name))));
    const stamp = stamps.some(({ size, key }) => size > 0 && key === undefined) ? undefined : JSON.stringify(stamps);
    const started = performance.now();
    if (last && (started < last.restUntil || (stamp !== undefined && stamp === last.stamp))) return last.table;
    const reading = { stamp, table: MetricTable.read(run), restUntil: Number.POSITIVE_INFINITY };
    last = reading;
    return reading.table.finally(() => {
      reading.restUntil = started + (1 + REST) * (performance.now() - started);
    });
  };
}
