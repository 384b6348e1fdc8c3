// What a chart draws.
import { createContext } from "preact";

export interface Point {
  readonly at: number;
  readonly value: number;
  /** The band around it. */
  readonly band?: readonly [low: number, high: number] | null;
}

export interface Line {
  /** An index into the charts' runs. */
  readonly run: number;
  /** Undefined for a line that is not about one kind of episode. */
  readonly kind?: "train" | "eval";
  /** True for steps that a resume abandoned. They are drawn, and give no figure. */
  readonly superseded?: boolean;
  readonly points: readonly Point[];
}

/** The step at which an incident of a run began. */
export interface Mark {
  readonly run: number;
  readonly at: number;
  readonly number: number;
  readonly title: string;
}

/** What all the charts of a page share. `smoothing` is how many steps a point is the mean of. */
export const ChartContext = createContext<{ runs: readonly string[]; marks: readonly Mark[]; smoothing: number }>({
  runs: [],
  marks: [],
  smoothing: 1,
});

/** The class that gives a run its colour. */
export const runTone = (run: number) => `run-${run}`;

/** Each point as the mean of those less than `width` before it, so that no change shows before it happened. */
export function smoothed(points: readonly Point[], width: number, byStep: boolean): Point[] {
  let first = 0;
  return points.map(({ at }, last) => {
    while (byStep ? at - (points[first] as Point).at >= width : last - first >= width) first++;
    const window = points.slice(first, last + 1);
    return { at, value: window.reduce((sum, { value }) => sum + value, 0) / window.length };
  });
}
