import { format } from "@episodekit/utils";
import { findShifts } from "../statistics/shifts.ts";
import { type Check, describeSize, NO_STEPS, NOT_TRAINED_ON, type Sign } from "./check.ts";
import { contrastFigures, describeShift, type Measure, meanSeries, signOfShift } from "./shift-check.ts";

/** Entropy declines in any run that learns. A collapse is a fall by the first factor, or by the second within a few steps. */
const [SLOW_FALL, QUICK_FALL] = [3, 2];
const FEW_STEPS = 25;
const RISE = 2;
/** A change must surely pass this factor. */
const TOLERATED = 1.3;
/** Nats a token. */
const MIN_CHANGE = 0.05;
const WANDER = 0.1;

const SAMPLED: Measure = { name: "entropy", read: ({ entropy }) => entropy };

function fall(before: number, after: number, steps: number): number {
  const factor = steps <= FEW_STEPS ? QUICK_FALL : SLOW_FALL;
  return after <= Math.min(before / factor, before - MIN_CHANGE) ? before / TOLERATED - after : 0;
}

const rise = (before: number, after: number) =>
  after >= Math.max(RISE * before, before + MIN_CHANGE) ? after - TOLERATED * before : 0;

/** It reads the trainer's entropy, and where that was not logged, the estimate from the episodes' logprobs. */
export const entropy: Check = ({ kind, episodes, log, alpha }) => {
  if (kind === "eval") return NOT_TRAINED_ON;
  const logged = log.series("entropy");
  const [series, name, unit] =
    logged.length > 1
      ? [logged, log.nameOf("entropy"), "step"]
      : [meanSeries(episodes, SAMPLED), "entropy of sampled tokens", "episode"];
  if (series.all.of === 0) return { detail: "no entropy was logged, and no episode has logprobs" };
  if (series.length < 2) return NO_STEPS;

  const shifts = [rise, fall].flatMap((excess) =>
    findShifts(series, { excess, wander: (before) => WANDER * before }, alpha / 2),
  );
  // A fall from an explosion, or a rise from a collapse, back to where entropy began is a recovery.
  const first = series.mean(0, 1);
  const troubles = shifts.filter(({ before, after }) =>
    after > before ? after > TOLERATED * first : after < first / TOLERATED,
  );
  const signs = troubles.map((shift): Sign => {
    const rose = shift.after > shift.before;
    return {
      ...signOfShift(shift, episodes, SAMPLED),
      message: `Entropy ${rose ? "rose" : "collapsed"} ${describeShift(shift, format.number)}.`,
      advice: rose
        ? "The policy is becoming random. Lower the learning rate or any entropy bonus, and resume from before the rise."
        : "The policy has stopped exploring. Check the sign of any entropy term, then try a lower learning rate or a stronger KL term.",
      role: rose ? "entropy-rise" : "entropy-fall",
      subject: name,
      figures: contrastFigures(name, series, shift, unit),
    };
  });
  return { detail: `${name}, ${describeSize(series, unit)}`, signs };
};
