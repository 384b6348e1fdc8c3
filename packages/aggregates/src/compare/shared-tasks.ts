import { groupBy } from "@episodekit/utils";

/** The tasks that one row of a leaderboard has. */
type Tasks = ReadonlyMap<number, { readonly env: string }>;

/**
 * Chooses the rows of a leaderboard that are ranked, and the tasks that they all have. It starts from the row that has
 * most in common with the others, and adds those in order of their overlap with it. A row is left out if it would cost
 * the table over half of its results (rows × shared tasks), or of their worth, as an unfinished run would.
 */
export function chooseShared<Row extends { readonly tasks: Tasks }>(rows: readonly Row[]) {
  const holders = new Map<number, number>();
  for (const { tasks } of rows) for (const task of tasks.keys()) holders.set(task, (holders.get(task) ?? 0) + 1);
  const inCommon = ({ tasks }: Row) => [...tasks.keys()].reduce((sum, task) => sum + (holders.get(task) ?? 1) - 1, 0);
  const [first, ...others] = largestFirst(rows, inCommon);
  if (!first) return { ranked: [], shared: new Set<number>() };

  const ranked = [first];
  let shared = new Set(first.tasks.keys());
  const overlap = ({ tasks }: Row) => [...tasks.keys()].filter((task) => shared.has(task));
  let most = { results: 0, worth: 0 };
  for (const row of largestFirst(others, (other) => overlap(other).length)) {
    const left = overlap(row);
    const [results, worth] = [(ranked.length + 1) * left.length, (ranked.length + 1) * effectiveSize(left, row.tasks)];
    if (results === 0 || 2 * results < most.results || 2 * worth < most.worth) continue;
    ranked.push(row);
    shared = new Set(left);
    most = { results: Math.max(most.results, results), worth: Math.max(most.worth, worth) };
  }
  // Of several rows that have no task in common, none is first.
  return ranked.length === 1 && others.length > 0 ? { ranked: [], shared: new Set<number>() } : { ranked, shared };
}

/** How many tasks of equal weight these are worth. Environments weigh the same, so one with few tasks counts for most. */
function effectiveSize(chosen: readonly number[], tasks: Tasks): number {
  const envs = [...groupBy(chosen, (task) => tasks.get(task)?.env).values()];
  return envs.length ** 2 / envs.reduce((sum, { length }) => sum + 1 / length, 0);
}

function largestFirst<Item>(items: readonly Item[], size: (item: Item) => number): Item[] {
  const sized = items.map((item) => ({ item, size: size(item) }));
  return sized.sort((a, b) => b.size - a.size).map(({ item }) => item);
}
