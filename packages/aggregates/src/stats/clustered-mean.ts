/** Values that are not independent of each other, such as the attempts at one task. */
export interface Cluster {
  /** Its part in the mean. The weights of a mean's clusters need not add up to 1. */
  readonly weight: number;
  /** The weighted sum of its values' distances from the mean. */
  readonly residual: number;
}

/** A mean, and how much it would vary if other clusters had been drawn. */
export interface ClusteredMean {
  readonly mean: number;
  /** The squared standard error, with the usual G / (G - 1) correction for G clusters. NaN for one cluster. */
  readonly variance: number;
  readonly clusters: number;
  /** How many clusters of equal weight they are worth, by Kish's formula. */
  readonly effective: number;
}

export function clusteredMean(mean: number, clusters: readonly Cluster[]): ClusteredMean {
  let [weights, squaredWeights, squares] = [0, 0, 0];
  for (const { weight, residual } of clusters) {
    weights += weight;
    squaredWeights += weight ** 2;
    squares += residual ** 2;
  }
  const { length } = clusters;
  const variance = length < 2 ? Number.NaN : (squares * length) / (length - 1) / weights ** 2;
  return { mean, variance, clusters: length, effective: weights ** 2 / squaredWeights };
}

export type Interval = readonly [low: number, high: number];

/** The lowest and the highest of some values and of `including`. */
export function extent(values: Iterable<number>, including: Interval): Interval {
  const ends: [number, number] = [...including];
  for (const value of values) {
    if (value < ends[0]) ends[0] = value;
    if (value > ends[1]) ends[1] = value;
  }
  return ends;
}

/** What rewards are taken to range over: 0 to 1, and further if some do. */
export const rewardRange = (rewards: Iterable<number>) => extent(rewards, [0, 1]);

/** The square of the normal distribution's 97.5th percentile. */
const Z_SQUARED = 1.959963984540054 ** 2;

/** Wilson's interval is too short on the side of so few successes, or failures: it can hold the truth only 84% of the time. */
const MAX_RARE_EVENTS = 3;

/** How far below a count of events its one-sided 95% limit lies, as a share of it, by Wilson and Hilferty's formula. */
const poissonShare = (events: number) => 1 - Math.max(0, 1 - 1 / (9 * events) - 1.645 / (3 * Math.sqrt(events))) ** 3;

/**
 * The 95% interval of a mean of values in `range`. It is Wilson's score interval, extended to values between the two
 * ends: each limit is the mean that results from moving as large a share of the clusters to that end of the range as
 * the sample cannot rule out. So it has a width at 0% and 100%, and nears the mean ± 1.96 errors as clusters are added.
 */
export function scoreInterval({ mean, variance, clusters, effective }: ClusteredMean, range: Interval): Interval {
  const spread = clusters < 2 ? 0 : (variance * effective * (clusters - 1)) / clusters;
  const limit = (end: number) => {
    const gap = (end - mean) ** 2;
    if (gap === 0) return end;
    // The share s solves effective × s² × gap = z² × (1 - s) × (spread + s × gap).
    const [a, b, c] = [(effective + Z_SQUARED) * gap, Z_SQUARED * (gap - spread), Z_SQUARED * spread];
    const share = (b + Math.sqrt(b * b + 4 * a * c)) / (2 * a);
    const events = (effective * Math.abs(end - mean)) / (range[1] - range[0]);
    const isRare = events <= Math.min(MAX_RARE_EVENTS, effective / 2) + 1e-9;
    return mean + Math.max(share, isRare ? poissonShare(events) : 0) * (end - mean);
  };
  return [limit(range[0]), limit(range[1])];
}
