import { type MetricsItem, readMetrics, type SavedRun } from "@episodekit/reader";
import { groupBy } from "@episodekit/utils";
import type { MetricCurve, MetricPoints } from "./api.ts";

interface LoggedRow extends Pick<MetricsItem, "step" | "time" | "producer"> {
  /** From 1, in the order of the file. */
  readonly number: number;
  /** The number of the row with which a resume went back to before this one. */
  supersededBy?: number;
}

interface Column {
  readonly producer: string | undefined;
  readonly rows: LoggedRow[];
  readonly values: number[];
}

/** The rows of a run's metrics.jsonl, by key. */
export class MetricTable {
  rejected = 0;
  readonly #rows: LoggedRow[] = [];
  readonly #columns = new Map<string, Column>();

  static async read(run: SavedRun): Promise<MetricTable> {
    const table = new MetricTable();
    for await (const item of readMetrics(run)) {
      if (item.type === "problem") table.rejected++;
      else table.#add(item);
    }
    return table;
  }

  #add({ step, time, producer, values }: MetricsItem): void {
    const row: LoggedRow = { number: this.#rows.length + 1, step, time, producer };
    const columns = Object.keys(values).map((key) => this.#column(key, producer));
    // An evaluation can log an old step late, so a row is taken for a resume only if it repeats most of its keys' values.
    const repeated = step === undefined ? [] : columns.flatMap((column) => passedRow(column, step) ?? []);
    if (step !== undefined && 2 * repeated.length > columns.length) {
      for (const earlier of this.#rows) {
        const abandoned = earlier.producer === producer && (earlier.step ?? step) > step;
        if (abandoned || repeated.includes(earlier)) earlier.supersededBy ??= row.number;
      }
    }
    this.#rows.push(row);
    for (const [at, value] of Object.values(values).entries()) {
      columns[at]?.rows.push(row);
      columns[at]?.values.push(value);
    }
  }

  /** A key belongs to the first producer that logs it. Another's is called `PRODUCER/KEY`, as the sinks call it. */
  #column(key: string, producer: string | undefined): Column {
    const owner = this.#columns.get(key)?.producer;
    const name = owner === undefined || producer === undefined || owner === producer ? key : `${producer}/${key}`;
    const column = this.#columns.get(name) ?? { producer, rows: [], values: [] };
    this.#columns.set(name, column);
    return column;
  }

  get keys(): string[] {
    return [...this.#columns.keys()];
  }

  /** Of two values for one step the later counts. */
  curve(key: string): MetricCurve {
    const { rows = [], values = [] } = this.#columns.get(key) ?? {};
    const has = (member: "step" | "time") => rows.some((row) => row[member] !== undefined);
    const axis = has("step") || rows.length === 0 ? "step" : has("time") ? "second" : "row";
    const start = this.#rows.find(({ time }) => time !== undefined)?.time ?? 0;
    function pointsAt(indexes: readonly number[] = []): MetricPoints {
      const points = new Map<number, number>();
      for (const index of indexes) {
        const { step, time, number } = rows[index] as LoggedRow;
        const at = axis === "step" ? step : axis === "row" ? number : time === undefined ? undefined : time - start;
        if (at !== undefined) points.set(at, values[index] as number);
      }
      return [...points].sort(([a], [b]) => a - b);
    }
    const byResume = groupBy([...rows.keys()], (index) => rows[index]?.supersededBy ?? 0);
    const points = pointsAt(byResume.get(0));
    byResume.delete(0);
    return { key, axis, points, superseded: [...byResume.values()].map(pointsAt) };
  }
}

/** The row that gave a key its value at this step, if the key has gone on to a later step since. */
function passedRow({ rows }: Column, step: number): LoggedRow | undefined {
  const last = rows.findLast(({ supersededBy }) => supersededBy === undefined);
  if ((last?.step ?? step) <= step) return undefined;
  return rows.findLast((row) => row.step === step && row.supersededBy === undefined);
}
