import { type ClusteredMean, extent, type Interval, rewardRange } from "../stats/clustered-mean.ts";
import { criticalValue, twoSidedP } from "./student-t.ts";
import { plainMean, type TaskValue, taskMean } from "./task-mean.ts";

/** Sums of the same rewards in another order can differ by this share of their size. */
const ROUNDING = 1e-12;

/** B against A in one figure. Every task weighs the same. */
export interface MeanDifference {
  /** B minus A. The three means are null if there are no tasks to compare. */
  readonly mean_difference: number | null;
  readonly mean_a: number | null;
  readonly mean_b: number | null;
  /** This and the next two are null with fewer than two tasks, or clusters of tasks. */
  readonly standard_error: number | null;
  /** That of a t-test, widened where the tasks are too few, or too much alike, for their spread to be trusted. */
  readonly confidence_interval: Interval | null;
  /** Two-sided. Also null if all the differences are equal, or if it would claim more than the interval does. */
  readonly p_value: number | null;
  /** True if the tasks, or their clusters, are so few that no result could have told the runs apart. */
  readonly too_few: boolean;
}

type Tasks = readonly TaskValue[];

const NO_TEST = { standard_error: null, confidence_interval: null, p_value: null, too_few: true };

export function difference(a: number, b: number): number {
  return Math.abs(b - a) <= ROUNDING * Math.abs(a) ? 0 : b - a;
}

const valuesOf = (tasks: Tasks) => tasks.map(({ value }) => value);
const meanOf = (tasks: Tasks) => (tasks.length === 0 ? null : plainMean(tasks));

/**
 * The largest share of all tasks that could be unlike every one that was drawn: Clopper and Pearson's limit for none
 * of n. A t-test knows nothing of such tasks, so an interval reaches at least as far as they could move the mean.
 */
const unseenShare = ({ effective }: ClusteredMean, confidence: number) => 1 - ((1 - confidence) / 2) ** (1 / effective);

/** The two lists have the same tasks in the same order. */
export function pairedTest(a: Tasks, b: Tasks, confidence: number): MeanDifference {
  const differences = a.map(({ value, cluster, env }, at) => ({
    value: difference(value, (b[at] as TaskValue).value),
    cluster,
    env,
  }));
  const sample = a.length === 0 ? null : taskMean(differences);
  const means = { mean_difference: sample?.mean ?? null, mean_a: meanOf(a), mean_b: meanOf(b) };
  // A leading spread would give each result a hidden class of its own, and there is one for every name.
  if (!sample || sample.clusters < 2) return Object.assign(means, NO_TEST);

  const share = unseenShare(sample, confidence);
  // Even if B won every task, the unseen ones could outnumber them. At 95% this is so below six, as in a sign test.
  const tooFew = share >= 0.5;
  let [low, high] = extent(valuesOf(differences), [0, 0]);
  if (tooFew || hasNoSpread(sample)) {
    // The differences that were seen say nothing of the unseen ones, which may then go either way.
    const [least, most] = rewardRange([...valuesOf(a), ...valuesOf(b)]);
    high = (!tooFew && Math.max(-low, high)) || most - least;
    low = -high;
  }
  const reach = [share * (sample.mean - low), share * (high - sample.mean)] as const;
  return Object.assign(means, test(sample, degreesOfFreedom(sample), reach, confidence), { too_few: tooFew });
}

/** Welch's test. */
export function unpairedTest(a: Tasks, b: Tasks, confidence: number): MeanDifference {
  const [x, y] = [a, b].map((tasks) => (tasks.length === 0 ? null : taskMean(tasks)));
  const means = { mean_a: x?.mean ?? null, mean_b: y?.mean ?? null };
  if (!x || !y) return { mean_difference: null, ...means, ...NO_TEST };
  const sample = { mean: difference(x.mean, y.mean), variance: x.variance + y.variance };
  if (Math.min(x.clusters, y.clusters) < 2) return { mean_difference: sample.mean, ...means, ...NO_TEST };

  const [ofA, ofB] = [unseenShare(x, confidence), unseenShare(y, confidence)];
  const tooFew = Math.hypot(ofA, ofB) >= 1;
  const values = [...valuesOf(a), ...valuesOf(b)];
  const [low, high] = tooFew || hasNoSpread(sample) ? rewardRange(values) : extent(values, [x.mean, x.mean]);
  const reach = [
    Math.hypot(ofA * (high - x.mean), ofB * (y.mean - low)),
    Math.hypot(ofA * (x.mean - low), ofB * (high - y.mean)),
  ] as const;
  const df = sample.variance ** 2 / (x.variance ** 2 / degreesOfFreedom(x) + y.variance ** 2 / degreesOfFreedom(y));
  return { mean_difference: sample.mean, ...means, ...test(sample, df, reach, confidence), too_few: tooFew };
}

type Estimate = Pick<ClusteredMean, "mean" | "variance">;

const hasNoSpread = ({ mean, variance }: Estimate) => Math.sqrt(variance) <= ROUNDING * Math.abs(mean);
const degreesOfFreedom = ({ effective }: ClusteredMean) => effective - 1;

/** `reach` is the least that the interval extends below and above the mean. */
function test(sample: Estimate, exactDf: number, reach: Interval, confidence: number) {
  // Rounding down errs towards a wider interval.
  const df = Math.floor(exactDf + 1e-6) || 1;
  const error = Math.sqrt(sample.variance);
  const margin = criticalValue(confidence, df) * error;
  const interval = [sample.mean - Math.max(margin, reach[0]), sample.mean + Math.max(margin, reach[1])] as const;
  const overclaims = Math.abs(sample.mean) > margin && interval[0] <= 0 && interval[1] >= 0;
  return {
    standard_error: error,
    confidence_interval: interval,
    p_value: hasNoSpread(sample) || overclaims ? null : twoSidedP(sample.mean / error, df),
  };
}
