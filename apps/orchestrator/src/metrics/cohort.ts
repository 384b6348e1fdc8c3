import { groupBy } from "@episodekit/utils";
import { sum } from "../collections.ts";
import { COUNTS, type EpisodeFigures, isDropped, keepTraces, type TraceFigures } from "./figures.ts";
import { distribution, type Metrics, merged, prefixed, share } from "./statistics.ts";

/** `all` is every episode. `effective` is the traces that trained or, in an eval, that could have. */
export type Cohort = "all" | "effective";

/** prime-rl's metrics for one cohort, under the cohort's name. */
export function cohortMetrics(cohort: Cohort, episodes: readonly EpisodeFigures[]): Metrics {
  const totals = COUNTS.map((name) =>
    distribution(
      name,
      episodes.map(({ traces }) => sum(traces.map((trace) => trace.counts[name]))),
    ),
  );
  const failures = [
    share("has_error/mean", episodes, (episode) => !episode.ok),
    share("cancelled/mean", episodes, (episode) => episode.cancelled),
  ];
  const agents = [...splitByAgent(episodes)].map(([agent, own]) =>
    prefixed(agent, traceMetrics(own.flatMap(({ traces }) => traces)), cohort === "all" ? outcomeMetrics(own) : {}),
  );
  return prefixed(cohort, ...totals, ...(cohort === "all" ? failures : []), ...agents);
}

/** For each agent's name, the episodes with only that agent's traces. */
export function splitByAgent(episodes: readonly EpisodeFigures[]): Map<string, EpisodeFigures[]> {
  const names = new Set(episodes.flatMap(({ traces }) => traces.map((trace) => trace.agent)));
  return new Map([...names].map((name) => [name, keepTraces(episodes, (trace) => trace.agent === name)]));
}

/** The rewards of each group's traces. Dropped traces are left out, and so is a group that has no others. */
export function groupRewards(episodes: readonly EpisodeFigures[]): number[][] {
  const groups = [...groupBy(episodes, (episode) => episode.group).values()];
  return groups
    .map((members) => members.flatMap(({ traces }) => traces.flatMap((trace) => trace.reward ?? [])))
    .filter((rewards) => rewards.length > 0);
}

function traceMetrics(traces: readonly TraceFigures[]): Metrics {
  const values = traces.flatMap((trace) => [
    ...(trace.reward === undefined ? [] : [["reward", trace.reward] as const]),
    ...Object.entries(trace.counts),
    ...trace.values,
  ]);
  const stops = traces.flatMap((trace) => trace.stopCondition ?? []);
  const training = traces.flatMap((trace) => trace.training ?? []);
  return merged(
    ...[...groupBy(values, ([name]) => name)].map(([name, entries]) =>
      distribution(
        name,
        entries.map(([, value]) => value),
      ),
    ),
    share("is_truncated/mean", traces, (trace) => trace.truncated),
    share("is_completed/mean", traces, (trace) => trace.completed),
    share("is_trainable/mean", training, ({ hasSignal }) => hasSignal),
    share("is_admitted/mean", training, ({ admitted }) => admitted),
    share("stop_condition/generation_truncated", traces, (t) => t.truncated && t.stopCondition !== "prompt_too_long"),
    ...[...new Set(stops)].map((name) => share(`stop_condition/${name}`, stops, (stop) => stop === name)),
  );
}

function outcomeMetrics(episodes: readonly EpisodeFigures[]): Metrics {
  const traces = episodes.flatMap(({ traces, cancelled }) => traces.map((trace) => ({ ...trace, cancelled })));
  const errors = groupBy(
    traces.flatMap((trace) => trace.errorType ?? []),
    (type) => type,
  );
  const solved = groupRewards(episodes).map((rewards) =>
    sum(rewards) === 0 ? "none" : rewards.every((reward) => reward === 1) ? "all" : "some",
  );
  return merged(
    share("has_error/mean", traces, (trace) => !trace.ok),
    share("cancelled/mean", traces, (trace) => trace.cancelled),
    // Only where there are any, since prime-rl has no such key.
    traces.some(isDropped) ? share("is_dropped/mean", traces, isDropped) : {},
    ...[...errors].map(([type, found]) => ({ [`error/${type}`]: found.length })),
    ...["none", "all", "some"].map((name) => share(`solved_${name}`, solved, (how) => how === name)),
  );
}
