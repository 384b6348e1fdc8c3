import { shorten } from "@episodekit/samples/spans";
import type { End, MetricsBatch, Run } from "@episodekit/sink";
import { errorMessage } from "@episodekit/utils";
import type { Api, Metric, Pair, StoredRun } from "./api.ts";
import { chunks } from "./chunks.ts";
import { isInvalid } from "./failures.ts";
import { toKey, withoutColons } from "./keys.ts";
import { flatParams } from "./params.ts";

/** MLflow's limits for one `log-batch`. */
const MAX_ITEMS = { metrics: 1000, params: 100, tags: 100 };
/** MLflow keeps 6,000 characters of a value. The rest is for the mark of a cut. */
const MAX_VALUE_CHARS = 5950;

const STATUSES = { completed: "FINISHED", failed: "FAILED", cancelled: "KILLED" };

/** Writes an MLflow run's parameters, tags, metrics and status. Each write can be repeated without harm. */
export class RunLog {
  readonly #api: Api;
  readonly #info: StoredRun["info"];
  readonly #warn: (message: string) => void;
  #toldOfRenaming = false;
  #takesColons = true;
  /** The keys of which MLflow has refused a value. */
  readonly #refusedKeys = new Set<string>();
  /** How many values MLflow has refused. */
  refused: number;
  /** How many points are stored of the rows that start with this one, so that a retry need not start over. */
  #progress: { readonly rowId: string | undefined; points: number } | undefined;

  constructor(api: Api, { info }: StoredRun, refused: number, warn: (message: string) => void) {
    this.refused = refused;
    this.#api = api;
    this.#info = info;
    this.#warn = warn;
  }

  /** MLflow refuses to change a parameter, so only those that `stored` lacks are sent. */
  async describe(run: Run, stored: StoredRun, signal: AbortSignal): Promise<void> {
    const { id, kind, environments } = run;
    const tags = {
      "episodekit.run_id": id,
      "episodekit.kind": kind,
      "episodekit.environments": environments.join(", "),
    };
    await this.#log("tags", pairsOf(Object.entries(tags)), signal);

    const flat = flatParams(run);
    const keyed = [...flat].map(([name, value]) => [toKey(name, flat), value] as const);
    const params = pairsOf(keyed);
    const had = stored.data.params;
    await this.#log(
      "params",
      params.filter(({ key }) => !had.has(key)),
      signal,
    );

    const cut = keyed.filter(([key, value]) => !had.has(key) && value.length > MAX_VALUE_CHARS).map(([key]) => key);
    if (cut.length > 0) this.#warn(`these parameters are too long for MLflow, and were cut: ${cut.join(", ")}`);
    const changed = params.filter(({ key, value }) => had.has(key) && had.get(key) !== value).map(({ key }) => key);
    if (changed.length > 0)
      this.#warn(`these parameters changed, but MLflow keeps the first values: ${changed.join(", ")}`);
  }

  /** MLflow stores a point once if its key, step, time and value are the same. */
  async metrics(rows: readonly MetricsBatch[], signal: AbortSignal): Promise<void> {
    const metrics = rows.flatMap(({ values, step, time }) => {
      const timestamp = time > 0 ? Math.round(time * 1000) : this.#info.start_time;
      return this.#keyed(values).map(([key, value]) => ({ key, value, timestamp, step }));
    });
    const rowId = rows[0]?.id;
    if (!this.#progress || this.#progress.rowId !== rowId) this.#progress = { rowId, points: 0 };
    for (const chunk of chunks(metrics.slice(this.#progress.points), MAX_ITEMS.metrics)) {
      await this.#log("metrics", chunk, signal);
      this.#progress.points += chunk.length;
    }
    this.#progress = undefined;
  }

  /** Logs the figures that differ from those in `stored`, so that a second end adds no second point. */
  async end({ status, error, summary, account }: End, stored: StoredRun, signal: AbortSignal): Promise<void> {
    const { avg_metrics, ...headline } = summary;
    const named = [
      ...Object.entries(headline),
      ...Object.entries(avg_metrics).map(([name, value]) => [`avg_metrics/${name}`, value] as const),
    ];
    const values = named.flatMap(([name, value]) => (Number.isFinite(value) ? [[`summary/${name}`, value]] : []));
    const timestamp = Date.now();
    const metrics = this.#keyed(Object.fromEntries(values))
      .filter(([key, value]) => stored.data.metrics.get(key) !== value)
      .map(([key, value]) => ({ key, value, timestamp, step: 0 }));
    await this.#log("metrics", metrics, signal);

    const tags: [string, string][] = [["episodekit.account", JSON.stringify(account)]];
    if (error !== undefined || stored.data.tags.has("episodekit.error")) tags.push(["episodekit.error", error ?? ""]);
    await this.#log("tags", pairsOf(tags), signal);
    await this.#api.call(
      "runs/update",
      { run_id: this.#info.run_id, status: STATUSES[status], end_time: timestamp },
      signal,
    );
  }

  async reopen(signal: AbortSignal): Promise<void> {
    await this.#api.call("runs/update", { run_id: this.#info.run_id, status: "RUNNING" }, signal);
  }

  #keyed(values: MetricsBatch["values"]): [key: string, value: number][] {
    const names = new Set(Object.keys(values));
    return Object.entries(values).map(([name, value]) => {
      const key = toKey(name, names);
      if (key !== name && !this.#toldOfRenaming) {
        this.#toldOfRenaming = true;
        this.#warn(`metrics whose names MLflow refuses are renamed: ${name} is ${key}`);
      }
      return [key, value];
    });
  }

  async #log(field: keyof typeof MAX_ITEMS, items: readonly (Metric | Pair)[], signal: AbortSignal): Promise<void> {
    for (const chunk of chunks(items, MAX_ITEMS[field])) await this.#logChunk(field, chunk, signal);
  }

  /** MLflow refuses a whole request for one value. A row may hold hundreds, so the one at fault is searched for. */
  async #logChunk(
    field: keyof typeof MAX_ITEMS,
    items: readonly (Metric | Pair)[],
    signal: AbortSignal,
  ): Promise<void> {
    const keyed = this.#takesColons ? items : items.map((item) => ({ ...item, key: withoutColons(item.key) }));
    try {
      await this.#api.call("runs/log-batch", { run_id: this.#info.run_id, [field]: keyed }, signal);
    } catch (error) {
      const key = keyed[0]?.key;
      if (!isInvalid(error) || key === undefined) throw error;
      if (items.length > 1) {
        const middle = Math.ceil(items.length / 2);
        await this.#logChunk(field, items.slice(0, middle), signal);
        await this.#logChunk(field, items.slice(middle), signal);
      } else if (key.includes(":")) {
        this.#takesColons = false;
        this.#warn(`this server refuses a colon in a name, so ${key} is ${withoutColons(key)}`);
        await this.#logChunk(field, items, signal);
      } else {
        this.refused++;
        if (!this.#refusedKeys.has(key)) this.#warn(`MLflow refused a value of ${key}: ${errorMessage(error)}`);
        this.#refusedKeys.add(key);
      }
    }
  }
}

const pairsOf = (entries: readonly (readonly [string, string])[]): Pair[] =>
  entries.map(([key, value]) => ({ key, value: shorten(value, MAX_VALUE_CHARS) }));
