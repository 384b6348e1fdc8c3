import type { EpisodeDigest } from "../digest/digest.ts";
import { droppedReason, episodeReward } from "../digest/totals.ts";
import { passAtK, passHatK } from "../pass-at-k.ts";
import type { Fields } from "./distribution.ts";
import { addCounts, entry, increment } from "./maps.ts";

interface Attempts {
  episodes: number;
  passed: number;
}

interface Task {
  readonly counts: Attempts & Record<"trainable" | "trainableReward" | "fixed" | "fixedReward", number>;
  /** Its attempts in a training run, by `groupOf`. */
  groups?: Map<string, Attempts>;
}

const emptyTask = (): Task => ({
  counts: { episodes: 0, passed: 0, trainable: 0, trainableReward: 0, fixed: 0, fixedReward: 0 },
});

/** The figures that depend on which episodes tried the same task. Keys of the three maps are values of k. */
export interface TaskFigures {
  readonly tasks: number;
  /** The standard error of `avg_reward`, clustered by task. Null with fewer than two tasks. */
  readonly reward_standard_error: number | null;
  /** The chance that one of k attempts at a task passes. */
  readonly pass_at_k: Readonly<Record<string, number>>;
  /** pass^k: the chance that all of k attempts pass. */
  readonly pass_hat_k: Readonly<Record<string, number>>;
  /** How many tasks, or groups, have at least k episodes, and so stand behind the two figures for k. */
  readonly pass_k_tasks: Readonly<Record<string, number>>;
  /**
   * What the k attempts are drawn from. In a training run it is a group, since a task comes back under other policies.
   */
  readonly pass_k_within: "task" | "group";
  /** How many tasks were passed by none, by some and by all of their episodes that were not dropped. */
  readonly tasks_solved: { readonly none: number; readonly some: number; readonly all: number };
}

/** A few counts for each task, and in a training run for each group. */
export class TaskTable {
  /** By environment, then by key, because a taskset may choose its own keys. */
  readonly environments = new Map<string, Map<string, Task>>();

  add(episode: EpisodeDigest, passThreshold: number): void {
    if (!episode.task) return;
    const task = this.#task(episode.env, episode.task.key);
    if (droppedReason(episode) !== null) return;
    const { counts } = task;
    for (const { trainable, reward, dropped } of episode.traces) {
      if (dropped != null) continue;
      counts[trainable ? "trainable" : "fixed"]++;
      counts[trainable ? "trainableReward" : "fixedReward"] += reward;
    }
    const passed = Number(passes(episode, passThreshold));
    counts.episodes++;
    counts.passed += passed;
    const group = groupOf(episode);
    if (group !== null) addToGroup(task, group, { episodes: 1, passed });
  }

  merge(other: Fields<TaskTable>): void {
    for (const [env, tasks] of other.environments) {
      for (const [key, { counts, groups }] of tasks) {
        const task = this.#task(env, key);
        addCounts(task.counts, counts);
        for (const [group, attempts] of groups ?? []) addToGroup(task, group, attempts);
      }
    }
  }

  #task(env: string, key: string): Task {
    return entry(
      entry(this.environments, env, () => new Map()),
      key,
      emptyTask,
    );
  }

  report(scored: "trainable" | "fixed"): TaskFigures {
    const whole = [...this.environments.values()].flatMap((byKey) => [...byKey.values()]);
    const tasks = whole.map((task) => task.counts);
    const tried = tasks.filter((task) => task.episodes > 0);
    const none = tried.filter((task) => task.passed === 0).length;
    const all = tried.filter((task) => task.passed === task.episodes).length;
    return {
      tasks: tasks.length,
      reward_standard_error: clusteredError(tasks.map((task) => [task[scored], task[`${scored}Reward`]])),
      ...passFigures(whole.flatMap(comparableAttempts), largestK([...this.environments.values()])),
      pass_k_within: whole.some((task) => task.groups) ? "group" : "task",
      tasks_solved: { none, some: tried.length - none - all, all },
    };
  }
}

export function passes(episode: EpisodeDigest, passThreshold: number): boolean {
  return episode.ok && (episodeReward(episode) ?? Number.NaN) >= passThreshold;
}

/** What the attempts of one policy at a task share in a training run: their group, else their step. Null outside one. */
export function groupOf({ kind, step, group }: EpisodeDigest): string | null {
  if (group && (kind === "train" || step !== null)) return `group ${group}`;
  return step === null ? null : `${kind} ${step}`;
}

function addToGroup(task: Task, group: string, attempts: Attempts): void {
  task.groups ??= new Map();
  addCounts(
    entry(task.groups, group, () => ({ episodes: 0, passed: 0 })),
    attempts,
  );
}

/** The sets of a task's attempts that pass@k draws from: each group, and those that are in none. */
function comparableAttempts(task: Task): Attempts[] {
  return [...(task.groups?.values() ?? []), ungrouped(task)];
}

function ungrouped({ counts, groups }: Task): Attempts {
  const grouped = [...(groups?.values() ?? [])];
  const rest = (name: keyof Attempts) => grouped.reduce((left, group) => left - group[name], counts[name]);
  return { episodes: rest("episodes"), passed: rest("passed") };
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

/**
 * The size of the largest group. A step that drew a task twice, and recorded no groups, seems to have one of twice the
 * size, so such groups count with the size that is commonest in their environment.
 */
function largestK(environments: readonly ReadonlyMap<string, Task>[]): number {
  let largest = 0;
  for (const tasks of environments) {
    const sizes = new Map<number, number>();
    for (const task of tasks.values()) {
      largest = Math.max(largest, ungrouped(task).episodes);
      for (const [group, { episodes }] of task.groups ?? []) {
        if (group.startsWith("train ")) increment(sizes, episodes);
        else largest = Math.max(largest, episodes);
      }
    }
    const [commonest = 0] = [...sizes].sort(([a, m], [b, n]) => n - m || b - a)[0] ?? [];
    largest = Math.max(largest, commonest);
  }
  return largest;
}

/** For k = 1, 2, 4, ... and for `largest`. */
function passFigures(tasks: readonly Attempts[], largest: number) {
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
