import type { EpisodeDigest } from "../digest/digest.ts";
import { episodeReward } from "../digest/totals.ts";
import { passAtK, passHatK } from "../pass-at-k.ts";
import type { Fields } from "./distribution.ts";
import { addCounts, entry } from "./maps.ts";

const emptyTask = () => ({ episodes: 0, passed: 0, trainable: 0, trainableReward: 0, fixed: 0, fixedReward: 0 });
type TaskCounts = ReturnType<typeof emptyTask>;

/** The figures that depend on which episodes tried the same task. Keys of the three maps are values of k. */
export interface TaskFigures {
  readonly tasks: number;
  /** The standard error of `avg_reward`, clustered by task. Null with fewer than two tasks. */
  readonly reward_standard_error: number | null;
  /** The chance that one of k attempts at a task passes. */
  readonly pass_at_k: Readonly<Record<string, number>>;
  /** pass^k: the chance that all of k attempts pass. */
  readonly pass_hat_k: Readonly<Record<string, number>>;
  /** How many tasks have at least k episodes, and so stand behind the two figures for k. */
  readonly pass_k_tasks: Readonly<Record<string, number>>;
  /** How many tasks were passed by none, by some and by all of their episodes. */
  readonly tasks_solved: { readonly none: number; readonly some: number; readonly all: number };
}

/** A few counts for each task. */
export class TaskTable {
  /** By environment, then by key, because a taskset may choose its own keys. */
  readonly environments = new Map<string, Map<string, TaskCounts>>();

  add(episode: EpisodeDigest, passThreshold: number): void {
    if (!episode.task) return;
    const task = this.#task(episode.env, episode.task.key);
    task.episodes++;
    if (episode.ok && (episodeReward(episode) ?? Number.NaN) >= passThreshold) task.passed++;
    for (const { trainable, reward } of episode.traces) {
      task[trainable ? "trainable" : "fixed"]++;
      task[trainable ? "trainableReward" : "fixedReward"] += reward;
    }
  }

  merge(other: Fields<TaskTable>): void {
    for (const [env, tasks] of other.environments) {
      for (const [key, counts] of tasks) addCounts(this.#task(env, key), counts);
    }
  }

  #task(env: string, key: string): TaskCounts {
    return entry(
      entry(this.environments, env, () => new Map()),
      key,
      emptyTask,
    );
  }

  report(scored: "trainable" | "fixed"): TaskFigures {
    const tasks = [...this.environments.values()].flatMap((byKey) => [...byKey.values()]);
    const none = tasks.filter((task) => task.passed === 0).length;
    const all = tasks.filter((task) => task.passed === task.episodes).length;
    return {
      tasks: tasks.length,
      reward_standard_error: clusteredError(tasks.map((task) => [task[scored], task[`${scored}Reward`]])),
      ...passFigures(tasks),
      tasks_solved: { none, some: tasks.length - none - all, all },
    };
  }
}

/** The cluster-robust standard error of a mean, with the usual G / (G - 1) correction for G clusters. */
function clusteredError(all: readonly (readonly [count: number, sum: number])[]): number | null {
  const clusters = all.filter(([count]) => count > 0);
  if (clusters.length < 2) return null;
  const total = clusters.reduce((sum, [count]) => sum + count, 0);
  const mean = clusters.reduce((all, [, sum]) => all + sum, 0) / total;
  const squares = clusters.reduce((all, [count, sum]) => all + (sum - count * mean) ** 2, 0);
  return Math.sqrt((squares * clusters.length) / (clusters.length - 1)) / total;
}

/** For k = 1, 2, 4, ... and for the size of the largest group. */
function passFigures(tasks: readonly TaskCounts[]) {
  const largest = tasks.reduce((most, task) => Math.max(most, task.episodes), 0);
  const figures: Record<"pass_at_k" | "pass_hat_k" | "pass_k_tasks", Record<string, number>> = {
    pass_at_k: {},
    pass_hat_k: {},
    pass_k_tasks: {},
  };
  for (let k = 1; k <= largest; k = k === largest ? k + 1 : Math.min(k * 2, largest)) {
    const able = tasks.filter((task) => task.episodes >= k);
    const mean = (estimate: typeof passAtK) =>
      able.reduce((sum, task) => sum + estimate(task.episodes, task.passed, k), 0) / able.length;
    figures.pass_at_k[k] = mean(passAtK);
    figures.pass_hat_k[k] = mean(passHatK);
    figures.pass_k_tasks[k] = able.length;
  }
  return figures;
}
