import { taskLabel } from "../digest/task.ts";
import { type Pair, type PairKey, pairTasks, unpaired } from "./pairing.ts";
import { criticalValue, twoSidedP } from "./student-t.ts";
import type { TaskScore, TaskScores } from "./task-scores.ts";

export interface CompareOptions {
  /** The default, `auto`, pairs by key, and then what is left by index unless the runs number their tasks differently. */
  readonly pairBy?: PairKey | "auto" | undefined;
  /** Of the interval, between 0 and 1. The default is 0.95. */
  readonly confidence?: number | undefined;
  /**
   * Whether the episodes were chosen by their reward, which biases the comparison. The result passes it on.
   * @since 1.1.0
   */
  readonly filteredByReward?: boolean | undefined;
}

/** How one run did on one task. */
export interface TaskResult {
  readonly key: string;
  /** What to call it. It starts with the environment, if either run has several. */
  readonly label: string;
  /** The trainer's label for the environment, else its id. */
  readonly env: string;
  readonly env_id: string;
  /** The start of the prompt. */
  readonly prompt: string;
  readonly episodes: number;
  readonly failed: number;
  /** The mean over its episodes, failed ones too. An episode without traces counts as 0. */
  readonly reward: number;
}

export interface TaskPair {
  readonly a: TaskResult;
  readonly b: TaskResult;
  readonly difference: number;
}

/** Run B against run A. Every task weighs the same, and every difference is B minus A. */
export interface Comparison {
  readonly paired_tasks: number;
  /** The three means are over the paired tasks, and null if there are none. */
  readonly mean_difference: number | null;
  readonly mean_a: number | null;
  readonly mean_b: number | null;
  /** These three are those of a paired t-test, and null with fewer than two pairs. */
  readonly standard_error: number | null;
  readonly confidence_interval: readonly [low: number, high: number] | null;
  /** Two-sided. Also null if all the differences are equal, when the test says nothing. */
  readonly p_value: number | null;
  readonly confidence: number;
  /** The tasks on which B did better, worse and the same. */
  readonly won: number;
  readonly lost: number;
  readonly tied: number;
  readonly paired_by: Readonly<Record<PairKey, number>>;
  /** From B's worst loss to its best win. */
  readonly pairs: readonly TaskPair[];
  readonly only_in_a: readonly TaskResult[];
  readonly only_in_b: readonly TaskResult[];
  readonly episodes_without_task: { readonly a: number; readonly b: number };
  /**
   * Episodes that are left out because their traces were dropped.
   * @since 1.1.0
   */
  readonly dropped_episodes: { readonly a: number; readonly b: number };
  /**
   * How many pairs were made by index although their prompts differ. They may not be the same tasks.
   * @since 1.1.0
   */
  readonly index_pairs_with_different_prompts: number;
  /**
   * If true, the figures describe the episodes that a filter on the reward kept, and not the runs.
   * @since 1.1.0
   */
  readonly filtered_by_reward: boolean;
}

/** Sums of the same rewards in another order can differ by this share of their size. */
const ROUNDING = 1e-12;

export function compareRuns(a: TaskScores, b: TaskScores, options: CompareOptions = {}): Comparison {
  const { pairBy = "auto", confidence = 0.95, filteredByReward = false } = options;
  if (!(confidence > 0 && confidence < 1)) throw new RangeError(`A confidence is between 0 and 1, not ${confidence}.`);
  const matched = pairTasks(a.tasks, b.tasks, pairBy);
  const withEnv = [a.tasks, b.tasks].some((tasks) => tasks.some(({ env }) => env !== tasks[0]?.env));
  const pairs = matched.map((pair) => toTaskPair(pair, withEnv)).sort((x, y) => x.difference - y.difference);
  const differences = pairs.map((pair) => pair.difference);
  const pairedBy = (by: PairKey) => matched.filter((pair) => pair.by === by).length;
  return {
    paired_tasks: pairs.length,
    mean_difference: mean(differences),
    mean_a: mean(pairs.map((pair) => pair.a.reward)),
    mean_b: mean(pairs.map((pair) => pair.b.reward)),
    ...pairedTest(differences, confidence),
    confidence,
    won: differences.filter((difference) => difference > 0).length,
    lost: differences.filter((difference) => difference < 0).length,
    tied: differences.filter((difference) => difference === 0).length,
    paired_by: { key: pairedBy("key"), index: pairedBy("index"), field: pairedBy("field") },
    pairs,
    only_in_a: unpaired(a.tasks, matched, "a").map((task) => toResult([task], withEnv)),
    only_in_b: unpaired(b.tasks, matched, "b").map((task) => toResult([task], withEnv)),
    episodes_without_task: { a: a.episodesWithoutTask, b: b.episodesWithoutTask },
    dropped_episodes: { a: a.droppedEpisodes, b: b.droppedEpisodes },
    index_pairs_with_different_prompts: matched.filter((pair) => pair.by === "index" && promptsDiffer(pair)).length,
    filtered_by_reward: filteredByReward,
  };
}

function promptsDiffer({ a, b }: Pair): boolean {
  const tasks = [...a, ...b].map(({ task }) => task);
  // A task with no prompt in its data has no hash, but its excerpt comes from its first message.
  return (
    new Set(tasks.map((task) => task.prompt)).size > 1 ||
    new Set(tasks.flatMap((task) => task.promptHash ?? [])).size > 1
  );
}

function mean(values: readonly number[]): number | null {
  return values.length === 0 ? null : values.reduce((sum, value) => sum + value) / values.length;
}

function pairedTest(differences: readonly number[], confidence: number) {
  const [centre, df] = [mean(differences), differences.length - 1];
  if (centre === null || df === 0) return { standard_error: null, confidence_interval: null, p_value: null };
  const error = Math.sqrt(differences.reduce((sum, value) => sum + (value - centre) ** 2, 0) / df / (df + 1));
  const margin = criticalValue(confidence, df) * error;
  return {
    standard_error: error,
    confidence_interval: [centre - margin, centre + margin] as const,
    p_value: error > ROUNDING * Math.abs(centre) ? twoSidedP(centre / error, df) : null,
  };
}

function toTaskPair(pair: Pair, withEnv: boolean): TaskPair {
  const [a, b] = [toResult(pair.a, withEnv), toResult(pair.b, withEnv)];
  const difference = b.reward - a.reward;
  return { a, b, difference: Math.abs(difference) <= ROUNDING * Math.abs(a.reward) ? 0 : difference };
}

function toResult(scores: readonly TaskScore[], withEnv: boolean): TaskResult {
  const { task, env, envId } = scores[0] as TaskScore;
  const total = (name: "episodes" | "failed" | "reward") => scores.reduce((sum, score) => sum + score[name], 0);
  return {
    key: task.key,
    label: withEnv ? `${env} ${taskLabel(task)}` : taskLabel(task),
    env,
    env_id: envId,
    prompt: task.prompt,
    episodes: total("episodes"),
    failed: total("failed"),
    reward: total("reward") / total("episodes"),
  };
}
