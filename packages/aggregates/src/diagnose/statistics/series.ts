// A measure's sums at each step. Every test reads these alone, so its cost follows the steps and not the episodes.
import type { Steps } from "../report.ts";

/** `of` values that add up to `total`. For a share, each is 0 or 1. Samples of one `cluster` may be correlated. */
export interface Sample {
  readonly cluster: number;
  readonly total: number;
  readonly of: number;
}

/** Sums over the clusters of some steps. */
export interface Sums {
  readonly steps: number;
  readonly clusters: number;
  readonly total: number;
  readonly of: number;
  /** Over clusters: the sums of `of * of`, `total * total` and `total * of`. */
  readonly sizeSquares: number;
  readonly totalSquares: number;
  readonly products: number;
  /** Over steps: the sums of their means, and of the squares of these. */
  readonly means: number;
  readonly meanSquares: number;
  /** For a share, `scatter / binomial` estimates how much correlation within clusters inflates the variance. */
  readonly scatter: number;
  readonly binomial: number;
}

export const combine = (a: Sums, b: Sums, sign: 1 | -1): Sums => ({
  steps: a.steps + sign * b.steps,
  clusters: a.clusters + sign * b.clusters,
  total: a.total + sign * b.total,
  of: a.of + sign * b.of,
  sizeSquares: a.sizeSquares + sign * b.sizeSquares,
  totalSquares: a.totalSquares + sign * b.totalSquares,
  products: a.products + sign * b.products,
  means: a.means + sign * b.means,
  meanSquares: a.meanSquares + sign * b.meanSquares,
  scatter: a.scatter + sign * b.scatter,
  binomial: a.binomial + sign * b.binomial,
});

/** Calls `visit` with the items of each cluster. They are nearly always neighbours, so sorting costs less than a map. */
export function forEachCluster<Item extends { readonly cluster: number }>(
  items: readonly Item[],
  visit: (members: [Item, ...Item[]]) => void,
): void {
  const sorted = items.toSorted((a, b) => a.cluster - b.cluster);
  for (let start = 0, end = 1; end <= sorted.length; end++) {
    if (end < sorted.length && sorted[end]?.cluster === sorted[start]?.cluster) continue;
    visit(sorted.slice(start, end) as [Item, ...Item[]]);
    start = end;
  }
}

export function sumsOfStep(samples: readonly Sample[]): Sums {
  let [clusters, total, of, sizeSquares, totalSquares, products] = [0, 0, 0, 0, 0, 0];
  forEachCluster(samples, (members) => {
    const cluster = { total: 0, of: 0 };
    for (const sample of members) {
      cluster.total += sample.total;
      cluster.of += sample.of;
    }
    clusters++;
    total += cluster.total;
    of += cluster.of;
    sizeSquares += cluster.of ** 2;
    totalSquares += cluster.total ** 2;
    products += cluster.total * cluster.of;
  });
  const means = of > 0 ? total / of : 0;
  const binomial = total * (1 - means);
  const squares = totalSquares - 2 * means * products + means ** 2 * sizeSquares;
  // One cluster says nothing about correlation, so the worst is assumed.
  const scatter = clusters > 1 ? (squares * clusters) / (clusters - 1) : binomial * of;
  const [steps, meanSquares] = [Math.min(1, clusters), means ** 2];
  return { steps, clusters, total, of, sizeSquares, totalSquares, products, means, meanSquares, scatter, binomial };
}

const NOTHING = sumsOfStep([]);

export const meanOf = ({ total, of }: Sums) => total / of;

/** The variance of one cluster's mean. */
export function clusterVariance(sums: Sums): number {
  const { clusters, of, totalSquares, products, sizeSquares } = sums;
  const mean = meanOf(sums);
  const squares = Math.max(0, totalSquares - 2 * mean * products + mean ** 2 * sizeSquares);
  return clusters > 1 ? (squares * clusters ** 2) / (of ** 2 * (clusters - 1)) : 0;
}

/** Fewer steps than this say too little of how much a run's steps differ. */
const MIN_HISTORY = 5;

/** The variance of one step's mean, by the history of these steps. */
export function stepVariance({ steps, means, meanSquares }: Sums): number {
  return steps < MIN_HISTORY ? 0 : Math.max(0, meanSquares - means ** 2 / steps) / (steps - 1);
}

export interface AtStep<Value> {
  readonly step: number | null;
  readonly value: Value;
}

/** A measure over a run. A stretch of it is given by positions among the steps that have a value, less its end. */
export class Series {
  readonly steps: number[] = [];
  /** This includes what has no step. */
  readonly all: Sums;
  readonly #points: AtStep<Sums>[];
  readonly #upTo = [NOTHING];

  /** `points` are in the order of their steps. */
  constructor(points: readonly AtStep<Sums>[]) {
    this.#points = points.filter(({ value }) => value.of > 0);
    let [stepped, stepless] = [NOTHING, NOTHING];
    for (const { step, value } of this.#points) {
      if (step === null) stepless = value;
      else {
        stepped = combine(stepped, value, 1);
        this.steps.push(step);
        this.#upTo.push(stepped);
      }
    }
    this.all = combine(stepped, stepless, 1);
  }

  get length(): number {
    return this.steps.length;
  }

  sums(start: number, end: number): Sums {
    return combine(this.#upTo[end] as Sums, this.#upTo[start] as Sums, -1);
  }

  /** The mean of a stretch, without making its sums. */
  mean(start: number, end: number): number {
    const before = this.#upTo[start] as Sums;
    const through = this.#upTo[end] as Sums;
    return (through.total - before.total) / (through.of - before.of);
  }

  stepsOf(start: number, end: number): Steps {
    return { from: this.steps[start] as number, to: this.steps[end - 1] as number };
  }

  /** Null if nothing has a step. */
  get span(): Steps | null {
    return this.length > 0 ? this.stepsOf(0, this.length) : null;
  }

  positionsOf({ from, to }: Steps): [start: number, end: number] {
    const firstPast = (isPast: (step: number) => boolean) => {
      const at = this.steps.findIndex(isPast);
      return at === -1 ? this.length : at;
    };
    return [firstPast((step) => step >= from), firstPast((step) => step > to)];
  }

  within(steps: Steps): Sums {
    return this.sums(...this.positionsOf(steps));
  }

  filter(keeps: (step: number) => boolean): Series {
    return new Series(this.#points.filter(({ step }) => step !== null && keeps(step)));
  }
}

/** Calls `visit` for stretches of every length on a geometric grid, among them those that end at `end`. */
export function forEachStretch(start: number, end: number, visit: (start: number, end: number) => void): void {
  for (let length = 1; length < end - start; length = Math.ceil(length * 1.4)) {
    for (let last = end; last - length >= start; last -= Math.ceil(length / 3)) visit(last - length, last);
  }
}
