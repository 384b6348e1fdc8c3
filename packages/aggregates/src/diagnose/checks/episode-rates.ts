// The checks on a share of episodes.
import type { Observation } from "../observation.ts";
import type { Population } from "../population.ts";
import { type Check, NO_SIGNALS } from "./check.ts";
import { checkRates, eachEpisode, type Rate } from "./rate-check.ts";

const NO_REPLIES = "no episode has a reply from the model";

const inOrder = (episodes: Population): Pick<Rate, "timeline" | "ordinal"> =>
  episodes.byArrival.hasSteps ? { timeline: episodes.byArrival } : { timeline: episodes.byStretch, ordinal: true };

export const errorSpike: Check = ({ kind, episodes, alpha }) => {
  const rate: Rate = {
    ...inOrder(episodes),
    name: "failures",
    read: eachEpisode(({ failure }) => failure ?? false),
    rule: { rise: 0.1, level: 0.2 },
    unit: "episode",
    predicate: "failed",
    advice: `Check the service or grader that raised the error.${kind === "train" ? " Failed episodes are not trained on, so if the policy causes it, that goes unpunished." : ""}`,
    role: "outage",
    gradualRole: "behaviour",
  };
  return checkRates([rate], alpha, "there are no episodes");
};

export const emptyEpisodes: Check = ({ episodes, alpha }) => {
  // If no episode has a call and yet some earned a reward, the records were saved without their transcripts.
  if (!episodes.hasCalls && episodes.rewards.high !== 0) return { detail: "the records hold no model calls" };
  const common = {
    ...inOrder(episodes),
    rule: { rise: 0.1, level: 0.1, fadesFrom: 0.25 },
    unit: "episode",
    role: "outage",
    gradualRole: "behaviour",
  } as const;
  const amongOk = (shows: (episode: Observation) => boolean) =>
    eachEpisode((one) => (one.failure === null ? shows(one) : null));
  const uncalled: Rate = {
    ...common,
    name: "no call",
    read: amongOk(({ called }) => !called),
    predicate: "ended ok but made no model call",
    advice:
      "Their rewards count, though the model had no part in them. Check that the harness starts and reaches the model, and that it reports an error when it cannot.",
  };
  const silent: Rate = {
    ...common,
    name: "no text",
    read: amongOk(({ turns, loops, characters }) => turns > 0 && loops !== null && characters === 0),
    predicate: "ended ok but had only empty replies",
    advice:
      "Check the inference server, the chat template and the stop tokens, and that an empty reply earns no reward.",
  };
  return checkRates([uncalled, silent], alpha, "no episode ended ok");
};

export const truncation: Check = ({ episodes, alpha }) => {
  const rate: Rate = {
    timeline: episodes.byStep,
    name: "truncation",
    read: eachEpisode((one) => (one.called ? (one.truncation ?? false) : null)),
    rule: { rise: 0.12, level: 0.3, fadesFrom: 0.5 },
    unit: "episode",
    predicate: "were cut short",
    advice: "A limit may be deciding their reward. Raise it if they were on their way to an answer.",
    role: "truncation",
  };
  return checkRates([rate], alpha, NO_REPLIES);
};

export const repetition: Check = ({ episodes, alpha }) => {
  if (!episodes.hasSignals) return NO_SIGNALS;
  const rate: Rate = {
    timeline: episodes.byStep,
    name: "loops",
    read: eachEpisode((one) => (one.characters > 0 ? one.loops : null)),
    severity: ({ characters }) => characters,
    rule: { rise: 0.06, level: 0.1, fadesFrom: 0.25 },
    unit: "episode",
    predicate: "repeated a passage or a turn over and over",
    advice: "Check the sampling temperature, and that an episode that loops scores below one that does not.",
    role: "behaviour",
  };
  return checkRates([rate], alpha, NO_REPLIES);
};

/** Nats a token. A model that writes language is several times surer of its own words than this. */
const RANDOM_ENTROPY = 2.5;
const MIN_RANDOM_TOKENS = 8;

export const garbledText: Check = ({ episodes, alpha }) => {
  if (!episodes.hasSignals) return NO_SIGNALS;
  const isRandom = ({ entropy, outputTokens }: Observation) =>
    (entropy ?? 0) > RANDOM_ENTROPY && outputTokens >= MIN_RANDOM_TOKENS;
  const rate: Rate = {
    timeline: episodes.byStep,
    name: "garbled",
    read: eachEpisode((one) => (one.characters > 0 ? one.garbled || isRandom(one) : null)),
    severity: ({ entropy }) => entropy ?? 0,
    rule: { rise: 0.06, level: 0.1, fadesFrom: 0.25 },
    unit: "episode",
    predicate: "had garbled or near-random text",
    advice: "Check the sampling temperature, the tokenizer, and that the sampler loaded its weights whole.",
    role: "garbled",
  };
  return checkRates([rate], alpha, NO_REPLIES);
};
