import { type DiagnosisReport, type EpisodeFilter, type ReportOptions, RunDiagnosis } from "@episodekit/aggregates";
import { type BrowseFold, FieldCheck, holdsFields, isDataField } from "@episodekit/aggregates/internal";
import type { EpisodeItem, SavedRun } from "@episodekit/reader";
import { episodeFetcher } from "@episodekit/reader/internal";
import type { Episode } from "@episodekit/schema";
import { LRUCache } from "lru-cache";
import { fieldsOf } from "../filter.ts";
import type { DigestSettings } from "../questions/digest-job.ts";
import { inputWarnings, partialRuns } from "../questions/input-checks.ts";
import type { SourceOptions } from "../source.ts";
import { UsageError } from "../usage-error.ts";
import { scanned, transformed } from "./block-sources.ts";
import { briefly, Follower } from "./follower.ts";
import { followMetrics, type MetricTable } from "./metric-log.ts";
import { RunningFold } from "./running-fold.ts";
import type { LiveEntry } from "./snapshot.ts";

const MAX_FOLDS = 16;
const MAX_SEARCHES = 2;

export interface LiveRunOptions extends Pick<SourceOptions, "rules" | "parquet" | "threads" | "index"> {
  /**
   * Answers are then of what this makes of each episode. The run is read once, without threads or the index, and
   * cannot be searched.
   */
  readonly transform?: ((item: EpisodeItem) => Episode) | undefined;
}

export interface Progress {
  /** True while the answer covers only the start of the run. */
  readonly busy: boolean;
  readonly fraction: number;
}

export interface LiveAnswer<Value> extends Progress {
  readonly value: Value;
  /** How many episodes the filter kept. */
  readonly kept: number;
  /** The episode at a position that the fold was given. */
  at(position: number): LiveEntry;
  positionOf(ref: string): number;
}

/**
 * A run that is asked about again and again while its files change. No question waits long: it answers with what has
 * been read, and later of the files as they were at the last scan, while the work goes on behind it.
 */
export class LiveRun {
  readonly run: SavedRun;
  readonly metrics: () => Promise<MetricTable>;
  readonly #options: LiveRunOptions;
  readonly #digests: Follower;
  readonly #signals: Follower;
  readonly #closings = new Set<Promise<void>>();
  readonly #searches = new LRUCache<string, Follower>({ max: MAX_SEARCHES, dispose: (old) => this.#retire(old) });
  readonly #folds = new LRUCache<string, RunningFold<unknown>>({ max: MAX_FOLDS });

  /** The run must be a file or a folder. */
  constructor(run: SavedRun, options: LiveRunOptions = {}) {
    const { transform } = options;
    this.run = run;
    this.metrics = followMetrics(run);
    this.#options = options;
    this.#digests = transform ? new Follower(transformed(run, transform, options)) : this.#follow({});
    this.#signals = transform ? this.#digests : this.#follow({ signals: true });
  }

  /** Resolves once what the files hold now has been read. */
  read(): Promise<void> {
    return this.#digests.update();
  }

  async status() {
    const follower = this.#digests;
    await briefly(follower.update());
    const { counts, facets, problems, complete } = follower.snapshot;
    const partial = complete ? partialRuns([this.run], new Map([[this.run, counts.episodes]])) : [];
    return {
      ...this.#progress(follower, complete, counts.episodes),
      /** Changes when the files may have. */
      version: follower.version,
      updating: complete && (follower.scanning || [...this.#folds.values()].some((fold) => fold.working)),
      episodes: counts.episodes,
      agents: [...facets.agents],
      envs: [...facets.envs],
      kinds: [...facets.kinds],
      hasSteps: counts.withStep > 0,
      rejected: counts.rejected,
      problems,
      warnings: inputWarnings({ partial_runs: partial, repeated_files: [], non_finite_numbers: counts.nonFinite }),
      failure: follower.failure,
    };
  }

  /**
   * The result of the fold called `name`, which `start` makes when it is needed. It is given the episodes that the
   * filter keeps, with only the traces of its `agents`. A new `variant` starts it again. Throws a `UsageError` if no
   * episode has the field of a condition.
   */
  async fold<Value>(name: string, filter: EpisodeFilter, start: () => BrowseFold<Value>, variant = "") {
    const answer = await this.#ask(await this.#followerFor(filter), name, filter, start, variant);
    const { where } = filter;
    if (answer.busy || answer.kept > 0 || !where) return answer;

    const fields = fieldsOf({ where });
    const check = await this.#ask(await this.#followerFor({ where }), `has ${fields}`, {}, () => {
      const seen = new FieldCheck(fields);
      return { add: (digest) => seen.add(digest), result: () => seen.problem };
    });
    if (check.value && !check.busy) throw new UsageError(check.value);
    return { ...answer, busy: check.busy, fraction: check.fraction };
  }

  /** What `diagnose` finds. That reads every message, so it begins when the run's figures are known. */
  async diagnose(options?: ReportOptions): Promise<LiveAnswer<DiagnosisReport>> {
    await briefly(this.read());
    if (this.#digests.snapshot.complete) await briefly(this.#signals.update());
    const { stepRows } = await this.metrics();
    const answer = await this.#ask(this.#signals, "diagnosis", {}, () => {
      const diagnosis = new RunDiagnosis(this.#options);
      return {
        add: (digest, _, signals) => diagnosis.add(digest, signals, this.run),
        result: () => diagnosis,
      };
    });
    // Rows that are added again replace the earlier ones, as they do after a resume.
    for (const row of stepRows) answer.value.addMetrics(row, this.run);
    return { ...answer, value: answer.value.report(options) };
  }

  /** The episode with this `ref`, or whose id starts so, among those that have been read. */
  async find(ref: string): Promise<Progress & { readonly entry: LiveEntry | undefined }> {
    await briefly(this.read());
    const { snapshot } = this.#digests;
    return { ...this.#progress(this.#digests, snapshot.complete, snapshot.counts.episodes), entry: snapshot.find(ref) };
  }

  /** Reads an episode as it is written. Rejects if it is no longer there. */
  episode({ location }: LiveEntry): Promise<Episode> {
    return episodeFetcher(this.run, this.#options)(location);
  }

  async close(): Promise<void> {
    this.#searches.clear();
    await Promise.all([this.#digests.close(), this.#signals.close(), ...this.#closings]);
  }

  #follow(settings: DigestSettings): Follower {
    return new Follower(scanned(this.run, settings, this.#options));
  }

  #retire(follower: Follower): void {
    const closing = follower.close().then(() => void this.#closings.delete(closing));
    this.#closings.add(closing);
  }

  /** Text, and fields that the usual digests lack, take a scan of their own. */
  async #followerFor({ text, where }: EpisodeFilter): Promise<Follower> {
    const fields = fieldsOf({ where }).filter(isDataField);
    const { complete, facets } = this.#digests.snapshot;
    const omitted = [...facets.omittedFields].map((name) => [name, null] as const);
    const held = fields.length === 0 || (complete && holdsFields({ fields: omitted }, fields));
    let follower = this.#digests;
    if (text !== undefined || !held) {
      const key = JSON.stringify([text, fields]);
      follower = this.#searches.get(key) ?? this.#follow({ text, fields: fields.length > 0 ? fields : undefined });
      this.#searches.set(key, follower);
    }
    await briefly(follower.update());
    return follower;
  }

  async #ask<Value>(
    follower: Follower,
    name: string,
    filter: EpisodeFilter,
    start: () => BrowseFold<Value>,
    variant = "",
  ): Promise<LiveAnswer<Value>> {
    // That of the usual digests is in the run's status.
    if (follower !== this.#digests && follower.failure !== null) throw new Error(follower.failure);
    const key = JSON.stringify([name, filter]);
    const running = (this.#folds.get(key) ?? new RunningFold(filter)) as RunningFold<Value>;
    this.#folds.set(key, running);
    const { value, snapshot, covered, kept, complete } = await running.ask(follower.snapshot, start, variant);
    return {
      ...this.#progress(follower, complete, covered),
      value,
      kept,
      at: (position) => snapshot.at(position),
      positionOf: (ref) => snapshot.positionOf(ref),
    };
  }

  #progress({ snapshot, bytesRead }: Follower, complete: boolean, covered: number): Progress {
    const read = snapshot.complete ? 1 : Math.min(1, bytesRead / (this.run.size || 1));
    return { busy: !complete, fraction: complete ? 1 : (read * covered) / (snapshot.counts.episodes || 1) };
  }
}
