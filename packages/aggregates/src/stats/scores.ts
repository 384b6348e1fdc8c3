import { exactObject } from "@episodekit/schema";
import type { TraceDigest } from "../digest/digest.ts";
import { mergeScores } from "../reward.ts";
import { TraceMeans, type TraceMeansJson } from "../trace-means.ts";
import { Distribution, type DistributionReport, type Fields } from "./distribution.ts";
import { addCounts, entry } from "./maps.ts";

/** A mean with its denominator. */
export interface NamedMean {
  readonly mean: number;
  /** How many traces have the value. */
  readonly traces: number;
}

export interface ScoreFigures {
  /** Each score and metric, as upstream reports them: a metric replaces a score of the same name. */
  readonly avg_metrics: Readonly<Record<string, number>>;
  /** Each reward's score, before weighting. */
  readonly rewards: Readonly<Record<string, NamedMean>>;
  readonly metrics: Readonly<Record<string, NamedMean>>;
}

type Sums = Map<string, { sum: number; traces: number }>;
const emptySum = () => ({ sum: 0, traces: 0 });
const KINDS = ["scores", "metrics"] as const;

/** The sum of each named reward and metric of some traces. */
export class NamedSums {
  readonly scores: Sums = new Map();
  readonly metrics: Sums = new Map();

  add(trace: TraceDigest): void {
    for (const kind of KINDS) {
      for (const [name, value] of trace[kind]) {
        const named = entry(this[kind], name, emptySum);
        named.sum += value;
        named.traces++;
      }
    }
  }

  merge(other: Fields<NamedSums>): void {
    for (const kind of KINDS) for (const [name, sum] of other[kind]) addCounts(entry(this[kind], name, emptySum), sum);
  }

  report(): Pick<ScoreFigures, "rewards" | "metrics"> {
    return { rewards: namedMeans(this.scores), metrics: namedMeans(this.metrics) };
  }
}

export interface ScoresSnapshot {
  readonly means: TraceMeansJson;
  readonly reward: Fields<Distribution>;
  readonly sums: Fields<NamedSums>;
}

/** The named rewards and metrics of some traces, and how their total reward is spread. */
export class Scores {
  readonly #means = new TraceMeans();
  readonly #reward = new Distribution();
  readonly #sums = new NamedSums();

  add(trace: TraceDigest): void {
    this.#means.addValues(trace.reward, mergeScores(trace.scores, trace.metrics));
    this.#reward.add(trace.reward);
    this.#sums.add(trace);
  }

  snapshot(): ScoresSnapshot {
    return { means: this.#means.toJSON(), reward: this.#reward, sums: this.#sums };
  }

  merge({ means, reward, sums }: ScoresSnapshot): void {
    this.#means.merge(means);
    this.#reward.merge(reward);
    this.#sums.merge(sums);
  }

  report(): ScoreFigures & { readonly reward: DistributionReport | null } {
    return {
      avg_metrics: this.#means.metrics,
      ...this.#sums.report(),
      reward: this.#reward.report(),
    };
  }
}

function namedMeans(sums: Sums): Record<string, NamedMean> {
  const means = [...sums].map(([name, { sum, traces }]) => [name, { mean: sum / traces, traces }] as const);
  return exactObject(means) as Record<string, NamedMean>;
}
