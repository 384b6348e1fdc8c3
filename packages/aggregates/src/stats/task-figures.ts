import { groupBy } from "@episodekit/utils";
import type { FieldName } from "../fields.ts";
import { passAtK, passHatK } from "../pass-at-k.ts";
import type { Selection } from "../tables/selection.ts";
import { clusteredMean, type Interval, rewardRange, scoreInterval } from "./clustered-mean.ts";
import { clusterFinder } from "./clusters.ts";
import { entry, increment } from "./maps.ts";
import { soleModels } from "./run-models.ts";
import { groupOf, type PassOptions, passTest, type TaskRow, taskTable } from "./task-table.ts";

export interface FigureOptions extends PassOptions {
  /** Episodes with one value of this field count as one draw in the error and the interval. The default is `task`. */
  readonly clusterBy?: FieldName | undefined;
}

/** The figures that depend on which episodes tried the same task. Keys of the three maps are values of k. */
export interface TaskFigures {
  readonly tasks: number;
  /** The standard error of `avg_reward`, clustered by task or by `clusterBy`. Null with fewer than two clusters. */
  readonly reward_standard_error: number | null;
  /** The 95% interval of `avg_reward`. Unlike a multiple of the error, it holds at 0%, at 100% and for a few tasks. */
  readonly reward_interval: Interval | null;
  /** How many clusters stand behind those two. */
  readonly clusters: number;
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

interface RewardSum {
  traces: number;
  reward: number;
}

/** `scored` are the traces that the mean reward is taken over. */
export function taskFigures(selection: Selection, options: FigureOptions, scored: readonly number[]): TaskFigures {
  const { tables } = selection;
  const { reward, trainable, dropped } = tables.columns.traces;
  // The scored traces are all trainable or all fixed.
  const side = trainable[scored[0] ?? -1];
  const isScored = (trace: number) => trainable[trace] === side && dropped[trace] === 0;
  const tasks: TaskRow[] = [...groupBy(taskTable(selection), ({ env }) => env).values()].flat();

  const solved = { none: 0, some: 0, all: 0 };
  const [passes, clusterOf] = [passTest(selection, options), clusterFinder(selection, options.clusterBy)];
  const clusters = new Map<unknown, RewardSum>();
  const emptySum = () => ({ traces: 0, reward: 0 });
  const byModel = modelFinder(selection);
  const byGroup = (row: number) => groupOf(tables, row);
  const attempts: Attempts[] = [];
  tasks.forEach(({ env, rows }) => {
    if (rows.length === 0) return;
    rows.forEach((row) => {
      const cluster = entry(clusters, clusterOf(row) ?? rows, emptySum);
      selection.tracesOf(row).forEach((trace) => {
        if (!isScored(trace)) return;
        cluster.traces++;
        cluster.reward += reward[trace] as number;
      });
    });
    let passedInAll = 0;
    for (const ofModel of byModel ? split(rows, byModel) : [rows]) {
      for (const members of split(ofModel, byGroup)) {
        const passed = members.filter(passes).length;
        attempts.push({ env, group: byGroup(members[0] as number), episodes: members.length, passed });
        passedInAll += passed;
      }
    }
    solved[passedInAll === 0 ? "none" : passedInAll === rows.length ? "all" : "some"]++;
  });
  return {
    tasks: tasks.length,
    ...rewardError(clusters.values(), rewardRange(scored.map((trace) => reward[trace] as number))),
    ...passFigures(attempts, largestK(attempts)),
    pass_k_within: attempts.some(({ group }) => group !== null) ? "group" : "task",
    tasks_solved: solved,
  };
}

/** Rows by a key that they nearly always share. */
function split(rows: readonly number[], keyOf: (row: number) => unknown): (readonly number[])[] {
  const first = keyOf(rows[0] as number);
  return rows.every((row) => keyOf(row) === first) ? [rows] : [...groupBy(rows, keyOf).values()];
}

/** Gives the model of an episode's run, since the attempts of two models are neither's pass@k. Undefined for one run. */
function modelFinder(selection: Selection): ((row: number) => unknown) | undefined {
  const { runLabel } = selection.tables.columns.episodes;
  const first = runLabel[selection.rows[0] ?? 0];
  if (selection.rows.every((row) => runLabel[row] === first)) return undefined;
  const models = soleModels(selection);
  return (row) => models.get(runLabel[row] as number);
}

/** The error and the interval of the mean of some clusters' rewards. */
function rewardError(all: Iterable<RewardSum>, range: Interval) {
  const sums = [...all].filter(({ traces }) => traces > 0);
  const total = (name: keyof RewardSum) => sums.reduce((sum, cluster) => sum + cluster[name], 0);
  const mean = total("reward") / total("traces");
  const sample = clusteredMean(
    mean,
    sums.map(({ traces, reward }) => ({ weight: traces, residual: reward - traces * mean })),
  );
  return {
    reward_standard_error: sums.length < 2 ? null : Math.sqrt(sample.variance),
    reward_interval: sums.length === 0 ? null : scoreInterval(sample, range),
    clusters: sums.length,
  };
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
