import { passAtK, passHatK } from "../pass-at-k.ts";
import { type Selection, sumAt } from "../tables/selection.ts";
import { groupBy, increment } from "./maps.ts";
import { countPassed, groupOf, type TaskRow, taskTable } from "./task-table.ts";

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

/** Attempts of one policy at one task, which pass@k draws from. */
interface Attempts {
  readonly env: string;
  /** Their `groupOf`. */
  readonly group: string | null;
  readonly episodes: number;
  readonly passed: number;
}

/** `scored` are the traces that the mean reward is taken over. */
export function taskFigures(selection: Selection, passThreshold: number, scored: readonly number[]): TaskFigures {
  const { tables } = selection;
  const { reward, trainable, dropped } = tables.columns.traces;
  // The scored traces are all trainable or all fixed.
  const side = trainable[scored[0] ?? -1];
  const isScored = (trace: number) => trainable[trace] === side && dropped[trace] === 0;
  const tasks: TaskRow[] = [...groupBy(taskTable(selection), ({ env }) => env).values()].flat();

  const solved = { none: 0, some: 0, all: 0 };
  const clusters: [count: number, sum: number][] = [];
  const attempts: Attempts[] = [];
  for (const { env, rows } of tasks) {
    if (rows.length === 0) continue;
    const traces: number[] = [];
    for (const row of rows) for (const trace of selection.tracesOf(row)) if (isScored(trace)) traces.push(trace);
    clusters.push([traces.length, sumAt(reward, traces)]);
    let passedInAll = 0;
    for (const [group, members] of groupBy(rows, (row) => groupOf(tables, row))) {
      const passed = countPassed(selection, members, passThreshold);
      attempts.push({ env, group, episodes: members.length, passed });
      passedInAll += passed;
    }
    solved[passedInAll === 0 ? "none" : passedInAll === rows.length ? "all" : "some"]++;
  }
  return {
    tasks: tasks.length,
    reward_standard_error: clusteredError(clusters),
    ...passFigures(attempts, largestK(attempts)),
    pass_k_within: attempts.some(({ group }) => group !== null) ? "group" : "task",
    tasks_solved: solved,
  };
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
function largestK(attempts: readonly Attempts[]): number {
  let largest = 0;
  for (const ofEnv of groupBy(attempts, ({ env }) => env).values()) {
    const sizes = new Map<number, number>();
    for (const { group, episodes } of ofEnv) {
      if (group?.startsWith("train ")) increment(sizes, episodes);
      else largest = Math.max(largest, episodes);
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
