import {
  type EpisodeItem,
  type MetricsItem,
  type ReadItem,
  readMetrics,
  readRun,
  type SavedRun,
} from "@episodekit/reader";
import { type FollowSettledOptions, followSettled, RunRewritten, snapshotOf } from "@episodekit/reader/follow";
import { isRecord } from "@episodekit/utils";
import type { PushOptions } from "./types.ts";
import { warner } from "./warnings.ts";

export type SourceOptions = PushOptions &
  Pick<FollowSettledOptions, "ended" | "mayChange" | "untilFinished" | "schedule">;

/** One run's episodes and metrics, after the filter, and what reading them has shown about the run. */
export class RunSource {
  filtered = 0;
  rejected = 0;
  nonFinite = 0;
  /** Why what was given may not be the whole run. */
  fault: string | undefined;

  readonly #run: SavedRun;
  readonly #options: SourceOptions;
  readonly #nonFiniteMetrics = new Set<string>();
  #bytes = 0;
  #lastStep: number | undefined;
  /** Older releases of prime-rl count from 0. */
  #firstStep = 1;

  constructor(run: SavedRun, options: SourceOptions) {
    this.#run = run;
    this.#options = options;
  }

  /** The share of the run that has been read, if its size is known. */
  get fraction(): number | undefined {
    return this.#run.size > 0 && !this.#options.follow ? this.#bytes / this.#run.size : undefined;
  }

  /** How many steps a training run has made and was to make, if both are known. */
  get steps(): { readonly made: number; readonly max: number } | undefined {
    const max = isRecord(this.#run.config) ? this.#run.config.max_steps : undefined;
    if (typeof max !== "number" || max <= 0 || this.#lastStep === undefined) return undefined;
    return { made: this.#lastStep + 1 - this.#firstStep, max };
  }

  async *items(): AsyncGenerator<EpisodeItem | MetricsItem> {
    const { filter, follow, onProblem } = this.#options;
    for await (const item of follow && this.#run.path !== "-" ? this.#growing() : this.#saved()) {
      if (item.type === "problem") {
        // This one is a caution about rows that were read.
        if (item.code !== "ambiguous-tasks") this.rejected++;
        await onProblem?.(item);
        continue;
      }
      if (item.step !== undefined && (item.type === "metrics" || item.kind === "train")) {
        this.#lastStep = Math.max(this.#lastStep ?? 0, item.step);
        if (item.type === "episode") this.#firstStep = Math.min(this.#firstStep, item.step);
      }
      if (item.type === "episode" && filter && !filter(item, this.#run)) {
        this.filtered++;
        continue;
      }
      if (item.type === "episode") this.nonFinite += item.nonFinite ?? 0;
      else this.#warnOfNonFinite(item);
      yield item;
    }
  }

  /** A loss that has diverged would otherwise only stop being plotted. Each metric is named once. */
  #warnOfNonFinite({ nonFinite = [], step }: MetricsItem): void {
    const names = nonFinite.filter((name) => !this.#nonFiniteMetrics.has(name));
    if (names.length === 0) return;
    for (const name of names) this.#nonFiniteMetrics.add(name);
    const when = step === undefined ? "" : `, first at step ${step}`;
    const message = `${this.#run.label}: these metrics are left out where they are not finite numbers${when}: ${names.join(", ")}`;
    warner(this.#options)({ code: "non_finite", message });
  }

  get #wantsMetrics(): boolean {
    return this.#options.metrics !== false && this.#run.kind === "train";
  }

  get #readOptions() {
    const { signal, parquet } = this.#options;
    const onBytes = (bytes: number) => {
      this.#bytes += bytes;
    };
    return { signal, parquet, onBytes, keepJson: true };
  }

  /** One reading of a run that may still be written to. An episode is sent only once, so one that may change waits. */
  async *#settled(): AsyncGenerator<ReadItem | MetricsItem> {
    const { label } = this.#run;
    const onUnsettled = (count: number) => {
      const message = `${label}: ${count} of its episodes may still get advantages or logprobs, and will go with a later push.`;
      warner(this.#options)({ code: "unsettled", message });
    };
    const once = { ended: AbortSignal.abort(), mayChange: () => true, onUnsettled };
    try {
      yield* followSettled(this.#run, { ...this.#readOptions, ...once });
    } catch (error) {
      if (!(error instanceof RunRewritten)) throw error;
      this.fault = `${label} was moved or changed while it was being read`;
    }
  }

  async *#saved(): AsyncGenerator<ReadItem | MetricsItem> {
    const run = this.#run;
    const { signal, keepOpen, mayChange = () => keepOpen === true } = this.#options;
    const compare = run.path === "-" ? undefined : await snapshotOf(run);
    const withholds = compare !== undefined && run.kind === "train" && !run.source && mayChange();
    for await (const item of withholds ? this.#settled() : readRun(run, { ...this.#readOptions, asArrived: true })) {
      yield item;
      if (item.type !== "problem") continue;
      // A file's torn last line is what a killed writer leaves. A stream's means that the rest never came.
      if (item.code !== "unreadable-file" && (compare || item.code !== "cut-short")) continue;
      this.fault ??= `${item.file} could not be read to its end`;
      // What follows could lack the annotations that have just gone, and an episode is sent only once.
      if ((await compare?.()) === "changed") break;
    }
    const change = await compare?.();
    if (change === "changed") this.fault = `${run.label} was moved or changed while it was being read`;
    if (change === "grown" && !keepOpen && !mayChange()) this.fault ??= `${run.label} is still being written`;
    if (!this.#wantsMetrics || signal?.aborted) return;
    for await (const item of readMetrics(run, { signal })) {
      yield item;
      if (item.type === "problem" && item.code === "unreadable-file") this.fault ??= `${item.file} could not be read`;
    }
  }

  async *#growing(): AsyncGenerator<ReadItem | MetricsItem> {
    const { signal, parquet, ended, mayChange, untilFinished, schedule } = this.#options;
    let warned = false;
    const onLateUpdate = (id: string) => {
      const message = `${this.#run.label}: more was written about ${id} after it had been sent, so the sinks lack that part. A push with --fresh sends the whole run anew.`;
      if (!warned) warner(this.#options)({ code: "late_update", message });
      warned = true;
    };
    const options = {
      signal,
      parquet,
      ended,
      mayChange,
      untilFinished,
      schedule,
      onLateUpdate,
      keepJson: true,
      metrics: this.#wantsMetrics,
    };
    for await (const item of followSettled(this.#run, options)) {
      // The file may hold annotations, so to read on could send episodes without them.
      if (item.type === "problem" && item.code === "unreadable-file") throw new Error(`${item.file}: ${item.message}`);
      yield item;
    }
  }
}
