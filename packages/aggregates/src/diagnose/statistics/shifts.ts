// Tests on whether a mean differs between earlier and later steps.
import { twoSidedP } from "../../compare/student-t.ts";
import { entry } from "../../stats/maps.ts";
import type { Steps } from "../report.ts";
import { type AtStep, isWithin, stepsOf } from "../steps.ts";

export interface Point {
  readonly step: number;
  readonly cluster: number;
  readonly task: number;
  readonly value: number;
}

export interface Contrast {
  readonly early: Steps;
  readonly late: Steps;
}

/** The earlier and the later part, as fractions of the steps. Each pair suits one shape of change. */
const SHAPES = [
  [0, 1 / 3, 2 / 3, 1], // steady
  [0, 0.12, 0.88, 1], // steady, from end to end
  [0, 0.15, 0.4, 1], // early
  [0, 0.5, 0.5, 1], // halfway
  [0, 0.7, 0.85, 1], // late
  [0.3, 0.6, 0.8, 1], // after a peak
  [0.6, 0.8, 0.92, 1], // after a late peak
  [0, 1 / 3, 0.45, 0.7], // undone by the end
] as const;

/** The pairs of stretches to compare, starting with the first and last third. None if there is only one step. */
export function contrastsOf(items: readonly AtStep[]): Contrast[] {
  const steps = stepsOf(items);
  const stretch = (from: number, to: number) => {
    const start = Math.min(steps.length - 1, Math.round(from * steps.length));
    return { from: steps[start] as number, to: steps[Math.max(start, Math.round(to * steps.length) - 1)] as number };
  };
  const contrasts = SHAPES.map(([a, b, c, d]) => ({ early: stretch(a, b), late: stretch(c, d) }));
  const distinct = new Map(contrasts.map((contrast) => [JSON.stringify(contrast), contrast]));
  return [...distinct.values()].filter(({ early, late }) => early.to < late.from);
}

interface Side<P extends Point = Point> {
  readonly steps: Steps;
  readonly points: readonly P[];
  readonly mean: number;
}

export interface Shift<P extends Point = Point> {
  readonly early: Side<P>;
  readonly late: Side<P>;
  /** The later mean less the earlier. NaN if a side has no points. */
  readonly change: number;
}

export function shiftOf<P extends Point>(all: readonly P[], contrast: Contrast): Shift<P> {
  const side = (steps: Steps) => {
    const points = all.filter(({ step }) => isWithin(step, steps));
    return { steps, points, mean: points.reduce((sum, { value }) => sum + value, 0) / points.length };
  };
  const [early, late] = [side(contrast.early), side(contrast.late)];
  return { early, late, change: late.mean - early.mean };
}

/**
 * Gives the one-sided p-value of a change that goes `excess` beyond some bound. `wander` is the standard deviation of
 * a healthy step's mean beyond sampling noise. Errors are clustered by group, and also by task: where tasks recur,
 * that pairs them and removes their difficulty from the noise. The better of the two counts.
 */
export function shiftTest(shift: Shift, wander: number): (excess: number) => number {
  const sides = [shift.early, shift.late];
  const drift = sides.reduce((sum, { points }) => sum + wander ** 2 / stepsOf(points).length, 0);
  const errors = (["cluster", "task"] as const).map((unit) => {
    const residuals = new Map<number, { sum: number }>();
    let fewest = Number.POSITIVE_INFINITY;
    for (const [index, { points, mean }] of sides.entries()) {
      const weight = (index === 0 ? -1 : 1) / points.length;
      for (const point of points)
        entry(residuals, point[unit], () => ({ sum: 0 })).sum += weight * (point.value - mean);
      fewest = Math.min(fewest, new Set(points.map((point) => point[unit])).size);
    }
    let squares = 0;
    for (const { sum } of residuals.values()) squares += sum * sum;
    const df = Math.min(1000, residuals.size - 1, 2 * (fewest - 1));
    return { df, error: Math.sqrt((squares * fewest) / (fewest - 1) + drift) };
  });
  return (excess) =>
    Math.min(...errors.map(({ df, error }) => (df >= 1 && excess > 0 ? twoSidedP(excess / error, df) / 2 : 1)));
}
