import { groupBy } from "@episodekit/utils";
import { max, mean, sum } from "../collections.ts";
import type { Group } from "../dispatch/group.ts";
import { cohortMetrics } from "../metrics/cohort.ts";
import type { EpisodeFigures, TraceFigures } from "../metrics/figures.ts";
import { headlinesFirst, type Metrics, merged, prefixed, share } from "../metrics/statistics.ts";
import type { ScoredGroup, ScoredTrace } from "./score-group.ts";
import { staleness } from "./staleness.ts";

export interface Totals {
  readonly tokens: number;
  readonly rollouts: number;
  readonly tasks: number;
}

/** A closed group without its episodes, which may have been logged long before the step ends. */
export type GroupRecord = Pick<ScoredGroup, "group" | "cancelled" | "admitted" | "figures">;

export interface StepRecord {
  readonly step: number;
  /** The groups that closed since the last batch shipped: the `all` cohort. */
  readonly groups: readonly GroupRecord[];
  readonly batch: readonly ScoredTrace[];
  /** How many queued traces were dropped as stale since then. */
  readonly dropped: number;
  /** Over the steps before this one. */
  readonly totals: Totals;
}

const tokensOf = (traces: readonly TraceFigures[], kind: "total" | "input" | "output") =>
  sum(traces.map((trace) => trace.counts[`num_${kind}_tokens`]));

const tracesOf = (episodes: readonly EpisodeFigures[]) => episodes.flatMap((episode) => episode.traces);

/** `totals`, with these groups added. */
export function addToTotals(groups: readonly GroupRecord[], totals: Totals = { tokens: 0, rollouts: 0, tasks: 0 }) {
  const traces = tracesOf(groups.flatMap((group) => group.figures));
  return {
    tokens: totals.tokens + tokensOf(traces, "total"),
    rollouts: totals.rollouts + traces.length,
    tasks: totals.tasks + groups.length,
  };
}

/** A shipped step's metrics, under prime-rl's names. */
export function stepMetrics({ step, groups, batch, dropped, totals }: StepRecord): Metrics {
  const all = groups.flatMap((group) => group.figures);
  const effective = [...groupBy(batch, (item) => item.episode).values()].map((items): EpisodeFigures => {
    const { group } = items[0] as ScoredTrace;
    const traces = items.map((item) => item.figures);
    return { env: group.env.name, group: group.id, ok: true, cancelled: false, traces };
  });
  const envs = new Set([...groups, ...batch].map(({ group }) => group.env.name));

  const scope = (name: string, label: string, includes: (env: string) => boolean) => {
    const own = (episodes: readonly EpisodeFigures[]) => episodes.filter(({ env }) => includes(env));
    const closed = groups.filter(({ group }) => includes(group.env.name));
    return {
      ...prefixed(`train/${name}`, cohortMetrics("all", own(all)), cohortMetrics("effective", own(effective))),
      [`dispatcher/cancelled/${label}`]: sum(closed.map((group) => group.cancelled)),
      [`dispatcher/errored/${label}`]: own(all).filter((episode) => !episode.ok).length,
    };
  };
  const envOfEachTrace = all.flatMap(({ env, traces }) => traces.map(() => env));
  const perEnv = [...envs].flatMap((name) => [
    scope(name, name, (env) => env === name),
    share(`batch/${name}`, envOfEachTrace, (env) => env === name),
    share(
      `curriculum/${name}/admission_rate`,
      groups.filter(({ group, cancelled }) => group.env.name === name && cancelled === 0),
      (group) => group.admitted,
    ),
  ]);

  const metrics = merged(
    { step },
    scope("agg", "train", () => true),
    prefixed("progress", addToTotals(groups), {
      input_tokens: tokensOf(tracesOf(effective), "input"),
      output_tokens: tokensOf(tracesOf(effective), "output"),
      total_tokens: totals.tokens,
      total_rollouts: totals.rollouts,
      total_tasks: totals.tasks,
    }),
    prefixed("off_policy", offPolicy(batch, step), { dropped }),
    ...perEnv,
  );
  return headlinesFirst(metrics);
}

/** How old the shipped episodes were, split into versions that passed while they ran and while they waited. */
function offPolicy(batch: readonly ScoredTrace[], step: number): Metrics {
  const episodes = new Map(batch.map(({ episode, group }) => [episode, group]));
  const ages = [...episodes].flatMap(([episode, group]) => {
    const policy = episode.run?.work?.policy;
    const total = staleness(group, step);
    return policy ? { total, inFlight: Math.min(total, policy.end - policy.start) } : [];
  });
  return merged(
    meanAndMax(ages.map(({ total }) => total)),
    prefixed("in_flight", meanAndMax(ages.map(({ inFlight }) => inFlight))),
    prefixed("in_queue", meanAndMax(ages.map(({ total, inFlight }) => total - inFlight))),
  );
}

/** What the dispatcher is doing at this moment. `queuedEvals` counts episodes. */
export function dispatcherMetrics(inFlight: readonly Group[], queuedEvals: number, step: number): Metrics {
  const train = inFlight.filter((group) => group.kind === "train");
  const ages = train.filter((group) => group.version !== undefined).map((group) => staleness(group, step));
  return prefixed("dispatcher", prefixed("off_policy", meanAndMax(ages)), {
    "inflight/train": train.length,
    "inflight/eval": inFlight.length - train.length,
    "queued/eval": queuedEvals,
    mode: queuedEvals > 0 ? 1 : 0,
  });
}

function meanAndMax(values: readonly number[]): Metrics {
  return values.length === 0 ? {} : { mean: mean(values), max: max(values) };
}
