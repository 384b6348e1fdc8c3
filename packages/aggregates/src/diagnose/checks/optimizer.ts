// The check on what the trainer logs of its updates. The episodes that show such a finding are those of its steps.
import { format } from "@episodekit/utils";
import type { Steps } from "../report.ts";
import { findShifts } from "../statistics/shifts.ts";
import { describeSteps, overlap } from "../steps.ts";
import type { LoggedValue, TrainerLog } from "../trainer-log.ts";
import { type Check, NOT_TRAINED_ON, type Sign, timingFrom, timingOf } from "./check.ts";
import { contrastFigures, describeShift } from "./shift-check.ts";

type LoggedSign = Omit<Sign, "shownBy">;

const WORDS = { gradientNorm: "The gradient norm", loss: "The loss", learningRate: "The learning rate" } as const;
type Watched = keyof typeof WORDS;
const WATCHED = Object.keys(WORDS) as Watched[];

/** A value jumps if its size is `overUsual` times the median, and `overHighest` times the highest, of the `history` before it. */
const JUMPS = {
  // No step of a linear warm-up but its first more than doubles the rate.
  learningRate: { history: 1, least: 2, overUsual: 2.5, overHighest: 2.5 },
  gradientNorm: { history: 20, least: 3, overUsual: 10, overHighest: 3 },
  // A policy-gradient loss wanders about 0, so its median says little.
  loss: { history: 50, least: 10, overUsual: 0, overHighest: 10 },
};
/** A gradient norm that grows by this factor, for some steps, has not jumped but is exploding. */
const GROWTH = 5;
const STEPS_AT_ZERO = 10;
const UNSTABLE =
  "Updates have become unstable. Lower the learning rate or clip gradients harder, and resume from before this step.";

export const optimizer: Check = ({ kind, episodes, log, alpha }) => {
  if (kind === "eval") return NOT_TRAINED_ON;
  const logged = WATCHED.filter((quantity) => log.finite(quantity).length + log.notFinite(quantity).length > 0);
  if (logged.length === 0) return { detail: "no gradient norm, loss or learning rate was logged" };
  const jumps = logged.flatMap((quantity) => jumpsOf(log, quantity));
  const isNew = (sign: LoggedSign) =>
    !jumps.some(({ subject, steps }) => subject === sign.subject && overlap(steps, sign.steps));
  const signs = [
    ...logged.flatMap((quantity) => notFinite(log, quantity)),
    ...jumps,
    ...growth(log, alpha).filter(isNew),
    ...stopped(log),
  ];
  return {
    detail: logged.map((quantity) => log.nameOf(quantity)).join(", "),
    signs: signs.map((sign) => ({ ...sign, shownBy: episodes.byStep.select(sign.steps) })),
  };
};

const readOff = (log: TrainerLog, quantity: Watched, steps: Steps) => ({
  ...timingFrom(steps),
  subject: log.nameOf(quantity),
  p_value: 0,
});

function notFinite(log: TrainerLog, quantity: Watched): LoggedSign[] {
  const steps = quantity === "learningRate" ? [] : log.notFinite(quantity);
  const [from, to] = [steps[0], steps.at(-1)];
  if (from === undefined || to === undefined) return [];
  const of = steps.length + log.finite(quantity).length;
  return [
    {
      ...readOff(log, quantity, { from, to }),
      message: `${WORDS[quantity]} was not finite at ${from === to ? `step ${from}` : `${steps.length} of ${describeSteps({ from, to })}`}.`,
      advice: `One such update can ruin the weights. Resume from before step ${from}, with a lower learning rate or higher precision, and look at that step's batch.`,
      role: "not-finite",
      figures: [
        {
          label: `${log.nameOf(quantity)} not finite`,
          value: steps.length / of,
          count: steps.length,
          of,
          unit: "step",
        },
      ],
    },
  ];
}

function jumpsOf(log: TrainerLog, quantity: Watched): LoggedSign[] {
  const { history, least, overUsual, overHighest } = JUMPS[quantity];
  // A batch in which no group has unequal rewards gives 0, which is no baseline.
  const values = log.finite(quantity).filter(([, value]) => value !== 0);
  const sizes = values.map(([, value]) => Math.abs(value));
  const signs: LoggedSign[] = [];
  for (let at = least; at < values.length; at++) {
    const [from, value] = values[at] as LoggedValue;
    if (Math.abs(value) < overHighest * (sizes[at - 1] as number)) continue;
    const earlier = sizes.slice(Math.max(0, at - history), at).sort((a, b) => a - b);
    const [usual, highest] = [earlier[earlier.length >> 1] as number, earlier.at(-1) as number];
    const bound = Math.max(overUsual * usual, overHighest * highest);
    if (Math.abs(value) < bound) continue;
    const isRate = quantity === "learningRate";
    // A warm-up that starts again after a resume stays below the rate that the run has had.
    if (isRate && sizes.slice(Math.max(0, at - 5), at).some((size) => size >= value)) continue;
    while ((sizes[at + 1] ?? 0) >= bound) at++;
    const name = log.nameOf(quantity);
    signs.push({
      ...readOff(log, quantity, { from, to: (values[at] as LoggedValue)[0] }),
      message: `${WORDS[quantity]} jumped from ${isRate ? "" : "about "}${format.number(usual)} to ${format.number(value)} at step ${from}.`,
      advice: isRate
        ? `Check the schedule, and any change of config at step ${from}. Resume from before it if the policy has suffered.`
        : UNSTABLE,
      role: isRate ? "learning-rate" : "gradient",
      figures: [
        { label: `${name} at step ${from}`, value, count: null, of: 1, unit: "step" },
        { label: `median size of ${name} before`, value: usual, count: null, of: earlier.length, unit: "step" },
      ],
    });
  }
  return signs;
}

function growth(log: TrainerLog, alpha: number): LoggedSign[] {
  const [name, series] = [log.nameOf("gradientNorm"), log.series("gradientNorm")];
  const start = series.mean(0, Math.min(series.length, 10));
  const rule = {
    excess: (before: number, after: number) => (after >= GROWTH * Math.max(before, start) ? after - 2 * before : 0),
    wander: (before: number) => before / 4,
    minSteps: 3,
  };
  return findShifts(series, rule, alpha).map((shift) => ({
    ...timingOf(shift),
    message: `${WORDS.gradientNorm} rose ${describeShift(shift, format.number)}.`,
    advice: UNSTABLE,
    role: "gradient",
    subject: name,
    figures: contrastFigures(name, series, shift, "step"),
    p_value: shift.p,
  }));
}

/** A learning rate that has been 0 for the run's last steps. */
function stopped(log: TrainerLog): LoggedSign[] {
  const rates = log.finite("learningRate");
  const zeros = rates.slice(rates.findLastIndex(([, rate]) => rate !== 0) + 1).map(([step]) => step);
  if (zeros.length < STEPS_AT_ZERO) return [];
  const steps = { from: zeros[0] as number, to: zeros.at(-1) as number };
  return [
    {
      ...readOff(log, "learningRate", steps),
      message: `${WORDS.learningRate} was 0 at ${describeSteps(steps)}.`,
      advice: "The weights do not change. Check the learning rate and the length of its schedule.",
      role: "learning-rate",
      figures: [
        { label: "at 0", value: zeros.length / rates.length, count: zeros.length, of: rates.length, unit: "step" },
      ],
    },
  ];
}
