import type { TaskDigest } from "@episodekit/aggregates";
import { range } from "@episodekit/aggregates/tables";
import type { SavedRun } from "@episodekit/reader";
import { groupBy, isRecord } from "@episodekit/utils";

function numberAt(holder: unknown, ...path: string[]): number | undefined {
  const value = path.reduce((found, key) => (isRecord(found) ? found[key] : undefined), holder);
  // A count of -1 stands for the whole dataset.
  return typeof value === "number" && value >= 0 ? value : undefined;
}

const rolloutsIn = (config: unknown) =>
  numberAt(config, "rollouts_per_example") || numberAt(config, "num_rollouts") || 1;

const limitIn = (config: unknown) => numberAt(config, "num_tasks") ?? numberAt(config, "select", "limit");

/** How many episodes a whole evaluation has. A limit on tasks may exceed the taskset, and without one only whole groups are sure. */
export interface Expected {
  readonly expected: number;
  readonly bound: "exactly" | "at most" | "at least";
}

/** What the page of samples or the config says of an evaluation of which `found` episodes are here. */
export function expectedEpisodes({ page, config, kind }: SavedRun, found: number): Expected | undefined {
  if (page || kind === "train") return page && { expected: page.total, bound: "exactly" };
  const rollouts = rolloutsIn(config);
  const examples = numberAt(config, "num_examples");
  if (examples !== undefined) return { expected: examples * rollouts, bound: "exactly" };
  const limit = limitIn(config);
  if (limit !== undefined) return { expected: limit * rollouts, bound: "at most" };
  return { expected: Math.ceil(found / rollouts) * rollouts, bound: "at least" };
}

/** What a partial evaluation lacks, by the tasks' indexes. */
export interface TaskGaps {
  /** The tasks with no rollout. Null if the config does not say which tasks there are. */
  readonly missing_tasks: readonly number[] | null;
  /** The tasks with some rollouts, but fewer than were asked for. */
  readonly incomplete_tasks: readonly number[];
}

/** A limit past this stands for the whole taskset. */
const MAX_LISTED_TASKS = 100_000;

/** Undefined unless the run has a config, and each of its episodes' `tasks` an index. */
export function taskGaps({ config, page }: SavedRun, tasks: readonly (TaskDigest | null)[]): TaskGaps | undefined {
  const byIndex = groupBy(tasks, (task) => Number(task?.index ?? Number.NaN));
  const indexes = [...byIndex.keys()].sort((a, b) => a - b);
  if (page || !isRecord(config) || !indexes.every(Number.isInteger)) return undefined;
  const planned = plannedIndexes(config);
  const known = new Set(planned);
  return {
    missing_tasks:
      planned && indexes.every((index) => known.has(index)) ? planned.filter((index) => !byIndex.has(index)) : null,
    incomplete_tasks: indexes.filter((index) => (byIndex.get(index)?.length ?? 0) < rolloutsIn(config)),
  };
}

/** The first tasks of the taskset, unless the config shuffles it or chooses among them. */
function plannedIndexes(config: Readonly<Record<string, unknown>>): number[] | undefined {
  const select = isRecord(config.select) ? config.select : {};
  const chooses = [select.include, select.exclude].some(
    (lists) => isRecord(lists) && Object.values(lists).flat().length > 0,
  );
  const [skip, limit] = [numberAt(select, "skip") ?? 0, numberAt(config, "num_examples") ?? limitIn(config)];
  if (config.shuffle || select.shuffle || chooses || limit === undefined || limit > MAX_LISTED_TASKS) return undefined;
  return range(skip, skip + limit);
}

/** The dollars that these runs' `metadata.json` files record, or null if none does. */
export function recordedCost(runs: readonly SavedRun[]): number | null {
  const costs = runs.flatMap(({ config }) => numberAt(config, "cost", "total_usd") ?? []);
  return costs.length === 0 ? null : costs.reduce((sum, cost) => sum + cost);
}
