import { format } from "@episodekit/utils";
import type { Population } from "../population.ts";
import { meanOf, type Series } from "../statistics/series.ts";
import { type Contrast, errorOfChange, findShifts, type Shift } from "../statistics/shifts.ts";
import { type Check, describeSize, NO_STEPS, NOT_SCORED, type Sign } from "./check.ts";
import { rewardComponents } from "./reward-components.ts";
import {
  changeOf,
  contrastFigures,
  describeShift,
  type Measure,
  meanSeries,
  REWARD,
  signOfShift,
} from "./shift-check.ts";

/** As shares of a component's range. */
const MIN_FALL = 0.08;
const MIN_RISE = 0.04;
const WANDER = 0.02;
/** A score that stays near 0, as a mild length penalty does, uses only a part of its scale. */
const MIN_RANGE = 0.7;
/** The standard errors by which another score must rise. */
const RISE_MARGIN = 2.5;

interface Score {
  /** Null for the total. */
  readonly name: string | null;
  readonly measure: Measure;
  readonly series: Series;
  /** -1 if lower is better. */
  readonly sign: number;
  readonly range: number;
}

export const rewardSplit: Check = ({ episodes, alpha }) => {
  const scoreOf = (name: string | null, measure: Measure, range: number, sign = 1): Score => {
    return { name, measure, series: meanSeries(episodes, measure), sign, range: Math.max(MIN_RANGE, range) };
  };
  const total = scoreOf(null, REWARD, episodes.rewards.range);
  if (total.series.all.of === 0) return NOT_SCORED;
  if (total.series.length < 2) return NO_STEPS;
  const parts = rewardComponents(episodes).map((part) =>
    scoreOf(part.component.name, part, part.extent.range, (part.component.weight ?? 1) < 0 ? -1 : 1),
  );
  if (parts.length === 0) return { detail: "the reward has only one component" };

  const signs = parts.flatMap((part) => {
    const { series, sign, range } = part;
    const others = parts.filter((other) => other !== part);
    const riserAt = (contrast: Contrast) =>
      [...others.toSorted((a, b) => gain(b, contrast) - gain(a, contrast)), total].find((score) =>
        rises(score, contrast),
      );
    const rule = {
      excess: (before: number, after: number) =>
        sign * (before - after) >= MIN_FALL * range ? sign * (before - after) : 0,
      wander: () => WANDER * range,
      holds: (contrast: Contrast) => riserAt(contrast) !== undefined,
    };
    return findShifts(series, rule, alpha / parts.length).map((shift) =>
      signOf(episodes, shift, part, riserAt(shift) ?? others[0] ?? total, total),
    );
  });
  return { detail: `${parts.map(({ name }) => name).join(", ")} in ${describeSize(total.series, "episode")}`, signs };
};

/** A score's change for the better, as a share of its range. */
const gain = ({ series, sign, range }: Score, contrast: Contrast) => (sign * changeOf(series, contrast)) / range;

function rises(score: Score, contrast: Contrast): boolean {
  const { series, range } = score;
  const error = errorOfChange(series.within(contrast.early), series.within(contrast.late), WANDER * range);
  return gain(score, contrast) >= Math.max(MIN_RISE, (RISE_MARGIN * error) / range);
}

function signOf(episodes: Population, shift: Shift, fall: Score, rise: Score, total: Score): Sign {
  const called = ({ name, sign }: Score) =>
    name === null ? "the total reward" : `${sign < 0 ? "the penalty " : ""}"${name}"`;
  const went = (score: Score) => `${called(score)} ${changeOf(score.series, shift) < 0 ? "fell" : "rose"}`;
  const [before, after] = [shift.early, shift.late].map((steps) => format.number(meanOf(rise.series.within(steps))));
  // A policy that games a reward does not lose by it.
  const gamed = gain(total, shift) > -MIN_RISE;
  const shown = signOfShift(shift, episodes, fall.measure);
  return {
    ...shown,
    severity: (episode) => shown.severity(episode) + (rise.sign * (rise.measure.read(episode) ?? 0)) / rise.range,
    message:
      `${went(fall)} ${describeShift(shift, format.number)} while ${went(rise)} from ${before} to ${after}.`.replace(
        /^t/,
        "T",
      ),
    advice: gamed
      ? `The policy trades ${called(fall)} for ${called(rise)}, and the total reward lets it. Read how these episodes score, then change the weights or pay only when ${called(fall)} is met.`
      : `The total reward fell too, so the policy does not gain by this. Check what changed in how ${called(fall)} is scored.`,
    role: gamed ? "gamed-reward" : "behaviour",
    subject: fall.name,
    figures: [...new Set([fall, rise, total])].flatMap(({ name, series }) =>
      contrastFigures(name ?? "total reward", series, shift),
    ),
  };
}
