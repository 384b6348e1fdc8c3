import { groupBy } from "@episodekit/utils";
import { type ClusteredMean, clusteredMean } from "../stats/clustered-mean.ts";
import { entry } from "../stats/maps.ts";

/** A task's score, or the difference between two of its scores. */
export interface TaskValue {
  readonly value: number;
  /** Equal for tasks that are not independent of each other. Without one, the task stands alone. */
  readonly cluster?: string | undefined;
  /** Environments weigh the same, however many tasks each has. Without them, tasks weigh the same. */
  readonly env?: string | undefined;
}

const average = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const clusterOf = (task: TaskValue) => task.cluster ?? task;

/** The mean of at least one task. The environments are fixed, so the differences between them are no part of its error. */
export function taskMean(tasks: readonly TaskValue[]): ClusteredMean {
  const envs = Array.from(groupBy(tasks, ({ env }) => env).values(), (own) => ({
    own,
    mean: average(own.map(({ value }) => value)),
    size: new Set(own.map(clusterOf)).size,
  }));
  const mean = average(envs.map((env) => env.mean));
  const all = new Set(tasks.map(clusterOf)).size;
  const clusters = new Map<unknown, { weight: number; residual: number }>();
  for (const { own, size, mean: ofEnv } of envs) {
    // An environment of one cluster has no spread of its own, so its distance from the others stands in for that.
    const centre = size > 1 ? ofEnv : mean;
    // This turns the correction for all the clusters into the one for this environment's.
    const correction = size > 1 ? Math.sqrt((size * (all - 1)) / ((size - 1) * all)) : 1;
    for (const task of own) {
      const cluster = entry(clusters, clusterOf(task), () => ({ weight: 0, residual: 0 }));
      cluster.weight += 1 / own.length;
      cluster.residual += (correction * (task.value - centre)) / own.length;
    }
  }
  return clusteredMean(mean, [...clusters.values()]);
}
