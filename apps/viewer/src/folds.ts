import { type Dimension, episodeTotals, type GroupFigures, RunStats, TaskScores } from "@episodekit/aggregates";
import type { Curves, Overview, Progress, StepPoint } from "./api.ts";
import type { Entry } from "./run-index.ts";
import type { Fold } from "./selection.ts";

const MAX_GROUPS = 200;

export const SORT_KEYS = ["step", "reward", "turns", "totalTokens", "cost", "seconds"] as const;

export function overview(by: Dimension): Fold<Omit<Overview, keyof Progress>> {
  const stats = new RunStats({ by: [by] });
  return {
    add: (entry) => stats.add(entry.digest),
    result() {
      const report = stats.report();
      const groups = [...(report.by[by] ?? [])];
      // Only so many fit, and the hardest tasks are the ones worth a look.
      if (by === "task") groups.sort((a, b) => (a.avg_reward ?? 0) - (b.avg_reward ?? 0));
      return { report: { ...report, by: { [by]: groups.slice(0, MAX_GROUPS) } }, groups: groups.length };
    },
  };
}

export function curves(): Fold<Omit<Curves, keyof Progress>> {
  const stats = { train: new RunStats({ by: ["step"] }), eval: new RunStats({ by: ["step"] }) };
  const points = (kind: keyof typeof stats) => stats[kind].report().by.step?.map(toPoint) ?? [];
  return {
    add: ({ digest }) => digest.step !== null && stats[digest.kind].add(digest),
    result: () => ({ train: points("train"), eval: points("eval") }),
  };
}

function toPoint(group: GroupFigures): StepPoint {
  return {
    step: Number(group.key),
    episodes: group.episodes,
    reward: group.avg_reward,
    error: group.reward_standard_error,
    failed: group.avg_error,
    truncated: group.avg_truncated,
    tokens: group.num_total_tokens / group.episodes,
  };
}

/** In the order of the run unless there is a `key`. An episode without the figure comes last either way. */
export function ordered(key: (typeof SORT_KEYS)[number] | undefined, descending: boolean): Fold<readonly Entry[]> {
  const ranked: { entry: Entry; rank: number }[] = [];
  const figure = ({ digest }: Entry) =>
    key === undefined ? ranked.length : key === "step" ? digest.step : episodeTotals(digest)[key];
  return {
    add(entry) {
      const value = figure(entry);
      ranked.push({ entry, rank: value === null ? Number.MAX_VALUE : descending ? -value : value });
    },
    // What was sorted last time is one run for the merge sort, so only the new entries cost much.
    result: () => ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry),
  };
}

export function taskScores(agents: readonly string[] | undefined): Fold<TaskScores> {
  const scores = new TaskScores({ agents });
  return { add: (entry) => scores.add(entry.digest), result: () => scores };
}
