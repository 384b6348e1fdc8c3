import { taskLabel } from "../digest/task.ts";
import { type ComponentComparison, compareComponents, type Disagreement, findDisagreement } from "./components.ts";
import { type Pair, type PairKey, pairTasks, unpaired } from "./pairing.ts";
import { difference, type MeanDifference, pairedTest, unpairedTest } from "./t-test.ts";
import type { RunScores, TaskScore } from "./task-scores.ts";

export interface CompareOptions {
  /**
   * The default, `auto`, pairs by key, and then what is left by index unless the runs number their tasks differently.
   * Two samples of training are paired only if most of their tasks are in both.
   * `none` is for two samples of one pool of tasks, and compares them unpaired.
   */
  readonly pairBy?: PairKey | "auto" | "none" | undefined;
  /** True treats the two as samples of one pool of tasks under `auto`, even if they are not of training. */
  readonly sampled?: boolean | undefined;
  /** True if both are parts of one run. A task then keeps its key, so `auto` pairs nothing by index. */
  readonly sameRun?: boolean | undefined;
  /** Of the interval, between 0 and 1. The default is 0.95. */
  readonly confidence?: number | undefined;
  /** Whether the episodes were chosen by their reward, which biases the comparison. The result passes it on. */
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
export interface Comparison extends MeanDifference {
  readonly paired_tasks: number;
  /**
   * A paired test is over the paired tasks. An unpaired one is over `only_in_a` and `only_in_b`, which then hold all.
   */
  readonly test: "paired" | "unpaired";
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
  /** Episodes that are left out because their traces were dropped. */
  readonly dropped_episodes: { readonly a: number; readonly b: number };
  /** Episodes that are left out because the other kind was compared. Null if there are none. */
  readonly other_kind: { readonly kind: "train" | "eval"; readonly episodes: number } | null;
  /** How many pairs were made by index although their prompts differ. They may not be the same tasks. */
  readonly index_pairs_with_different_prompts: number;
  /** If true, the figures describe the episodes that a filter on the reward kept, and not the runs. */
  readonly filtered_by_reward: boolean;
  /** Each named reward, then each metric. */
  readonly components: readonly ComponentComparison[];
  /** Set if the rewards moved in opposite directions. */
  readonly disagreement: Disagreement | null;
}

export function compareRuns(a: RunScores, b: RunScores, options: CompareOptions = {}): Comparison {
  const { confidence = 0.95, filteredByReward = false } = options;
  if (!(confidence > 0 && confidence < 1)) throw new RangeError(`A confidence is between 0 and 1, not ${confidence}.`);
  const matching = matchTasks(a, b, options);
  const [paired, matched] = [matching !== null, matching ?? []];
  const withEnv = [a.tasks, b.tasks].some((tasks) => tasks.some(({ env }) => env !== tasks[0]?.env));
  const pairs = matched.map((pair) => toTaskPair(pair, withEnv)).sort((x, y) => x.difference - y.difference);
  const differences = pairs.map((pair) => pair.difference);
  const pairedBy = (by: PairKey) => matched.filter((pair) => pair.by === by).length;
  const alone = (side: "a" | "b") =>
    unpaired({ a, b }[side].tasks, matched, side).map((task) => toResult([task], withEnv));
  const only = { a: alone("a"), b: alone("b") };

  const tasks = (side: "a" | "b") =>
    paired ? matched.map((pair) => pair[side]) : { a, b }[side].tasks.map((task) => [task]);
  const rewards = (side: "a" | "b") =>
    tasks(side).map((pooled) => ({ value: toResult(pooled, false).reward, cluster: pooled[0]?.cluster }));
  const total = (paired ? pairedTest : unpairedTest)(rewards("a"), rewards("b"), confidence);
  const components = compareComponents(tasks("a"), tasks("b"), paired, confidence);
  return {
    paired_tasks: pairs.length,
    ...total,
    confidence,
    won: differences.filter((difference) => difference > 0).length,
    lost: differences.filter((difference) => difference < 0).length,
    tied: differences.filter((difference) => difference === 0).length,
    paired_by: { key: pairedBy("key"), index: pairedBy("index"), field: pairedBy("field") },
    pairs,
    only_in_a: only.a,
    only_in_b: only.b,
    episodes_without_task: { a: a.episodesWithoutTask, b: b.episodesWithoutTask },
    dropped_episodes: { a: a.droppedEpisodes, b: b.droppedEpisodes },
    other_kind: null,
    index_pairs_with_different_prompts: matched.filter((pair) => pair.by === "index" && promptsDiffer(pair)).length,
    filtered_by_reward: filteredByReward,
    test: paired ? "paired" : "unpaired",
    components,
    disagreement: findDisagreement(total, components),
  };
}

/** Null if the runs are to be compared unpaired. */
function matchTasks(a: RunScores, b: RunScores, { pairBy = "auto", sampled, sameRun }: CompareOptions): Pair[] | null {
  if (pairBy === "none") return null;
  if (pairBy !== "auto") return pairTasks(a.tasks, b.tasks, pairBy);
  const matched = pairTasks(a.tasks, b.tasks, sameRun ? "key" : "auto");
  const mostAreAlone = 2 * matched.length < Math.min(a.tasks.length, b.tasks.length);
  return mostAreAlone && (sampled || (a.training && b.training)) ? null : matched;
}

function promptsDiffer({ a, b }: Pair): boolean {
  const tasks = [...a, ...b].map(({ task }) => task);
  // A task with no prompt in its data has no hash, but its excerpt comes from its first message.
  return (
    new Set(tasks.map((task) => task.prompt)).size > 1 ||
    new Set(tasks.flatMap((task) => task.promptHash ?? [])).size > 1
  );
}

function toTaskPair(pair: Pair, withEnv: boolean): TaskPair {
  const [a, b] = [toResult(pair.a, withEnv), toResult(pair.b, withEnv)];
  return { a, b, difference: difference(a.reward, b.reward) };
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
