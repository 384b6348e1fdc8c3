import { exactObject } from "@episodekit/schema/exact";
import { groupBy } from "@episodekit/utils";
import type { FieldName } from "../fields.ts";
import { compareValues } from "../order.ts";
import { type Interval, rewardRange, scoreInterval } from "../stats/clustered-mean.ts";
import { clusterFinder } from "../stats/clusters.ts";
import { meanReward } from "../stats/figures.ts";
import { type Group, groupsOf } from "../stats/grouping.ts";
import { entry, increment } from "../stats/maps.ts";
import { taskTable } from "../stats/task-table.ts";
import type { EpisodeTables } from "../tables/episode-tables.ts";
import { countAt, type Selection } from "../tables/selection.ts";
import type { PairKey } from "./pairing.ts";
import { chooseShared } from "./shared-tasks.ts";
import { difference, pairedTest } from "./t-test.ts";
import { type TaskValue, taskMean } from "./task-mean.ts";

export interface RankOptions {
  /** What a row is: a field, or several joined by `+`. The default is `run`. */
  readonly by?: FieldName | undefined;
  /** What makes two tasks of an environment the same. By default their key, or else their index and prompt. */
  readonly pairBy?: PairKey | undefined;
  /** Tasks with one value of this field count as one draw in the intervals. The default is `task`. */
  readonly clusterBy?: FieldName | undefined;
}

export interface LeaderboardRow {
  readonly name: string;
  /** From 1. Rows that the data cannot tell apart share one. Null for a row that lacks shared tasks, or any reward. */
  readonly rank: number | null;
  /** The mean of its environments' means over the shared tasks. Without a rank, it is over the row's own tasks. */
  readonly reward: number | null;
  /** The 95% interval of `reward`. */
  readonly interval: Interval | null;
  /** Its reward minus the first row's. Null without a rank. */
  readonly difference: number | null;
  /** Paired by task. It is wide enough that those of all pairs of ranked rows would hold at once, at 95%. */
  readonly difference_interval: Interval | null;
  /** The mean in each environment that it has: over the shared tasks if that counts in its rank, else over its own. */
  readonly envs: Readonly<Record<string, number>>;
  /** How many tasks it has, in all and in each environment. */
  readonly tasks: number;
  readonly env_tasks: Readonly<Record<string, number>>;
  /** How many tasks it lacks that another row has. */
  readonly missing_tasks: number;
  readonly episodes: number;
  readonly failed: number;
}

export interface Leaderboard<Row = LeaderboardRow> {
  /** Best first, then those without a rank. */
  readonly rows: readonly Row[];
  /** How many tasks every ranked row has, and how many any row has. */
  readonly shared_tasks: number;
  readonly tasks: number;
  /** The same for each environment. Those with shared tasks come first. */
  readonly envs: readonly { readonly name: string; readonly tasks: number; readonly shared_tasks: number }[];
  /** True if the shared tasks are so few that no result could have told two rows apart. */
  readonly too_few: boolean;
}

type Task = TaskValue & { readonly env: string };

/** A row's episodes, and its score on each task that it has, by the task's number. */
interface Entrant {
  readonly group: Group;
  readonly tasks: ReadonlyMap<number, Task>;
}

type Standing = Pick<LeaderboardRow, "rank" | "difference" | "difference_interval">;

const UNRANKED: Standing = { rank: null, difference: null, difference_interval: null };

/** Ranks the groups of a selection on the tasks that they share. Each row comes with its episodes. */
export function leaderboardOf(
  selection: Selection,
  { by = "run", pairBy, clusterBy }: RankOptions = {},
): Leaderboard<LeaderboardRow & { readonly selection: Selection }> {
  const numberOf = taskNumbers(selection.tables, pairBy);
  const entrants = groupsOf(selection, by, { withCrashes: true }).map((group) => ({
    group,
    tasks: tasksOf(group.selection, numberOf, clusterBy),
  }));
  const { ranked, shared } = chooseShared(entrants.filter(({ tasks }) => tasks.size > 0));
  const onShared = ({ tasks }: Entrant) => Array.from(shared, (task) => tasks.get(task) as Task);
  const envOfTask = new Map(entrants.flatMap(({ tasks }) => Array.from(tasks, ([task, { env }]) => [task, env])));

  const best = ranked
    .map((entrant) => ({ entrant, tasks: onShared(entrant), reward: taskMean(onShared(entrant)).mean }))
    .sort((a, b) => difference(a.reward, b.reward));
  const { standings, tooFew } = standingsOf(best.map(({ tasks }) => tasks));
  const rowOf = (entrant: Entrant, counted: readonly Task[], standing: Standing) =>
    describe(entrant, counted, standing, envOfTask.size);
  const isRanked = new Set(ranked);
  const unranked = entrants
    .flatMap((entrant) => (isRanked.has(entrant) ? [] : rowOf(entrant, [...entrant.tasks.values()], UNRANKED)))
    .map((row) => ({ row, envs: Object.keys(row.envs).join() }))
    // Only the rewards of rows with the same environments say anything about each other.
    .sort((a, b) => compareValues(a.envs, b.envs) || (b.row.reward ?? 0) - (a.row.reward ?? 0));

  const envs = Array.from(
    groupBy(envOfTask, ([, env]) => env),
    ([name, own]) => ({ name, tasks: own.length, shared_tasks: own.filter(([task]) => shared.has(task)).length }),
  );
  return {
    rows: [
      ...best.map(({ entrant, tasks }, at) => rowOf(entrant, tasks, standings[at] as Standing)),
      ...unranked.map(({ row }) => row),
    ],
    shared_tasks: shared.size,
    tasks: envOfTask.size,
    envs: envs.sort((a, b) => Math.sign(b.shared_tasks) - Math.sign(a.shared_tasks) || compareValues(a.name, b.name)),
    too_few: tooFew,
  };
}

/** Numbers the tasks of the tables, so that the same task has one number in every run. */
function taskNumbers({ columns: { episodes } }: EpisodeTables, pairBy: PairKey | undefined): (row: number) => number {
  const numbers = new Map<string, number>();
  const next = () => numbers.size;
  return (row) => {
    const [env, index, prompt] = [episodes.env[row], episodes.taskIndex[row], episodes.promptHash[row]];
    const key = `${env} key ${episodes.taskKey[row]}`;
    const chosen = pairBy === "index" ? index : pairBy === "field" ? episodes.taskField[row] : 0;
    if (chosen) return entry(numbers, `${env} ${chosen}`, next);
    // A default key is a hash of the task's data, which changes with verifiers' release.
    const isPlaced = pairBy === undefined && index !== 0 && !Number.isNaN(prompt);
    return entry(numbers, key, isPlaced ? () => entry(numbers, `${env} ${index} ${prompt}`, next) : next);
  };
}

/** A task's score is the mean reward of its episodes, where one without traces counts as 0. A judge has no scores. */
function tasksOf(selection: Selection, numberOf: (row: number) => number, clusterBy: FieldName | undefined) {
  const tasks = new Map<number, Task>();
  if (meanReward(selection).mean === null) return tasks;
  const clusterOf = clusterFinder(selection, clusterBy);
  const attempted = taskTable(selection).filter(({ rows }) => rows.length > 0);
  for (const [task, same] of groupBy(attempted, ({ rows }) => numberOf(rows[0] as number))) {
    const rows = same.flatMap((one) => one.rows);
    const value = rows.reduce((sum, row) => sum + (selection.reward(row) ?? 0), 0) / rows.length;
    tasks.set(task, { value, env: selection.tables.env(rows[0] as number), cluster: clusterOf(rows[0] as number) });
  }
  return tasks;
}

/**
 * The standings of rows that are sorted best first. A row shares the rank before it unless it is clearly worse than the
 * first row of that rank. That takes at most two tests a row, where testing every pair would be quadratic.
 */
function standingsOf(rows: readonly (readonly Task[])[]): { standings: Standing[]; tooFew: boolean } {
  // Any pair could have come out as the first and the last, so Bonferroni's correction is for all pairs.
  const confidence = 1 - 0.05 / ((rows.length * (rows.length - 1)) / 2);
  const against = (at: number, tasks: readonly Task[]) => pairedTest(rows[at] as Task[], tasks, confidence);
  let [leader, tooFew] = [0, false];
  const standings = rows.map((tasks, at): Standing => {
    if (at === 0) return { rank: 1, difference: 0, difference_interval: null };
    const toBest = against(0, tasks);
    const [, high = 0] = (leader === 0 ? toBest : against(leader, tasks)).confidence_interval ?? [];
    if (high < 0) leader = at;
    tooFew = toBest.too_few;
    return { rank: leader + 1, difference: toBest.mean_difference, difference_interval: toBest.confidence_interval };
  });
  return { standings, tooFew };
}

/** `counted` are the tasks that its reward is taken over. */
function describe({ group, tasks }: Entrant, counted: readonly Task[], standing: Standing, allTasks: number) {
  const { selection, label } = group;
  const sample = counted.length === 0 ? null : taskMean(counted);
  const byEnv = (some: Iterable<Task>) => groupBy(some, ({ env }) => env);
  const envs = [...new Map([...byEnv(tasks.values()), ...byEnv(counted)])].sort(([a], [b]) => compareValues(a, b));
  const counts = new Map<string, number>();
  for (const { env } of tasks.values()) increment(counts, env);
  return {
    name: label,
    rank: standing.rank,
    reward: sample?.mean ?? null,
    interval: sample && scoreInterval(sample, rewardRange(counted.map(({ value }) => value))),
    difference: standing.difference,
    difference_interval: standing.difference_interval,
    envs: exactObject(envs.map(([env, own]) => [env, taskMean(own).mean])) as Record<string, number>,
    tasks: tasks.size,
    env_tasks: exactObject([...counts]) as Record<string, number>,
    missing_tasks: allTasks - tasks.size,
    episodes: selection.rows.length,
    failed: selection.rows.length - countAt(selection.tables.columns.episodes.ok, selection.rows),
    selection,
  };
}
