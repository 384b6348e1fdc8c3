import { setTimeout } from "node:timers/promises";
import type { EpisodeFilter } from "@episodekit/aggregates";
import {
  conditionFields,
  EpisodeTables,
  holdsFields,
  isDataField,
  searchOf,
  withoutSearch,
} from "@episodekit/aggregates/tables";
import {
  type Dataset,
  type DatasetOptions,
  diagnosisOf,
  leftOutWarnings,
  openDataset,
  prepareFilter,
  runWarnings,
  type SnapshotOptions,
} from "@episodekit/dataset";
import type { DecodeOptions, ProblemItem, SavedRun } from "@episodekit/reader";
import { describeProblem } from "@episodekit/schema";
import { LRUCache } from "lru-cache";
import { facets } from "./answers/figures.ts";
import { withKeys } from "./answers/findings.ts";
import type { Findings, RunStatus } from "./api.ts";
import { MetricTable } from "./metric-log.ts";
import { Refreshed } from "./refreshed.ts";
import { RunTables } from "./run-tables.ts";

const MAX_SEARCHES = 2;
const MAX_PROBLEMS = 20;
/** How long the status waits for a reading before it says that one is under way. */
const STATUS_WAIT_MS = 150;

export type OpenRunOptions = Omit<DatasetOptions, "onProblem" | "sources"> & Pick<DecodeOptions, "parquet" | "sources">;

/** A run that the page asks about again and again while its files may change. It must be a file or a folder. */
export class OpenRun {
  /** Each has every episode that shows it. */
  readonly findings: Refreshed<Findings>;
  readonly metrics: Refreshed<MetricTable>;
  readonly #run: SavedRun;
  readonly #options: OpenRunOptions;
  readonly #usual: Refreshed<RunTables>;
  readonly #closings = new Set<Promise<void>>();
  readonly #searches = new LRUCache<string, Refreshed<RunTables>>({
    max: MAX_SEARCHES,
    dispose: (search) => {
      const closing = search.close().then(() => void this.#closings.delete(closing));
      this.#closings.add(closing);
    },
  });
  /** That of the first reading. */
  #progress: Dataset["progress"] | undefined;

  constructor(run: SavedRun, options: OpenRunOptions) {
    this.#run = run;
    this.#options = options;
    this.#usual = this.#tables({ signals: true });
    this.metrics = new Refreshed(this.#stamp, () => MetricTable.read(run));
    const version = () => this.#usual.get().then(() => String(this.#usual.version));
    this.findings = new Refreshed<Findings>(version, async () => {
      const { snapshot } = await this.#usual.get();
      return withKeys(await diagnosisOf(snapshot, snapshot.counted(), { rules: options.rules, allEpisodes: true }));
    });
    void this.#usual.refresh();
  }

  readonly #stamp = async () => (await openDataset(this.#run, { labels: this.#options.labels })).stamp();

  #tables(settings: SnapshotOptions): Refreshed<RunTables> {
    const read = async (signal: AbortSignal) => {
      const problems: string[] = [];
      const onProblem = (problem: ProblemItem) =>
        problems.length < MAX_PROBLEMS && problems.push(`${problem.file}:${problem.line}: ${describeProblem(problem)}`);
      const dataset = await openDataset(this.#run, { ...this.#options, onProblem, signal });
      this.#progress ??= dataset.progress;
      return new RunTables(await dataset.snapshot({ ...settings, ids: true }), problems);
    };
    return new Refreshed(this.#stamp, read, ({ snapshot }) => snapshot.close());
  }

  /** The tables that can answer for a filter and show some fields. A text, or a field that the usual ones lack, takes a reading of its own. */
  async tables(filter: EpisodeFilter = {}, shown: readonly string[] = []): Promise<RunTables> {
    await prepareFilter(filter);
    const wanted = searchOf(filter);
    const fields = [...new Set([...conditionFields(withoutSearch(filter)), ...shown])].filter(isDataField);
    const key = JSON.stringify([wanted, fields]);
    if (!wanted && !this.#searches.has(key)) {
      const usual = await this.#usual.get();
      const { held } = await usual.remember(fields, () => ({ held: holdsFields(usual.snapshot.tables, fields) }));
      if (held) return usual;
    }
    const search = this.#searches.get(key) ?? this.#tables({ ...wanted, fields });
    this.#searches.set(key, search);
    return search.get();
  }

  /** Beside other runs, a label that matches no episode of this one may be theirs, and only their ranking counts it. */
  async status(isOnlyRun: boolean): Promise<Omit<RunStatus, "id">> {
    await Promise.race([this.#usual.refresh(), setTimeout(STATUS_WAIT_MS, undefined, { ref: false })]);
    const { value, version, reading, failure } = this.#usual;
    if (!value) {
      const { episodes = 0, bytes = 0 } = this.#progress ?? {};
      const read = failure === null ? Math.min(1, bytes / (this.#run.size || 1)) : null;
      const nothing = { ...facets(new EpisodeTables()), warnings: [], rejected: 0, problems: [] };
      return { ...nothing, episodes, version, read, updating: false, failure };
    }
    const { tables, rejected, nonFinite } = value.snapshot;
    const { duplicates, superseded, unmatchedLabels } = value.snapshot;
    const episodes = tables.sizes.episodes - duplicates - superseded;
    const warnings = [
      ...runWarnings(this.#run, tables.sizes.episodes - duplicates, nonFinite, { duplicates, superseded }),
      ...(isOnlyRun ? leftOutWarnings({ unmatched_labels: unmatchedLabels }) : []),
    ];
    const known = await value.remember("facets", () => facets(tables));
    return {
      ...known,
      warnings,
      rejected,
      problems: value.problems,
      episodes,
      version,
      read: null,
      updating: reading,
      failure,
    };
  }

  async close(): Promise<void> {
    this.#searches.clear();
    await Promise.all([this.#usual.close(), this.findings.close(), this.metrics.close(), ...this.#closings]);
  }
}
