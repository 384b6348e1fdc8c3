// The checks on the course of the total reward.

import { format } from "@episodekit/utils";
import { twoSidedP } from "../../compare/student-t.ts";
import { clusterVariance, meanOf } from "../statistics/series.ts";
import { type Contrast, errorOfChange, findShifts } from "../statistics/shifts.ts";
import { describeSteps } from "../steps.ts";
import { type Check, describeSize, NO_STEPS, NOT_SCORED, NOT_TRAINED_ON, type Sign, timingFrom } from "./check.ts";
import { contrastFigures, describeShift, meanSeries, REWARD, signOfShift } from "./shift-check.ts";

/** As shares of the reward's range. */
const MIN_FALL = 0.15;
const MIN_HALVING = 0.04;
const WANDER = 0.02;
const MIN_EPISODES = 16;
/** A reward has collapsed if no more than this is left of what it had above the lowest. */
const COLLAPSED = 0.2;

export const rewardDrop: Check = ({ episodes, alpha }) => {
  const series = meanSeries(episodes, REWARD);
  if (series.all.of === 0) return NOT_SCORED;
  if (series.length < 2) return NO_STEPS;
  const { low, range } = episodes.rewards;
  // A reward that was low to begin with cannot fall far, so losing half of it counts too.
  const leastFall = (before: number) =>
    Math.min(MIN_FALL * range, Math.max(MIN_HALVING * range, (before - Math.min(0, low)) / 2));
  const rule = {
    excess: (before: number, after: number) =>
      before - after >= leastFall(before) ? before - after - leastFall(before) / 4 : 0,
    wander: (before: number) => (WANDER / MIN_FALL) * leastFall(before),
    holds: ({ late }: Contrast) => series.within(late).of >= MIN_EPISODES,
  };
  const signs = findShifts(series, rule, alpha).map((shift): Sign => {
    const { before, after, onset, last } = shift;
    const verb = after - Math.min(0, low) <= COLLAPSED * (before - Math.min(0, low)) ? "collapsed" : "fell";
    const recovered = last < (series.steps.at(-3) ?? last) ? `, and recovered after step ${last}` : "";
    return {
      ...signOfShift(shift, episodes, REWARD),
      message: `Reward ${verb} ${describeShift(shift, format.number)}${recovered}.`,
      advice: `Nothing else that was checked explains it. Look for a change of tasks, grader or config near step ${onset}. If there was none, resume from before it with a lower learning rate.`,
      role: "reward-drop",
      subject: null,
      figures: contrastFigures("reward", series, shift),
    };
  });
  return { detail: describeSize(series, "episode"), signs };
};

/** Training is given this many steps to show a gain. */
const PATIENCE = 80;
/** Learning is a gain of this share of what was left to gain. A reward with less of its range left has no need of any. */
const MIN_GAIN = 0.25;
const MIN_ROOM = 0.2;
/** The standard errors within which a change is none. */
const FLAT = 1.5;

/** A finding needs evidence that the gain is small. A run that is too noisy to tell has none. */
export const noLearning: Check = ({ kind, episodes, alpha }) => {
  if (kind === "eval") return NOT_TRAINED_ON;
  const series = meanSeries(episodes, REWARD);
  const { length, all, span } = series;
  if (all.of === 0) return NOT_SCORED;
  if (length < PATIENCE || !span) return { detail: `training is given ${PATIENCE} steps to show a gain` };
  const detail = describeSize(series, "episode");
  const { high, range } = episodes.rewards;
  const mean = meanOf(all);

  // The gain is that of the least-squares line through the steps' means, from the first step to the last.
  let gain = 0;
  for (let at = 0; at < length; at++) gain += (12 * (at - (length - 1) / 2) * series.mean(at, at + 1)) / length ** 2;
  const error = Math.sqrt(12 * (clusterVariance(all) / all.clusters + (WANDER * range) ** 2 / length));
  const shortfall = MIN_GAIN * (high - mean) - gain;
  const p = shortfall > 0 ? twoSidedP(shortfall / error, length - 2) / 2 : 1;
  // A reward that rose in the first steps and then levelled off has a line with little slope.
  const [start, rest] = [series.sums(0, Math.ceil(length / 10)), series.sums(Math.ceil(length / 10), length)];
  const roseEarly = meanOf(rest) - meanOf(start) > 2 * errorOfChange(start, rest, WANDER * range);
  if (high - mean < MIN_ROOM * range || !(p <= alpha) || Math.abs(gain) > FLAT * error || roseEarly)
    return { detail, signs: [] };

  const third = Math.floor(length / 3);
  const thirds = { early: series.stepsOf(0, third), late: series.stepsOf(length - third, length) };
  const sign: Sign = {
    ...timingFrom(span),
    message: `Reward stayed near ${format.number(mean)} through ${describeSteps(span)}: its trend is ${format.signed(gain)} ± ${format.number(2 * error)} in all.`,
    advice:
      "Check the learning rate, and that new weights reach the sampler. If tasks are filtered by difficulty, judge by an evaluation instead.",
    role: "no-learning",
    subject: null,
    figures: contrastFigures("reward", series, thirds),
    p_value: p,
    shownBy: episodes.byStep.select(thirds.late, ({ reward }) => reward !== null && reward < mean),
  };
  return { detail, signs: [sign] };
};
