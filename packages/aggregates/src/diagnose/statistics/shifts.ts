// Tests on whether a mean differs between earlier and later steps.
import { twoSidedP } from "../../compare/student-t.ts";
import type { Steps } from "../report.ts";
import { type Course, courseOf } from "./course.ts";
import { clusterVariance, forEachStretch, meanOf, type Series, type Sums, stepVariance } from "./series.ts";

export interface Contrast {
  readonly early: Steps;
  readonly late: Steps;
}

export interface Shift extends Contrast, Course {
  readonly before: number;
  readonly after: number;
  readonly p: number;
}

export interface ShiftRule {
  /** How far a change goes beyond what is tolerated. 0 or less if it is too small to matter, or the other way. */
  readonly excess: (before: number, after: number, stepsBetween: number) => number;
  /** The standard deviation of a healthy step's mean, beyond sampling noise. */
  readonly wander: (before: number) => number;
  /** The fewest steps on each side. */
  readonly minSteps?: number;
  /** A further condition, which is asked only of contrasts that would otherwise be the best. */
  readonly holds?: (contrast: Contrast) => boolean;
}

/** A side with fewer clusters is taken to vary at least as much as the other side does. */
const FEW_CLUSTERS = 16;
const MAX_DEGREES = 200;
/** The overlapping stretches of one length, with their baselines, count as this many tests for each that fits in the run. */
const TESTS_PER_STRETCH = 8;

/** The standard error of the difference between two stretches' means, clustered by group. */
export function errorOfChange(early: Sums, late: Sums, wander: number): number {
  const variance = (side: Sums, other: Sums) => {
    const perCluster = Math.max(clusterVariance(side), side.clusters < FEW_CLUSTERS ? clusterVariance(other) : 0);
    return Math.max(perCluster / side.clusters + wander ** 2 / side.steps, stepVariance(early) / side.steps);
  };
  return Math.sqrt(variance(early, late) + variance(late, early));
}

/**
 * The changes in a series that meet a rule, in order. Stretches of every length are set against several earlier
 * baselines. A short stretch must stand out more than a long one, since a run has more of them.
 */
export function findShifts(series: Series, rule: ShiftRule, alpha: number, from = 0, to = series.length): Shift[] {
  const { excess, wander, minSteps = 1, holds } = rule;
  let best: { positions: [number, number, number, number]; score: number; p: number } | undefined;

  function consider(first: number, last: number, start: number, end: number): void {
    if (first < from || last - first < minSteps || end - start < minSteps) return;
    const before = series.mean(first, last);
    const beyond = excess(before, series.mean(start, end), (start + end - first - last) / 2);
    if (!(beyond > 0)) return;
    const [early, late] = [series.sums(first, last), series.sums(start, end)];
    const t = beyond / errorOfChange(early, late, wander(before));
    const tests = (TESTS_PER_STRETCH * series.length) / (end - start);
    const score = t ** 2 / 2 - Math.log(tests);
    const degrees = Math.min(MAX_DEGREES, early.clusters + late.clusters - 2);
    if (!(score > (best?.score ?? 0)) || degrees < 1) return;
    const p = (twoSidedP(t, degrees) / 2) * tests;
    if (p > alpha || holds?.({ early: series.stepsOf(first, last), late: series.stepsOf(start, end) }) === false)
      return;
    best = { positions: [first, last, start, end], score, p };
  }

  forEachStretch(from, to, (start, end) => {
    const at = (part: number) => from + Math.ceil(part * (start - from));
    for (const part of [1, 1 / 2, 1 / 4, 1 / 10]) consider(from, at(part), start, end);
    // These two show a fall from a peak.
    consider(at(1 / 2), at(3 / 4), start, end);
    consider(start - Math.max(5, end - start), start, start, end);
  });
  if (!best) return [];

  const [first, last, start, end] = best.positions;
  const course = courseOf(series, start, end, series.sums(first, last), first + 1);
  const [began, ended] = series.positionsOf({ from: course.onset, to: course.last });
  // The stretches that tested best may be any part of the change. What is told is the whole of it, against what came before.
  const early = series.stepsOf(first, Math.min(last, began));
  const late = { from: course.halfway, to: course.last };
  const [before, after] = [meanOf(series.within(early)), meanOf(series.within(late))];
  return [
    ...findShifts(series, rule, alpha, from, Math.min(began, start)),
    { ...course, early, late, before, after, p: best.p },
    ...findShifts(series, rule, alpha, Math.max(ended, end), to),
  ];
}
