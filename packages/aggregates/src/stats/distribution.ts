import { lastAtMost } from "@episodekit/utils";
import { Sum } from "../sum.ts";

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
  /** Nearest-rank quantiles. */
  readonly p50: number;
  readonly p90: number;
  readonly p99: number;
  readonly histogram: readonly HistogramBar[];
}

/** How these numbers are spread. Those that are not finite are left out, and it is null if none is left. */
export function distributionOf(numbers: ArrayLike<number>): DistributionReport | null {
  const sum = new Sum();
  const finite = new Float64Array(numbers.length);
  let count = 0;
  for (let at = 0; at < numbers.length; at++) {
    const value = numbers[at] as number;
    if (!Number.isFinite(value)) continue;
    sum.add(value);
    // Adding zero turns -0 into 0.
    finite[count++] = value + 0;
  }
  if (count === 0) return null;
  const sorted = finite.subarray(0, count).sort();
  const quantile = (share: number) => sorted[Math.max(0, Math.ceil(share * count) - 1)] as number;
  const [min, p50, p90, p99, max] = [quantile(0), quantile(0.5), quantile(0.9), quantile(0.99), quantile(1)];
  return { count, mean: sum.value / count, min, max, p50, p90, p99, histogram: bars(sorted, min, max) };
}

/** Removes the noise that multiplying by a decimal fraction leaves. */
const round = (value: number) => Number(value.toPrecision(14));

/** The margin keeps 0.3 in the cell that starts at 0.3, although 0.3 / 0.1 is just under 3. */
const cell = (value: number, width: number) => Math.floor(value / width + 1e-6);

function bars(sorted: Float64Array, min: number, max: number): HistogramBar[] {
  const distinct: HistogramBar[] = [];
  for (let start = 0; start < sorted.length && distinct.length <= MAX_DISTINCT_BARS; ) {
    const from = sorted[start] as number;
    const end = lastAtMost(sorted, from) + 1;
    distinct.push({ from, to: from, count: end - start });
    start = end;
  }
  if (distinct.length <= Math.min(MAX_DISTINCT_BARS, Math.max(5, sorted.length / 2))) return distinct;

  const whole = sorted.every(Number.isInteger);
  const least = Math.max(max / MAX_BARS - min / MAX_BARS, Math.max(-min, max) * 1e-9, whole ? 1 : 1e-300);
  const decade = 10 ** Math.floor(Math.log10(least));
  const width = decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
  const first = cell(min, width);
  const counts = new Array<number>(cell(max, width) - first + 1).fill(0);
  for (let at = 0; at < sorted.length; at++) (counts[cell(sorted[at] as number, width) - first] as number)++;
  return counts.map((count, i) => ({ from: round((first + i) * width), to: round((first + i + 1) * width), count }));
}
