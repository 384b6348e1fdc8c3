// The checks on a share of episodes.
import { mean, type Observation } from "../observation.ts";
import type { RateRule } from "../statistics/rates.ts";
import { type Check, lackSignals, NO_SIGNALS, NOT_TRAINED_ON } from "./check.ts";
import { type Case, checkRates, type Rate } from "./rate-check.ts";

function caseOf({ id, step, cluster }: Observation, shows: boolean, cause: string | null = null, severity = 0): Case {
  return { id, step, cluster, count: Number(shows), of: 1, cause, severity };
}

const meanSeverity = (name: string) => (cases: readonly Case[], where: string) => {
  const value = mean(cases.map(({ severity = 0 }) => severity));
  return [{ label: `${name} ${where}`, value, count: null, of: cases.length, unit: "episode" }];
};

const NO_REPLIES = { detail: "no episode has a reply from the model" };

/** Without steps, an outage still shows in the order of the file. Groups are numbered in that order. */
const GROUPS_IN_A_STRETCH = 4;

export const errorSpike: Check = ({ episodes, alpha }) => {
  const ordinal = episodes.every(({ arrivalStep }) => arrivalStep === null);
  const rate = {
    cases: episodes.map((one) => ({
      ...caseOf(one, one.failure !== null, one.failure),
      step: ordinal ? Math.floor(one.cluster / GROUPS_IN_A_STRETCH) : one.arrivalStep,
    })),
    ordinal,
    rule: { rise: 0.1, level: 0.2 },
    unit: "episode",
    predicate: "failed",
    meaning: "an outage, or a fault in the environment",
  };
  return checkRates([rate], alpha);
};

export const truncation: Check = ({ episodes, alpha }) => {
  const replied = episodes.filter((one) => one.replied);
  if (replied.length === 0) return NO_REPLIES;
  const rate = {
    cases: replied.map((one) => caseOf(one, one.truncation !== null, one.truncation)),
    rule: { rise: 0.12, level: 0.3, fadesFrom: 0.5 },
    unit: "episode",
    predicate: "were cut short",
    meaning: "that a limit decides their reward",
  };
  return checkRates([rate], alpha);
};

export const repetition: Check = ({ episodes, alpha }) => {
  if (lackSignals(episodes)) return NO_SIGNALS;
  const written = episodes.filter((one) => one.characters > 0);
  if (written.length === 0) return NO_REPLIES;
  const rate = {
    cases: written.map((one) => caseOf(one, one.loops === true, null, one.characters)),
    rule: { rise: 0.06, level: 0.1, fadesFrom: 0.25 },
    unit: "episode",
    predicate: "repeated a passage or a turn over and over",
    meaning: "that the model is degenerating",
  };
  return checkRates([rate], alpha);
};

export const staleEpisodes: Check = ({ kind, episodes, alpha, maxOffPolicySteps: limit }) => {
  if (kind === "eval") return NOT_TRAINED_ON;
  const known = episodes.flatMap((one) => (one.staleness === null ? [] : [{ one, age: one.staleness }]));
  if (known.length === 0) return { detail: "no episode records its policy version" };
  const half = Math.max(4, Math.ceil(limit / 2));
  const oldest = known.reduce(
    (least, { one }) => Math.min(least, one.policyVersion ?? least),
    Number.POSITIVE_INFINITY,
  );
  const rate = (steps: number, rule: RateRule, among = known): Rate => ({
    cases: among.map(({ one, age }) => caseOf(one, age >= steps, null, age)),
    rule,
    unit: "episode",
    predicate: `came from a policy ${steps} or more steps old`,
    meaning: "that sampling lags behind training, or that new weights do not reach the sampler",
    also: meanSeverity("mean staleness"),
  });
  // Nothing can be stale in a run's first steps, so a steady lag would look like a rise from those.
  const couldReach = (steps: number) =>
    known.filter(({ one, age }) => age + (one.policyVersion ?? 0) - oldest >= steps);
  const stuck = known.every(({ one }) => one.policyVersion === oldest);
  return checkRates(
    [
      rate(limit + 1, { rise: 0.1, level: 0.1 }),
      rate(half, { rise: 0.3, floor: 0.4 }, stuck ? known : couldReach(half)),
      rate(half + 2, { rise: 0.15, level: 0.5 }, couldReach(half + 2)),
    ],
    alpha,
  );
};

export const logprobMismatch: Check = ({ episodes, alpha }) => {
  if (lackSignals(episodes)) return NO_SIGNALS;
  const known = episodes.flatMap((one) => (one.mismatch === null ? [] : [{ one, kl: one.mismatch }]));
  if (known.length === 0) return { detail: "no episode has both the sampler's and the trainer's logprobs" };
  const rate = (bound: number, rule: RateRule): Rate => ({
    cases: known.map(({ one, kl }) => caseOf(one, kl > bound, null, kl)),
    rule,
    unit: "episode",
    predicate: `had a sampler-trainer KL above ${bound} a token`,
    meaning: "that the two differ in weights, precision or tokens",
    also: meanSeverity("mean KL"),
  });
  return checkRates([rate(0.05, { rise: 0.15, level: 0.2 }), rate(0.01, { rise: 0.4, level: 0.75 })], alpha);
};
