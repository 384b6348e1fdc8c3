import { Sum } from "../sum.ts";

const MAX_VALUES = 2048;
/** Up to this many different values each get a bar of their own, if they repeat as grades and small counts do. */
const MAX_DISTINCT_BARS = 12;
const MAX_BARS = 20;

/** The values from `from` up to but not including `to`, or the one value `from` if the two are equal. */
export interface HistogramBar {
  readonly from: number;
  readonly to: number;
  readonly count: number;
}

export interface DistributionReport {
  readonly count: number;
  readonly mean: number;
  readonly min: number;
  readonly max: number;
  /** Nearest-rank quantiles. Past 2,048 different values they are rounded down to a decimal grid. */
  readonly p50: number;
  readonly p90: number;
  readonly p99: number;
  readonly histogram: readonly HistogramBar[];
}

/** The shape of a stream of numbers, in bounded memory: exact at first, then on a grid that coarsens tenfold. */
export class Distribution {
  readonly sum = new Sum();
  count = 0;
  min = Number.POSITIVE_INFINITY;
  max = Number.NEGATIVE_INFINITY;
  /** The width of the grid, a power of ten, or 0 while values are exact. */
  grid = 0;
  /** How often each value came; on a grid, each cell, by its number. */
  counts = new Map<number, number>();

  add(value: number): void {
    if (!Number.isFinite(value)) return;
    this.sum.add(value);
    this.count++;
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
    this.#count(value, 1);
  }

  merge(other: Fields<Distribution>): void {
    this.sum.merge(other.sum);
    this.count += other.count;
    this.min = Math.min(this.min, other.min);
    this.max = Math.max(this.max, other.max);
    if (other.grid > this.grid) this.#regrid(other.grid);
    for (const [value, count] of values(other)) this.#count(value, count);
  }

  #count(value: number, count: number): void {
    const key = this.grid === 0 ? value : cell(value, this.grid);
    this.counts.set(key, (this.counts.get(key) ?? 0) + count);
    if (this.counts.size <= MAX_VALUES) return;
    const finest = 10 ** Math.floor(Math.log10(Math.max(-this.min, this.max, 1e-290)) - 8);
    this.#regrid(this.grid === 0 ? finest : round(this.grid * 10));
  }

  #regrid(grid: number): void {
    const before = values(this);
    this.grid = grid;
    this.counts = new Map();
    for (const [value, count] of before) this.#count(value, count);
  }

  report(): DistributionReport | null {
    const { count, min, max } = this;
    if (count === 0) return null;
    const sorted = values(this).sort(([a], [b]) => a - b);
    const quantile = (share: number) => {
      let seen = 0;
      const found = sorted.find(([, times]) => {
        seen += times;
        return seen >= share * count;
      });
      return Math.max(min, found?.[0] ?? max);
    };
    const [p50, p90, p99] = [quantile(0.5), quantile(0.9), quantile(0.99)];
    return { count, mean: this.sum.value / count, min, max, p50, p90, p99, histogram: bars(sorted, this) };
  }
}

/** An object's data without its methods: what is left of it after `structuredClone`. */
export type Fields<T> = { readonly [K in keyof T as T[K] extends (...args: never) => unknown ? never : K]: T[K] };

/** Removes the noise that multiplying by a decimal fraction leaves. */
const round = (value: number) => Number(value.toPrecision(14));

/** The margin keeps 0.3 in the cell that starts at 0.3, although 0.3 / 0.1 is just under 3. */
const cell = (value: number, width: number) => Math.floor(value / width + 1e-6);

function values({ counts, grid }: Fields<Distribution>): [value: number, count: number][] {
  return [...counts].map(([key, count]) => [grid === 0 ? key : round(key * grid), count]);
}

function bars(
  sorted: readonly (readonly [number, number])[],
  { grid, count: total }: Fields<Distribution>,
): HistogramBar[] {
  const [min, max] = [sorted[0]?.[0] ?? 0, sorted.at(-1)?.[0] ?? 0];
  if (grid === 0 && sorted.length <= Math.min(MAX_DISTINCT_BARS, Math.max(5, total / 2)))
    return sorted.map(([from, count]) => ({ from, to: from, count }));

  const whole = sorted.every(([value]) => Number.isInteger(value));
  const least = Math.max(max / MAX_BARS - min / MAX_BARS, Math.max(-min, max) * 1e-9, grid, whole ? 1 : 1e-300);
  const decade = 10 ** Math.floor(Math.log10(least));
  const width = decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
  const first = cell(min, width);
  const counts = new Array<number>(cell(max, width) - first + 1).fill(0);
  for (const [value, count] of sorted) (counts[cell(value, width) - first] as number) += count;
  return counts.map((count, i) => ({ from: round((first + i) * width), to: round((first + i + 1) * width), count }));
}
