// The checks on whether the episodes come from the policy that is being trained.

import { format } from "@episodekit/utils";
import { staleness, stalenessLimit } from "../../placement.ts";
import type { Observation } from "../observation.ts";
import { Extent } from "../population.ts";
import type { RateRule } from "../statistics/rates.ts";
import { meanOf } from "../statistics/series.ts";
import { findShifts } from "../statistics/shifts.ts";
import { describeSteps } from "../steps.ts";
import {
  type Check,
  describeSize,
  type Evidence,
  NOT_TRAINED_ON,
  type Outcome,
  type Sign,
  timingFrom,
  timingOf,
} from "./check.ts";
import { checkRates, eachEpisode, type Rate, signsOf } from "./rate-check.ts";
import { contrastFigures, describeShift, type Measure, meanSeries } from "./shift-check.ts";

/** A lag of fewer steps is usual in asynchronous training. */
const MIN_LAG = 4;
/** prime-rl's default limit. An older config's larger one does not excuse a sampler that gets no weights. */
const MAX_STEPS_WITHOUT_WEIGHTS = 8;

export const staleEpisodes: Check = (evidence) => {
  const { kind, episodes, run, alpha } = evidence;
  if (kind === "eval") return NOT_TRAINED_ON;
  const limit = stalenessLimit(run);
  const versionOf = ({ policyStart, policyEnd }: Observation) =>
    limit?.countsFrom === "end" ? policyEnd : policyStart;
  const age: Measure = { name: "staleness", read: (one) => staleness(kind, one.step, versionOf(one)) };
  const ages = meanSeries(episodes, age);
  const oldest = (ages.steps[0] ?? 0) - 1 - (ages.length > 0 ? Math.round(ages.mean(0, 1)) : 0);
  const rate = (steps: number, rule: RateRule): Rate => ({
    timeline: episodes.byStep,
    name: `staleness ${steps}`,
    read: eachEpisode((one) => (age.read(one) === null ? null : Number(age.read(one)) >= steps)),
    severity: (one) => age.read(one) ?? 0,
    rule,
    unit: "episode",
    predicate: `came from a policy ${steps} or more steps old`,
    advice: "Sampling lags behind training. Lower the limit on staleness, or give inference more capacity.",
    role: "staleness",
  });
  // Nothing can be stale in a run's first steps, so a steady lag would look like a rise from those.
  const reachable = (steps: number, rule: RateRule) => ({ ...rate(steps, rule), firstStep: oldest + 1 + steps });
  const half = Math.max(MIN_LAG, Math.ceil((limit?.steps ?? 0) / 2));
  // Without a known limit, only a rise counts.
  const pastLimit = limit
    ? rate(limit.steps + 1, { rise: 0.1, level: 0.1 })
    : rate(Number.POSITIVE_INFINITY, { rise: 1 });
  const outcome = checkRates(
    [pastLimit, reachable(half, { rise: 0.3, floor: 0.4 }), reachable(half + 2, { rise: 0.15 })],
    alpha,
    "no episode records its policy version",
  );
  if (!outcome.signs) return outcome;
  const patience =
    limit?.countsFrom === "end" ? limit.steps : Math.min(limit?.steps ?? MIN_LAG + 1, MAX_STEPS_WITHOUT_WEIGHTS);
  const frozen = frozenSampler(evidence, versionOf, Math.max(MIN_LAG, patience));
  if (frozen) return { ...outcome, signs: [frozen] };
  if (outcome.signs.length > 0) return outcome;

  // A steady lag that the config allows is no trouble, unless the two policies have drifted apart.
  const lag = meanOf(ages.all);
  const steady = signsOf(reachable(MIN_LAG, { rise: 1, level: 0.5 }), alpha).map(
    (sign): Sign => ({
      ...sign,
      message: `${sign.message.slice(0, -1)}, ${format.short(lag)} on average.`,
      halfway: (sign.onset ?? 0) + Math.round(lag),
      onlyWith: ["logprob-mismatch"],
    }),
  );
  return { ...outcome, signs: steady };
};

/** The sign of a sampler whose newest weights have stayed the same for the run's last steps. */
function frozenSampler(
  { episodes: { byStep } }: Evidence,
  versionOf: Measure["read"],
  patience: number,
): Sign | undefined {
  const read = (episodes: readonly Observation[]) => {
    const versions = new Extent();
    for (const episode of episodes) versions.add(versionOf(episode) ?? Number.NEGATIVE_INFINITY);
    return versions.high;
  };
  const newest = byStep
    .summarise({ name: "newest policy", variant: patience, read })
    .filter(({ value }) => Number.isFinite(value));
  const { step: to = null, value: version } = newest.at(-1) ?? {};
  const since = newest.find(({ value }) => value >= (version ?? 0))?.step ?? null;
  if (since === null || to === null || to - since <= patience) return undefined;
  const steps = { from: since + 1, to };
  const shownBy = byStep.select(steps, (one) => versionOf(one) !== null);
  return {
    ...timingFrom(steps),
    message: `The episodes of ${describeSteps(steps)} still came from policy version ${version} or older.`,
    advice: "New weights may not be reaching the sampler. Check the weight broadcast, and the inference server's log.",
    role: "staleness",
    subject: null,
    figures: [
      { label: "staleness at the last step", value: to - 1 - (version ?? 0), count: null, of: 1, unit: "step" },
    ],
    p_value: 0,
    shownBy,
    severity: ({ step }) => step ?? 0,
  };
}

const MISMATCH_ADVICE =
  "The sampler and the trainer give the same tokens different probabilities. Compare their temperature, precision and tokenizer, and check that new weights reach the sampler.";
/** A KL a token that is high, and one that is more than rounding explains. */
const [HIGH_KL, RAISED_KL] = [0.05, 0.01];

export const logprobMismatch: Check = (evidence) => {
  const { kind, episodes, log, alpha } = evidence;
  const rate = (bound: number, rule: RateRule): Rate => ({
    timeline: episodes.byStep,
    name: `mismatch ${bound}`,
    read: eachEpisode(({ mismatch }) => (mismatch === null ? null : mismatch > bound)),
    severity: ({ mismatch }) => mismatch ?? 0,
    rule,
    unit: "episode",
    predicate: `had a sampler-trainer KL above ${bound} a token`,
    advice: MISMATCH_ADVICE,
    role: "mismatch",
  });
  const outcome = checkRates(
    [rate(RAISED_KL, { rise: 0.4, level: 0.75 }), rate(HIGH_KL, { rise: 0.15, level: 0.2 })],
    alpha,
    "no episode has both the sampler's and the trainer's logprobs",
  );
  return outcome.signs || kind === "eval" || log.finite("mismatch").length < 2 ? outcome : loggedMismatch(evidence);
};

/** The same from the trainer's mean at each step. That does not tell one episode of a step from another. */
function loggedMismatch({ episodes, log, alpha }: Evidence): Outcome {
  const [name, series] = [log.nameOf("mismatch"), log.series("mismatch")];
  const rule = {
    excess: (before: number, after: number) => (after >= Math.max(RAISED_KL, 5 * before) ? after - before : 0),
    wander: () => RAISED_KL / 10,
    minSteps: 2,
  };
  const rises = findShifts(series, rule, alpha).map((shift) => ({
    ...timingOf(shift),
    message: `The sampler-trainer KL rose ${describeShift(shift, format.number)}.`,
    figures: contrastFigures(name, series, shift, "step"),
    p_value: shift.p,
  }));
  const value = meanOf(series.all);
  const high = {
    ...timingFrom(series.span),
    message: `The sampler-trainer KL was ${format.number(value)} a token on average.`,
    figures: [{ label: name, value, count: null, of: series.length, unit: "step" }],
    p_value: 0,
  };
  const signs = (rises.length === 0 && value > HIGH_KL ? [high] : rises).map(
    (sign): Sign => ({
      ...sign,
      advice: MISMATCH_ADVICE,
      role: "mismatch",
      subject: name,
      shownBy: episodes.byStep.select(sign.steps),
    }),
  );
  return { detail: `${name} at ${describeSize(series, "step")}`, signs };
}
