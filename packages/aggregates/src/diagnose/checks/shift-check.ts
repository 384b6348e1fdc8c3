// What the checks on a mean have in common.
import type { Observation } from "../observation.ts";
import { groupsOf, type Population } from "../population.ts";
import type { FindingFigure, Steps } from "../report.ts";
import { meanOf, type Sample, type Series } from "../statistics/series.ts";
import type { Contrast, Shift } from "../statistics/shifts.ts";
import { describeSteps } from "../steps.ts";
import { timingOf } from "./check.ts";

/** A value that some episodes have. */
export interface Measure {
  readonly name: string;
  readonly read: (episode: Observation) => number | null;
}

export const REWARD: Measure = { name: "reward", read: ({ reward }) => reward };

export function meanSeries({ byStep }: Population, { name, read }: Measure): Series {
  return byStep.series({
    name: `mean of ${name}`,
    read(episodes) {
      const samples: Sample[] = [];
      // Neighbours of one cluster are one sample, which spares an object for most episodes.
      let last = { cluster: -1, total: 0, of: 0 };
      for (const episode of episodes) {
        const value = read(episode);
        if (value === null) continue;
        if (episode.cluster !== last.cluster) {
          last = { cluster: episode.cluster, total: 0, of: 0 };
          samples.push(last);
        }
        last.total += value;
        last.of++;
      }
      return samples;
    },
  });
}

/** The later mean less the earlier. NaN if a side has no values. */
export const changeOf = (series: Series, { early, late }: Contrast) =>
  meanOf(series.within(late)) - meanOf(series.within(early));

export function contrastFigures(name: string, series: Series, { early, late }: Contrast, unit = "episode") {
  return [late, early].flatMap((steps): FindingFigure[] => {
    const sums = series.within(steps);
    const label = `${name} at ${describeSteps(steps)}`;
    return sums.of > 0 ? [{ label, value: meanOf(sums), count: null, of: sums.of, unit }] : [];
  });
}

/** `from 0.56 at steps 1 to 39 to 0.20 at steps 40 to 100`, with brackets for the steps. */
export const describeShift = ({ early, late, before, after }: Shift, write: (value: number) => string) =>
  `from ${write(before)} (${describeSteps(early)}) to ${write(after)} (${describeSteps(late)})`;

/** The parts of a sign that follow from a shift. An episode shows it if its own value has gone over half the way. */
export function signOfShift(shift: Shift, { byStep }: Population, { read }: Measure) {
  const { before, after, p } = shift;
  const timing = timingOf(shift);
  const severity = (episode: Observation) => ((read(episode) ?? before) - before) / (after - before);
  return { ...timing, p_value: p, shownBy: byStep.select(timing.steps, (one) => severity(one) > 1 / 2), severity };
}

type Products = readonly [xy: number, xx: number, yy: number];

/** The sums of products of two values' deviations from their means in one group. */
export function productsIn(group: readonly Observation[], x: Measure["read"], y: Measure["read"]): Products {
  const pairs = group.map((one) => [x(one), y(one)]).filter((pair): pair is [number, number] => !pair.includes(null));
  // Values are measured from the first, so that equal ones leave no rounding error.
  const [x0 = 0, y0 = 0] = pairs[0] ?? [];
  let [sumX, sumY, xy, xx, yy] = [0, 0, 0, 0, 0];
  for (const pair of pairs) {
    const [dx, dy] = [pair[0] - x0, pair[1] - y0];
    sumX += dx;
    sumY += dy;
    xy += dx * dy;
    xx += dx * dx;
    yy += dy * dy;
  }
  const size = pairs.length || 1;
  return [xy - (sumX * sumY) / size, xx - sumX ** 2 / size, yy - sumY ** 2 / size];
}

const addProducts = (all: readonly Products[]) =>
  all.reduce<Products>((a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]], [0, 0, 0]);

/** The correlation of two measures within groups, which is what training acts on. NaN if either does not vary. */
export function correlation({ byStep }: Population, x: Measure, y: Measure, steps: Steps | null = null): number {
  const read = (episodes: readonly Observation[]) =>
    addProducts(groupsOf(episodes).map((group) => productsIn(group, x.read, y.read)));
  const summaries = byStep.summarise({ name: `${x.name} against ${y.name}`, read }, steps);
  const [xy, xx, yy] = addProducts(summaries.map(({ value }) => value));
  return xy / Math.sqrt(xx * yy);
}
