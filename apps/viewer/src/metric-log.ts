import { readMetrics, type SavedRun } from "@episodekit/reader";
import type { MetricCurve } from "./api.ts";

/** The rows of a run's metrics.jsonl, by key. */
export class MetricTable {
  rejected = 0;
  readonly #rows: { step?: number | undefined; time?: number | undefined }[] = [];
  readonly #columns = new Map<string, { rows: number[]; values: number[] }>();

  static async read(run: SavedRun): Promise<MetricTable> {
    const table = new MetricTable();
    for await (const item of readMetrics(run)) {
      if (item.type === "problem") {
        table.rejected++;
        continue;
      }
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
