import { clusterVariance, meanOf, type Series, type Sums, stepVariance } from "./series.ts";

/** When a change began, when half of it had come about, and the last step at which it still showed. */
export interface Course {
  readonly onset: number;
  readonly halfway: number;
  readonly last: number;
}

/** The standard errors by which the flank of a change must differ from the baseline to count as a part of it. */
const MARGIN = 3;
/** Two steps with data that are this many times further apart than the others are on average have a gap between them. */
const GAP = 4;

/**
 * The course of a change that shows in the stretch from `start` to `end`. Its edges are where the cumulative excess
 * over half of the change is greatest. A gradual change also has flanks, which exceed a smaller part of it.
 */
export function courseOf(series: Series, start: number, end: number, baseline: Sums, earliest = 0): Course {
  const usual = meanOf(baseline);
  const change = series.mean(start, end) - usual;
  const noise = Math.max(stepVariance(baseline), (clusterVariance(baseline) * baseline.steps) / baseline.clusters);
  const partOfChange = (a: number, b: number) => (series.mean(Math.min(a, b), Math.max(a, b)) - usual) / change;

  function edge(from: number, limit: number, part: number): number {
    const direction = Math.sign(limit - from);
    let [best, most, excess] = [from, 0, 0];
    for (let at = from; at !== limit; at += direction) {
      excess += partOfChange(at, at + direction) - part;
      if (excess > most) [best, most] = [at + direction, excess];
    }
    return best;
  }

  function withFlank(from: number, limit: number): number {
    const standsOut = (to: number) =>
      to !== from && partOfChange(from, to) * Math.abs(change) > MARGIN * Math.sqrt(noise / Math.abs(to - from));
    return [1 / 8, 1 / 4].map((part) => edge(from, limit, part)).find(standsOut) ?? from;
  }

  const first = Math.min(end - 1, edge(end, earliest, 1 / 2));
  const after = Math.max(first + 1, edge(first, series.length, 1 / 2));
  const sinceGap = Math.max(earliest, afterLastGap(series, first));
  const { from: onset, to: last } = series.stepsOf(withFlank(first, sinceGap), withFlank(after, series.length));
  return { onset, halfway: series.steps[first] as number, last };
}

/** A stray case long before a change, such as the one early call of a tool, is no part of its flank. */
function afterLastGap({ steps, length }: Series, before: number): number {
  const distance = (from: number, to: number) => (steps[to] as number) - (steps[from] as number);
  const usual = distance(0, length - 1) / (length - 1);
  let at = before;
  while (at > 0 && distance(at - 1, at) <= GAP * usual) at--;
  return at;
}
