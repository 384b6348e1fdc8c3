import { format } from "../../present/format.ts";
import { entry } from "../../stats/maps.ts";
import { mean, type Observation } from "../observation.ts";
import { type Check, NOT_TRAINED_ON } from "./check.ts";
import { type Case, checkRates, type Rate } from "./rate-check.ts";

/** Advantages are float32, so rewards that are closer than this are equal. */
const TOLERANCE = 1e-6;

export const deadGroups: Check = ({ kind, episodes, alpha }) => {
  if (kind === "eval" && episodes.some(({ step }) => step !== null)) return NOT_TRAINED_ON;
  const groups = groupsOf(episodes);
  if (groups.length === 0) return { detail: "no task has two scored attempts in one group" };
  const best = groups.reduce((most, { high }) => Math.max(most, high), Number.NEGATIVE_INFINITY);
  const casesOf = (counts: (reward: number) => boolean) =>
    groups.map(({ first: { id, arrivalStep, cluster }, low, high }): Case => {
      const dead = high - low <= TOLERANCE && counts(high);
      return { id, step: arrivalStep, cluster, count: Number(dead), of: 1, cause: `reward ${format.short(high)}` };
    });

  // With pass-or-fail rewards, chance alone makes at least this share of groups equal.
  const chance = 2 ** (1 - mean(groups.map(({ size }) => size)));
  const floor = 1 - 0.3 * (1 - chance) ** 2;
  const level = Math.max(floor, kind === "eval" ? 0.9 : 0.75);
  const words = {
    unit: "group",
    meaning: `that ${kind === "eval" ? "training would learn" : "training learns"} little from them: the tasks are too easy or too hard, or the reward is stuck`,
  };
  const equal: Rate = {
    ...words,
    cases: casesOf(() => true),
    rule: { rise: 0.2, floor, level, fadesFrom: Number.POSITIVE_INFINITY },
    predicate: "gave every attempt the same reward",
  };
  // Groups that solve their task every time become commoner in any run that learns. These do not.
  const unsolved: Rate = {
    ...words,
    cases: casesOf((reward) => reward < best - TOLERANCE || best === 0),
    rule: {
      rise: 0.25,
      floor: 0.4,
      level: Math.max(floor, kind === "eval" ? 0.8 : 0),
      fadesFrom: Number.POSITIVE_INFINITY,
    },
    predicate: "gave every attempt the same low reward",
  };
  return checkRates([equal, unsolved], alpha);
};

function groupsOf(episodes: readonly Observation[]) {
  const groups = new Map<number, { first: Observation; size: number; low: number; high: number }>();
  for (const episode of episodes) {
    for (const reward of episode.rewards) {
      const group = entry(groups, episode.cluster, () => ({ first: episode, size: 0, low: reward, high: reward }));
      group.size++;
      group.low = Math.min(group.low, reward);
      group.high = Math.max(group.high, reward);
    }
  }
  return [...groups.values()].filter(({ size }) => size > 1);
}
