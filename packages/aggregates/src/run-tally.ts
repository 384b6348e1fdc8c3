import type { Episode } from "@episodekit/schema";
import { taskIdentity } from "./episode.ts";
import { TraceMeans, type TraceMeansJson } from "./trace-means.ts";

/**
 * A run's headline figures. The means are over its trainable traces, or over all of them if none is trainable, without
 * those that were dropped.
 */
export interface RunSummary {
  readonly episodes: number;
  /** How many different tasks were attempted. */
  readonly tasks: number;
  /** Null when no trace is left to take it over. */
  readonly avg_reward: number | null;
  /** Each score and metric, over the traces that have it. */
  readonly avg_metrics: Readonly<Record<string, number>>;
  /** The share of episodes that are not ok. */
  readonly avg_error: number;
  /** How many traces were dropped. Absent if none. */
  readonly dropped_traces?: number;
  /** Their share of all traces. Absent if none. */
  readonly avg_dropped?: number;
}

/** A `RunTally` as it is stored. */
export type RunTallyJson = {
  readonly version: 1;
  readonly episodes: number;
  readonly failed: number;
  readonly tasks: readonly string[];
  readonly trainable: TraceMeansJson;
  readonly fixed: TraceMeansJson;
};

/** Works out a run's summary one episode at a time. Its size grows with the tasks, not with the episodes. */
export class RunTally {
  #episodes = 0;
  #failed = 0;
  readonly #tasks = new Set<string>();
  readonly #trainable = new TraceMeans();
  readonly #fixed = new TraceMeans();

  /** Restores what `toJSON` gave. Adding to it gives the same digits as if it had never been stored. */
  static from(json: unknown): RunTally {
    const version = (json as { version?: unknown } | null | undefined)?.version;
    if (version !== 1) throw new TypeError(`Cannot read a run tally of version ${version}: this release reads 1.`);
    return new RunTally().#absorb(json as RunTallyJson);
  }

  add(episode: Episode): this {
    const task = taskIdentity(episode);
    if (task !== null) this.#tasks.add(task);
    this.#episodes++;
    if (!episode.ok) this.#failed++;
    for (const trace of episode.traces) (trace.agent.trainable ? this.#trainable : this.#fixed).add(trace);
    return this;
  }

  /** Adds the episodes of another tally. A task that both have seen counts once. */
  merge(other: RunTally): this {
    return this.#absorb(other.toJSON());
  }

  #absorb(json: RunTallyJson): this {
    this.#episodes += json.episodes;
    this.#failed += json.failed;
    for (const task of json.tasks) this.#tasks.add(task);
    this.#trainable.merge(json.trainable);
    this.#fixed.merge(json.fixed);
    return this;
  }

  /** How many traces the means are taken over. */
  get scoredTraces(): number {
    return this.#scored.traces;
  }

  get #scored(): TraceMeans {
    return this.#trainable.traces + this.#trainable.dropped > 0 ? this.#trainable : this.#fixed;
  }

  summary(): RunSummary {
    const dropped = this.#trainable.dropped + this.#fixed.dropped;
    const traces = dropped + this.#trainable.traces + this.#fixed.traces;
    return {
      episodes: this.#episodes,
      tasks: this.#tasks.size,
      avg_reward: this.#scored.reward,
      avg_metrics: this.#scored.metrics,
      avg_error: this.#episodes === 0 ? 0 : this.#failed / this.#episodes,
      ...(dropped > 0 && { dropped_traces: dropped, avg_dropped: dropped / traces }),
    };
  }

  toJSON(): RunTallyJson {
    return {
      version: 1,
      episodes: this.#episodes,
      failed: this.#failed,
      tasks: [...this.#tasks],
      trainable: this.#trainable.toJSON(),
      fixed: this.#fixed.toJSON(),
    };
  }
}
