import { format } from "@episodekit/utils";
import type { Observation } from "../observation.ts";
import type { Population } from "../population.ts";
import { findShifts, type Shift, type ShiftRule } from "../statistics/shifts.ts";
import { type Check, describeSize, NO_STEPS, type Sign } from "./check.ts";
import { rewardComponents } from "./reward-components.ts";
import {
  changeOf,
  contrastFigures,
  correlation,
  describeShift,
  type Measure,
  meanSeries,
  REWARD,
  signOfShift,
} from "./shift-check.ts";

/** Replies lengthen or shorten somewhat in many runs that go well. A ratio must reach the first, and surely pass the second. */
const [MIN_GROWTH, TOLERATED_GROWTH] = [1.6, 1.3];
const [MIN_SHRINKING, TOLERATED_SHRINKING] = [0.5, 0.7];
/** Replies that keep more of their length than this may only have become brief. */
const NOTHING_LEFT = 0.2;
const MIN_CHANGE = 16;
const WANDER = 0.04;
/** A reward pays for length if it correlates with it by this much, within groups. */
const MIN_CORRELATION = 0.5;

/** An episode that failed stopped early, unless it had reached a limit. */
const lengthIn = (name: string, read: (episode: Observation) => number): Measure => ({
  name,
  read: (one) => (one.called && (one.failure === null || one.truncation !== null) && read(one) > 0 ? read(one) : null),
});
const TOKENS = lengthIn("tokens", ({ outputTokens }) => outputTokens);
const CHARACTERS = lengthIn("characters", ({ characters }) => characters);

function lengthCheck(excess: ShiftRule["excess"]): Check {
  return ({ episodes, alpha }) => {
    const [tokens, characters] = [meanSeries(episodes, TOKENS), meanSeries(episodes, CHARACTERS)];
    const [length, series] = 2 * tokens.all.of >= characters.all.of ? [TOKENS, tokens] : [CHARACTERS, characters];
    if (series.all.of === 0) return { detail: "no episode finished with a reply" };
    if (series.length < 2) return NO_STEPS;
    // The first batch of an asynchronous run holds the episodes that were quickest, so one step is no baseline.
    const shifts = findShifts(series, { excess, wander: (before) => WANDER * before, minSteps: 2 }, alpha);
    const signs = shifts.map((shift): Sign => {
      const { before, after } = shift;
      return {
        ...signOfShift(shift, episodes, length),
        ...explain(episodes, length, shift),
        message: `Replies ${after > before ? "grew" : "shrank"} ${describeShift(shift, (size) => `${format.count(size)} ${length.name}`)}.`,
        figures: [
          ...contrastFigures(length.name, series, shift),
          ...contrastFigures("reward", meanSeries(episodes, REWARD), shift),
        ],
        onlyWith: after < before && after > NOTHING_LEFT * before ? ["reward-drop", "reward-split"] : undefined,
      };
    });
    return { detail: `${length.name} of ${describeSize(series, "episode")}`, signs };
  };
}

export const lengthGrowth = lengthCheck((before, after) =>
  after >= Math.max(MIN_GROWTH * before, before + MIN_CHANGE) ? after - TOLERATED_GROWTH * before : 0,
);

export const lengthCollapse = lengthCheck((before, after) =>
  after <= Math.min(MIN_SHRINKING * before, before - MIN_CHANGE) ? TOLERATED_SHRINKING * before - after : 0,
);

/** A reward is named as the cause only if it favoured the new length while that came about, and the total did not fall. */
function explain(episodes: Population, length: Measure, shift: Shift): Pick<Sign, "advice" | "role" | "subject"> {
  const direction = Math.sign(shift.after - shift.before);
  const steps = { from: shift.onset, to: shift.halfway + (shift.halfway - shift.onset) };
  const rewards = rewardComponents(episodes).flatMap((measure) => {
    const { name, weight } = measure.component;
    return weight ? { name, measure, sign: Math.sign(weight) } : [];
  });
  const [payer] = [...rewards, { name: null, measure: REWARD, sign: 1 }]
    .map(({ name, measure, sign }) => ({ name, r: direction * sign * correlation(episodes, length, measure, steps) }))
    .filter(({ r }) => r >= MIN_CORRELATION)
    .sort((a, b) => b.r - a.r);
  const longer = direction > 0 ? "longer" : "shorter";
  if (!payer || !(changeOf(meanSeries(episodes, REWARD), shift) >= 0)) {
    const advice = `The figures do not show that ${longer} replies are paid for. Read these episodes to see whether the change helps, and check the prompts and limits.`;
    return { advice, role: "length", subject: null };
  }
  const reward = payer.name === null ? "The reward" : `The reward "${payer.name}"`;
  return {
    advice: `${reward} favours the ${longer} attempts of a group (correlation ${payer.r.toFixed(2)}). If that is not meant, cap it or lower its weight.`,
    role: "rewarded-length",
    subject: payer.name,
  };
}
