import type { SavedRun } from "@episodekit/reader";
import { isRecord } from "@episodekit/schema/internal";

function numberAt(holder: unknown, ...path: string[]): number | undefined {
  const value = path.reduce((found, key) => (isRecord(found) ? found[key] : undefined), holder);
  // A count of -1 stands for the whole dataset.
  return typeof value === "number" && value >= 0 ? value : undefined;
}

/** How many episodes the whole of an evaluation has, if its page of samples or its config says. */
export function expectedEpisodes({ page, config, kind }: SavedRun): number | undefined {
  if (page || kind === "train") return page?.total;
  const tasks = numberAt(config, "num_examples") ?? numberAt(config, "num_tasks");
  const rollouts = numberAt(config, "rollouts_per_example") ?? numberAt(config, "num_rollouts") ?? 1;
  return tasks === undefined ? undefined : tasks * rollouts;
}

/** The dollars that these runs' `metadata.json` files record, or null if none does. */
export function recordedCost(runs: readonly SavedRun[]): number | null {
  const costs = runs.flatMap(({ config }) => numberAt(config, "cost", "total_usd") ?? []);
  return costs.length === 0 ? null : costs.reduce((sum, cost) => sum + cost);
}
