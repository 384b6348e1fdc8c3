// The answers about a run as a whole.
import type { NamedMean } from "@episodekit/aggregates";
import {
  compareSelections,
  type EpisodeTables,
  filtersByReward,
  type Group,
  groupFigures,
  groupsOf,
  meanReward,
  ownFieldNames,
  range,
  type Selection,
  selectionFilter,
  statsOf,
} from "@episodekit/aggregates/tables";
import { wording } from "@episodekit/wording";
import type * as api from "../api.ts";
import type { MetricTable } from "../metric-log.ts";
import { choice, field, metricKeys, parseFilter, type Query } from "./query.ts";

/** A run can have too many tasks and groups to show them all. */
const MAX_GROUPS = 200;
const MAX_NAMES = 500;
/** The fields that are offered are those of so many episodes. */
const FIELD_SAMPLE = 200;
/** The page's breakdowns do not show named rewards or metrics. */
const NO_SCORES = { avg_metrics: {}, rewards: {}, metrics: {} };

/** The values that the filters can choose from. */
export function facets(
  tables: EpisodeTables,
): Pick<api.RunStatus, "agents" | "envs" | "kinds" | "hasSteps" | "fields"> {
  const { columns, sizes, texts } = tables;
  const distinct = (column: Int32Array | Uint8Array, size: number) => [...new Set(column.subarray(0, size))];
  const sample = range(0, Math.min(sizes.episodes, FIELD_SAMPLE));
  const text = (code: number) => texts[code] as string;
  return {
    agents: distinct(columns.traces.agent, sizes.traces).map(text),
    envs: distinct(columns.episodes.env, sizes.episodes).map(text),
    kinds: distinct(columns.episodes.training, sizes.episodes).map((training) => (training ? "train" : "eval")),
    hasSteps: !columns.episodes.step.subarray(0, sizes.episodes).every(Number.isNaN),
    fields: [...new Set(sample.flatMap((row) => ownFieldNames(tables.digest(row))))].slice(0, MAX_NAMES),
  };
}

export function overview(kept: Selection, query: Query, totals = totalsOf(kept)): api.Overview {
  const by = field(query, "by") ?? "agent";
  const groups = groupsOf(kept, by);
  const step = ({ key }: Group) => Number(key ?? Number.MAX_VALUE);
  if (by === "step") groups.sort((a, b) => step(a) - step(b));
  const shown = by === "task" || by === "group" ? lowest(groups) : by === "step" ? groups : groups.slice(0, MAX_GROUPS);
  const rows = shown.map((group): api.BreakdownRow => {
    const env = kept.tables.env(group.selection.rows[0] as number);
    const { rewards: _rewards, metrics: _metrics, ...figures } = groupFigures(group, {}, undefined, NO_SCORES);
    return by === "task" ? { ...figures, env } : figures;
  });
  return { report: { ...totals.report, by: { [by]: rows } }, groups: groups.length, names: totals.names };
}

/** The part of an overview that is the same for every breakdown. */
export function totalsOf(kept: Selection): Omit<api.Overview, "groups"> {
  const { avg_metrics: _, rewards, metrics, ...report } = statsOf(kept);
  return {
    report: { ...report, rewards: commonest(rewards), metrics: commonest(metrics), by: {} },
    names: Object.keys(rewards).length + Object.keys(metrics).length,
  };
}

/** The names that the most traces have, in their own order. Some environments name metrics anew in each episode. */
function commonest(means: Readonly<Record<string, NamedMean>>): typeof means {
  const all = Object.entries(means);
  const kept = new Set(all.toSorted(([, a], [, b]) => b.traces - a.traces).slice(0, MAX_NAMES));
  return Object.fromEntries(all.filter((entry) => kept.has(entry)));
}

/** The groups with the lowest mean reward. Those without one come last. */
function lowest(groups: readonly Group[]): Group[] {
  const ranked = groups.map((group) => ({ group, reward: meanReward(group.selection).mean ?? Number.MAX_VALUE }));
  ranked.sort((a, b) => a.reward - b.reward);
  return ranked.slice(0, MAX_GROUPS).map(({ group }) => group);
}

export function curves(kept: Selection): api.Curves {
  const points = (kind: "train" | "eval") =>
    groupsOf(selectionFilter({ kind, steps: [{}] })(kept), "step").map(toPoint);
  return { train: points("train"), eval: points("eval") };
}

function toPoint(step: Group): api.StepPoint {
  const group = groupFigures(step, {});
  const means = (named: typeof group.rewards) =>
    Object.fromEntries(Object.entries(named).map(([name, { mean }]) => [name, mean]));
  return {
    step: Number(group.key),
    episodes: group.episodes,
    reward: group.avg_reward,
    interval: group.reward_interval,
    rewards: means(group.rewards),
    metrics: means(group.metrics),
    failed: group.avg_error,
    truncated: group.avg_truncated,
    tokens: group.usage && group.num_output_tokens / group.episodes,
  };
}

export function metrics(table: MetricTable, query: Query): api.Metrics {
  const { steps } = parseFilter(query);
  const wanted = (step: number) => steps?.some(({ from = step, to = step }) => from <= step && step <= to) ?? true;
  const chosen = metricKeys(query, table.keys).map((key) => {
    const curve = table.curve(key);
    const cut = (points: api.MetricPoints) => points.filter(([step]) => curve.axis !== "step" || wanted(step));
    return { ...curve, points: cut(curve.points), superseded: curve.superseded.map(cut) };
  });
  return { keys: table.keys, curves: chosen, rejected: table.rejected };
}

export function compare(a: Selection, b: Selection, query: Query): api.Compared {
  const comparison = compareSelections(a, b, {
    pairBy: choice(query, "pair", ["key", "index"]),
    filteredByReward: filtersByReward(parseFilter(query)),
  });
  return { comparison, cautions: wording.cautions(comparison) };
}
