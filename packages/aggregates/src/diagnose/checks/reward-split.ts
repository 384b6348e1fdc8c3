import { format } from "../../present/format.ts";
import { mean } from "../observation.ts";
import { type Contrast, contrastsOf, type Shift, shiftOf, shiftTest } from "../statistics/shifts.ts";
import { type Check, describeSize, examples, type Sign } from "./check.ts";
import { rewardParts } from "./reward-parts.ts";
import { describeContrast, type EpisodePoint, NO_STEPS, pointsOf, shiftFigures, stepsOfChange } from "./shift-check.ts";

/** As shares of a component's range. */
const MIN_FALL = 0.08;
const MIN_RISE = 0.04;
const WANDER = 0.02;
/** A score that stays near 0, as a mild length penalty does, uses only a part of its scale. */
const MIN_RANGE = 0.7;
/** A finding needs a rise as well as a fall, and the contrasts overlap, so each test can be more lenient. */
const LENIENCE = 5;
const RISE_ALPHA = 0.01;

interface Score {
  /** Null for the total. */
  readonly name: string | null;
  readonly points: readonly EpisodePoint[];
  /** -1 if lower is better. */
  readonly sign: number;
  readonly range: number;
}

export const rewardSplit: Check = ({ episodes, components, alpha }) => {
  const totals = pointsOf(episodes, ({ rewards }) => mean(rewards));
  const total = scoreOf(null, totals);
  if (episodes.every(({ rewards }) => rewards.length === 0)) return { detail: "no episode was scored" };
  const contrasts = contrastsOf(total.points);
  if (contrasts.length === 0) return NO_STEPS;
  const parts = rewardParts(episodes, components).map(({ name, index, weight }) => {
    const points = pointsOf(episodes, (one) => one.components[index]);
    return scoreOf(name, points, (weight ?? 1) < 0 ? -1 : 1);
  });
  if (parts.length === 0) return { detail: "the reward has only one component" };

  const tests = contrasts.length * parts.length;
  const signs = parts.flatMap((part) => {
    const others = parts.filter((other) => other !== part);
    const splits = contrasts.flatMap((contrast) => {
      const fall = moved(part, contrast, -MIN_FALL);
      if (!fall || fall.p * tests > alpha * LENIENCE) return [];
      const rises = (scores: Score[]) =>
        scores.flatMap((score) => moved(score, contrast, MIN_RISE) ?? []).filter(({ p }) => p <= RISE_ALPHA);
      const [rise = rises([total])[0]] = rises(others).sort((a, b) => b.size - a.size);
      return rise ? [{ fall, rise, contrast }] : [];
    });
    // The latest is told, so that a split that lasts does not seem to have ended.
    const [best] = splits.sort((a, b) => b.contrast.late.to - a.contrast.late.to || a.fall.p - b.fall.p);
    return best ? [describe(best.fall, best.rise, shiftOf(total.points, best.contrast), best.fall.p * tests)] : [];
  });
  const names = parts.map(({ name }) => name).join(", ");
  return { detail: `${names} in ${describeSize(total.points.length, "episode", total.points)}`, signs };
};

function scoreOf(name: string | null, points: readonly EpisodePoint[], sign = 1): Score {
  let [low, high] = [0, 0];
  for (const { value } of points) [low, high] = [Math.min(low, value), Math.max(high, value)];
  return { name, points, sign, range: Math.max(MIN_RANGE, high - low) };
}

interface Move {
  readonly score: Score;
  readonly shift: Shift<EpisodePoint>;
  readonly size: number;
  readonly p: number;
}

/** The score's change for the better, or with a negative `least` for the worse, if it is at least that large. */
function moved(score: Score, contrast: Contrast, least: number): Move | undefined {
  const shift = shiftOf(score.points, contrast);
  const size = (Math.sign(least) * score.sign * shift.change) / score.range;
  if (!(size >= Math.abs(least))) return undefined;
  return { score, shift, size, p: shiftTest(shift, WANDER * score.range)(Math.abs(shift.change)) };
}

function describe(fall: Move, rise: Move, total: Shift, p: number): Sign {
  const went = ({ score, shift: { early, late, change } }: Move) =>
    `${score.name === null ? "the total reward" : `${score.sign < 0 ? "the penalty " : ""}"${score.name}"`} ${change < 0 ? "fell" : "rose"} from ${format.number(early.mean)} to ${format.number(late.mean)}`;
  const standing = ({ score }: Move, value: number) => (score.sign * value) / score.range;
  const gains = new Map(rise.shift.late.points.map(({ id, value }) => [id, standing(rise, value)]));
  const gap = ({ id, value }: EpisodePoint) => (gains.get(id) ?? 0) - standing(fall, value);
  const figures = [fall, rise].flatMap(({ score, shift }) =>
    score.name === null ? [] : shiftFigures(score.name, shift),
  );
  return {
    message: `${describeContrast(fall.shift)}, ${went(fall)} while ${went(rise)}, which may mean that the policy games one reward at the cost of the other.`,
    steps: stepsOfChange(fall.shift),
    subject: fall.score.name,
    figures: [...figures, ...shiftFigures("total reward", total)],
    p_value: p,
    episodes: examples(fall.shift.late.points.toSorted((a, b) => gap(b) - gap(a))),
  };
}
