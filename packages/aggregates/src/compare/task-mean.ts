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

function countClusters(tasks: readonly TaskValue[]): number {
  const named = tasks.filter(({ cluster }) => cluster !== undefined);
  return tasks.length - named.length + new Set(named.map(({ cluster }) => cluster)).size;
}

/** The mean of `taskMean`, without its error. */
export const plainMean = (tasks: readonly TaskValue[]): number =>
  average(Array.from(groupBy(tasks, ({ env }) => env).values(), (own) => average(own.map(({ value }) => value))));

/** The mean of at least one task. The environments are fixed, so the differences between them are no part of its error. */
export function taskMean(tasks: readonly TaskValue[]): ClusteredMean {
  const envs = Array.from(groupBy(tasks, ({ env }) => env).values(), (own) => ({
    own,
    mean: average(own.map(({ value }) => value)),
    size: countClusters(own),
  }));
  const mean = average(envs.map((env) => env.mean));
  const all = countClusters(tasks);
  const clusters: { weight: number; residual: number }[] = [];
  const named = new Map<string, (typeof clusters)[number]>();
  function newCluster() {
    const cluster = { weight: 0, residual: 0 };
    clusters.push(cluster);
    return cluster;
  }
  for (const { own, size, mean: ofEnv } of envs) {
    // An environment of one cluster has no spread of its own, so its distance from the others stands in for that.
    const centre = size > 1 ? ofEnv : mean;
    // This turns the correction for all the clusters into the one for this environment's.
    const correction = size > 1 ? Math.sqrt((size * (all - 1)) / ((size - 1) * all)) : 1;
    for (const task of own) {
      const cluster = task.cluster === undefined ? newCluster() : entry(named, task.cluster, newCluster);
      cluster.weight += 1 / own.length;
      cluster.residual += (correction * (task.value - centre)) / own.length;
    }
  }
  return clusteredMean(mean, clusters);
}
