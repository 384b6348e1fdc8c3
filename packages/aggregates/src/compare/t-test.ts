import { criticalValue, twoSidedP } from "./student-t.ts";

/** Sums of the same rewards in another order can differ by this share of their size. */
const ROUNDING = 1e-12;

/** B against A in one figure. Every task weighs the same. */
export interface MeanDifference {
  /** B minus A. The three means are null if there are no tasks to compare. */
  readonly mean_difference: number | null;
  readonly mean_a: number | null;
  readonly mean_b: number | null;
  /** These three are those of a t-test, and null with fewer than two tasks. */
  readonly standard_error: number | null;
  readonly confidence_interval: readonly [low: number, high: number] | null;
  /** Two-sided. Also null if all the differences are equal, when the test says nothing. */
  readonly p_value: number | null;
}

type Values = readonly number[];

export function difference(a: number, b: number): number {
  return Math.abs(b - a) <= ROUNDING * Math.abs(a) ? 0 : b - a;
}

/** The two lists have the same tasks in the same order. */
export function pairedTest(a: Values, b: Values, confidence: number): MeanDifference {
  const differences = a.map((value, index) => difference(value, b[index] as number));
  const centre = mean(differences);
  const means = { mean_difference: centre, mean_a: mean(a), mean_b: mean(b) };
  return { ...means, ...test(centre, varianceOfMean(differences), a.length - 1, confidence) };
}

/** Welch's test, with the degrees of freedom rounded down, which errs towards a wider interval. */
export function unpairedTest(a: Values, b: Values, confidence: number): MeanDifference {
  const [meanA, meanB, varianceA, varianceB] = [mean(a), mean(b), varianceOfMean(a), varianceOfMean(b)];
  const centre = meanA === null || meanB === null ? null : difference(meanA, meanB);
  const variance = varianceA + varianceB;
  const welch = variance ** 2 / (varianceA ** 2 / (a.length - 1) + varianceB ** 2 / (b.length - 1));
  const df = Math.min(a.length, b.length) < 2 ? 0 : Math.floor(welch + 1e-9) || 1;
  return { mean_difference: centre, mean_a: meanA, mean_b: meanB, ...test(centre, variance, df, confidence) };
}

function test(centre: number | null, variance: number, df: number, confidence: number) {
  if (centre === null || df === 0) return { standard_error: null, confidence_interval: null, p_value: null };
  const error = Math.sqrt(variance);
  const margin = criticalValue(confidence, df) * error;
  return {
    standard_error: error,
    confidence_interval: [centre - margin, centre + margin] as const,
    p_value: error > ROUNDING * Math.abs(centre) ? twoSidedP(centre / error, df) : null,
  };
}

function mean(values: Values): number | null {
  return values.length === 0 ? null : values.reduce((sum, value) => sum + value) / values.length;
}

function varianceOfMean(values: Values): number {
  const centre = mean(values) ?? 0;
  return values.reduce((sum, value) => sum + (value - centre) ** 2, 0) / (values.length - 1) / values.length;
}
