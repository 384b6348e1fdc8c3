// The answers about a run as a whole.
import { compareRuns, RunStats, TaskScores } from "@episodekit/aggregates";
import { breakdown, filtersByReward, isNumerous, lowest, stepCurves, wording } from "@episodekit/aggregates/internal";
import type { LiveRun } from "@episodekit/dataset/internal";
import * as api from "../api.ts";
import { choice, metricKeys, parseFilter, type Query } from "./query.ts";

const MAX_GROUPS = 200;

function together(parts: readonly api.Progress[]): api.Progress {
  const fraction = parts.reduce((sum, part) => sum + part.fraction, 0) / parts.length;
  return { busy: parts.some(({ busy }) => busy), fraction };
}

export async function overview(run: LiveRun, query: Query): Promise<api.Overview> {
  const by = choice(query, "by", api.BREAKDOWNS) ?? "agent";
  const filter = parseFilter(query);
  const [totals, ranking] = await Promise.all([
    run.fold("totals", filter, () => {
      const stats = new RunStats();
      return { add: (digest) => stats.add(digest), result: () => stats.report() };
    }),
    isNumerous(by) ? run.fold(`lowest ${by}`, filter, () => lowest(by, MAX_GROUPS)) : undefined,
  ]);
  const ids = ranking?.value.ids;
  const rows = ranking?.busy ? undefined : await run.fold(`by ${by}`, filter, () => breakdown(by, ids), ids?.join());
  return {
    ...together([totals, rows ?? { busy: true, fraction: totals.fraction }]),
    report: { ...totals.value, by: { [by]: rows?.value.slice(0, MAX_GROUPS) ?? [] } },
    groups: ranking?.value.total ?? rows?.value.length ?? 0,
  };
}

export async function curves(run: LiveRun, query: Query): Promise<api.Curves> {
  const { busy, fraction, value } = await run.fold("curves", parseFilter(query), stepCurves);
  return { busy, fraction, ...value };
}

export async function findings(run: LiveRun): Promise<api.Findings> {
  const { busy, fraction, value } = await run.diagnose();
  return { busy, fraction, ...value };
}

export async function metrics(run: LiveRun, query: Query): Promise<api.Metrics> {
  const table = await run.metrics();
  const { steps } = parseFilter(query);
  const wanted = (step: number) => steps?.some(({ from = step, to = step }) => from <= step && step <= to) ?? true;
  const chosen = metricKeys(query).map((key) => {
    const curve = table.curve(key);
    return curve.axis === "step" ? { ...curve, points: curve.points.filter(([step]) => wanted(step)) } : curve;
  });
  return { keys: table.keys, curves: chosen, rejected: table.rejected };
}

/** The last comparison of each result of A, since the page asks for the same one again and again. */
const comparisons = new WeakMap<object, { b: object; pairBy: unknown; compared: api.Compared }>();

export async function compare(runA: LiveRun, runB: LiveRun, query: Query): Promise<api.Compared & api.Progress> {
  const [filter, pairBy] = [parseFilter(query), choice(query, "pair", ["key", "index"])];
  const score = (run: LiveRun) =>
    run.fold("tasks", filter, () => {
      const scores = new TaskScores();
      return { add: (digest) => scores.add(digest), result: () => ({ scores }) };
    });
  const [a, b] = await Promise.all([score(runA), score(runB)]);
  let last = comparisons.get(a.value);
  if (last?.b !== b.value || last.pairBy !== pairBy) {
    const comparison = compareRuns(a.value.scores, b.value.scores, {
      pairBy,
      filteredByReward: filtersByReward(filter),
    });
    last = { b: b.value, pairBy, compared: { comparison, cautions: wording.cautions(comparison) } };
    comparisons.set(a.value, last);
  }
  return { ...together([a, b]), ...last.compared };
}
