import { groupBy } from "@episodekit/utils";
import type { EpisodeDigest } from "../digest/digest.ts";
import type { TaskDigest } from "../digest/task.ts";
import type { FieldName } from "../fields.ts";
import { clusterFinder } from "../stats/clusters.ts";
import { entry } from "../stats/maps.ts";
import { type TaskRow, taskTable } from "../stats/task-table.ts";
import { EpisodeTables } from "../tables/episode-tables.ts";
import { countAt, meanAt, Selection } from "../tables/selection.ts";

/** The sum of one reward or metric over the episodes that have it. */
export interface NamedSum {
  sum: number;
  episodes: number;
  /** Whether its weight is negative. */
  penalty: boolean;
}

export interface TaskScore {
  /** The trainer's label for the environment, else its id. */
  readonly env: string;
  readonly envId: string;
  readonly task: TaskDigest;
  /** Equal for tasks that are not independent of each other. */
  readonly cluster?: string | undefined;
  readonly episodes: number;
  readonly failed: number;
  /** The sum of its episodes' rewards. An episode without traces adds 0. */
  readonly reward: number;
  readonly rewards: ReadonlyMap<string, NamedSum>;
  readonly metrics: ReadonlyMap<string, NamedSum>;
}

/** One side of a comparison: how a run did on each task. */
export interface RunScores {
  /** In order of first appearance. */
  readonly tasks: readonly TaskScore[];
  /** Episodes whose records do not name a task, and which nothing can pair. */
  readonly episodesWithoutTask: number;
  /** Episodes that are in no task's score, because their traces were dropped. */
  readonly droppedEpisodes: number;
  /** True if every episode is one of training, whose tasks are drawn at random. */
  readonly training?: boolean;
}

export function scoresOf(selection: Selection, clusterBy?: FieldName): RunScores {
  const clusterOf = clusterFinder(selection, clusterBy);
  const { taskKey, training } = selection.tables.columns.episodes;
  const tasks = taskTable(selection).flatMap((task) =>
    task.rows.length > 0 ? scoreOf(selection, task, clusterOf(task.rows[0] as number)) : [],
  );
  const withTask = selection.rows.filter((row) => taskKey[row] !== 0).length;
  return {
    tasks,
    episodesWithoutTask: selection.rows.length - withTask,
    droppedEpisodes: tasks.reduce((left, { episodes }) => left - episodes, withTask),
    training: countAt(training, selection.rows) === selection.rows.length,
  };
}

function scoreOf(selection: Selection, { env, rows }: TaskRow, cluster: string | undefined): TaskScore {
  const { tables } = selection;
  const { episodes } = tables.columns;
  // A request that failed before the environment answered has the label for its id.
  const answered = rows.findLast((row) => episodes.envId[row] !== episodes.env[row]);
  return {
    env,
    envId: answered === undefined ? env : (tables.text(episodes.envId, answered) as string),
    task: tables.task(rows[0] as number) as TaskDigest,
    cluster,
    episodes: rows.length,
    failed: rows.length - countAt(episodes.ok, rows),
    reward: rows.reduce((sum, row) => sum + (selection.reward(row) ?? 0), 0),
    rewards: namedSums(selection, rows, "scores"),
    metrics: namedSums(selection, rows, "metrics"),
  };
}

function namedSums(selection: Selection, rows: readonly number[], kind: "scores" | "metrics"): Map<string, NamedSum> {
  const { name, value, weight } = selection.tables.columns.values;
  const sums = new Map<string, NamedSum>();
  function add(own: readonly number[]): void {
    const last = own[own.length - 1] as number;
    const penalty = (weight[last] as number) < 0;
    const named = entry(sums, selection.tables.text(name, last) as string, () => ({ sum: 0, episodes: 0, penalty }));
    named.sum += meanAt(value, own) as number;
    named.episodes++;
  }
  for (const row of rows) {
    const values = selection.values(row, kind);
    // One trace has each name once.
    if (selection.tracesOf(row).length === 1) for (const at of values) add([at]);
    else groupBy(values, (at) => name[at]).forEach(add);
  }
  return sums;
}

/** Makes one side of a comparison from its episodes' digests. It keeps a few hundred bytes of each. */
export class TaskScores implements RunScores {
  readonly #tables = new EpisodeTables();
  readonly #agents: readonly string[] | undefined;
  #scores: RunScores | undefined;

  /** With `agents`, only their traces give an episode its reward. */
  constructor({ agents }: { readonly agents?: readonly string[] | undefined } = {}) {
    this.#agents = agents;
  }

  add(episode: EpisodeDigest): this {
    this.#tables.add(episode);
    this.#scores = undefined;
    return this;
  }

  #result(): RunScores {
    this.#scores ??= scoresOf(new Selection(this.#tables).withAgents(this.#agents));
    return this.#scores;
  }

  get tasks(): readonly TaskScore[] {
    return this.#result().tasks;
  }

  get episodesWithoutTask(): number {
    return this.#result().episodesWithoutTask;
  }

  get training(): boolean {
    return this.#result().training === true;
  }

  get droppedEpisodes(): number {
    return this.#result().droppedEpisodes;
  }
}
