import { exactObject } from "@episodekit/schema/exact";
import type { Selection } from "../tables/selection.ts";
import { entry } from "./maps.ts";

/** A mean with its denominator. */
export interface NamedMean {
  readonly mean: number;
  /** How many traces have the value. */
  readonly traces: number;
}

export interface ScoreFigures {
  /** Each score and metric, as upstream reports them: a metric replaces a score of the same name. */
  readonly avg_metrics: Readonly<Record<string, number>>;
  /** Each reward's score, before weighting. */
  readonly rewards: Readonly<Record<string, NamedMean>>;
  readonly metrics: Readonly<Record<string, NamedMean>>;
}

/** The sum of one name's values. `before` is the sum as it stood before the last trace that had the name. */
const emptySum = () => ({ sum: 0, traces: 0, before: 0, lastTrace: -1 });

/** The means of the named rewards and metrics of a selection's scored traces. */
export function scoreFigures(selection: Selection): ScoreFigures {
  const { tables } = selection;
  const { traces, values } = tables.columns;
  const byName = () => new Map<number, ReturnType<typeof emptySum>>();
  const [merged, rewards, metrics] = [byName(), byName(), byName()];

  function add(sums: typeof merged, trace: number, at: number): void {
    const named = entry(sums, values.name[at] as number, emptySum);
    if (named.lastTrace !== trace) {
      named.traces++;
      named.before = named.sum;
      named.lastTrace = trace;
    }
    // The sum is a plain one, because `from_episodes` in prime-runs adds metrics plainly.
    named.sum = named.before + (values.value[at] as number);
  }
  selection.scoredTraces.forEach((trace) => {
    for (let at = traces.scoresStart[trace] as number; at < (traces.valuesEnd[trace] as number); at++) {
      add(at < (traces.metricsStart[trace] as number) ? rewards : metrics, trace, at);
      add(merged, trace, at);
    }
  });

  const report = <Value>(sums: typeof merged, shape: (mean: number, traces: number) => Value) =>
    exactObject(
      [...sums].map(([name, { sum, traces }]) => [tables.texts[name] as string, shape(sum / traces, traces)] as const),
    ) as Record<string, Value>;
  return {
    avg_metrics: report(merged, (mean) => mean),
    rewards: report(rewards, (mean, traces) => ({ mean, traces })),
    metrics: report(metrics, (mean, traces) => ({ mean, traces })),
  };
}
