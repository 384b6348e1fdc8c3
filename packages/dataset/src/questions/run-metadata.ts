import type { SavedRun } from "@episodekit/reader";
import { isRecord } from "@episodekit/utils";

function numberAt(holder: unknown, ...path: string[]): number | undefined {
  const value = path.reduce((found, key) => (isRecord(found) ? found[key] : undefined), holder);
  // A count of -1 stands for the whole dataset.
  return typeof value === "number" && value >= 0 ? value : undefined;
}

/** How many episodes a whole evaluation has. A limit on tasks may exceed the taskset, and without one only whole groups are sure. */
export interface Expected {
  readonly expected: number;
  readonly bound: "exactly" | "at most" | "at least";
}

/** What the page of samples or the config says of an evaluation of which `found` episodes are here. */
export function expectedEpisodes({ page, config, kind }: SavedRun, found: number): Expected | undefined {
  if (page || kind === "train") return page && { expected: page.total, bound: "exactly" };
  const rollouts = numberAt(config, "rollouts_per_example") || numberAt(config, "num_rollouts") || 1;
  const examples = numberAt(config, "num_examples");
  if (examples !== undefined) return { expected: examples * rollouts, bound: "exactly" };
  const limit = numberAt(config, "num_tasks") ?? numberAt(config, "select", "limit");
  if (limit !== undefined) return { expected: limit * rollouts, bound: "at most" };
  return { expected: Math.ceil(found / rollouts) * rollouts, bound: "at least" };
}

/** The dollars that these runs' `metadata.json` files record, or null if none does. */
export function recordedCost(runs: readonly SavedRun[]): number | null {
  const costs = runs.flatMap(({ config }) => numberAt(config, "cost", "total_usd") ?? []);
  return costs.length === 0 ? null : costs.reduce((sum, cost) => sum + cost);
}
