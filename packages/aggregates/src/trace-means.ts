import type { Trace } from "@episodekit/schema";
import { exactObject } from "@episodekit/schema/exact";
import { reward, scoresAndMetrics } from "./reward.ts";
import { Sum } from "./sum.ts";

/** JSON has no infinity, so a sum that overflowed is stored as null. */
type StoredSum = number | null;

export type TraceMeansJson = {
  readonly traces: number;
  /** The traces that were dropped, which `traces` does not count. Absent if none. */
  readonly dropped?: number;
  readonly reward: readonly [rounded: StoredSum, lost: StoredSum];
  readonly metrics: readonly (readonly [name: string, sum: StoredSum, count: number])[];
};

/** The running means of some traces' rewards and metrics. */
export class TraceMeans {
  traces = 0;
  dropped = 0;
  readonly #reward = new Sum();
  readonly #metrics = new Map<string, { sum: number; count: number }>();

  add(trace: Trace): void {
    if (trace.dropped != null) {
      this.dropped++;
      return;
    }
    this.traces++;
    this.#reward.add(reward(trace));
    for (const [name, value] of scoresAndMetrics(trace)) this.#addMetric(name, value, 1);
  }

  merge({ traces, dropped = 0, reward: [rounded, lost], metrics }: TraceMeansJson): void {
    this.traces += traces;
    this.dropped += dropped;
    this.#reward.merge({ rounded: rounded ?? Number.NaN, lost: lost ?? Number.NaN });
    for (const [name, sum, count] of metrics) this.#addMetric(name, sum ?? Number.NaN, count);
  }

  #addMetric(name: string, sum: number, count: number): void {
    const metric = this.#metrics.get(name) ?? { sum: 0, count: 0 };
    // Not a compensated sum: `from_episodes` in prime-runs adds metrics plainly.
    metric.sum += sum;
    metric.count += count;
    this.#metrics.set(name, metric);
  }

  get reward(): number | null {
    return this.traces === 0 ? null : this.#reward.value / this.traces;
  }

  get metrics(): Record<string, number> {
    const means = [...this.#metrics].map(([name, { sum, count }]) => [name, sum / count] as const);
    return exactObject(means) as Record<string, number>;
  }

  toJSON(): TraceMeansJson {
    return {
      traces: this.traces,
      ...(this.dropped > 0 && { dropped: this.dropped }),
      reward: [this.#reward.rounded, this.#reward.lost],
      metrics: [...this.#metrics].map(([name, { sum, count }]) => [name, sum, count]),
    };
  }
}
