import { format } from "@episodekit/utils";
import { entry } from "../../stats/maps.ts";
import { type Observation, sumOf } from "../observation.ts";
import { Extent, groupsOf, rewarded } from "../population.ts";
import { type Check, NOT_TRAINED_ON } from "./check.ts";
import { type Case, checkRates, type Rate } from "./rate-check.ts";

/** Advantages are float32, so rewards that are closer than this are equal. */
const TOLERANCE = 1e-6;
const NEARLY_FULL = 0.75;

function scoredGroups(episodes: readonly Observation[]) {
  return groupsOf(episodes).flatMap((group) => {
    const rewards = new Extent();
    for (const episode of group) rewards.addRewards(episode);
    return rewards.count > 1 ? { cluster: group[0].cluster, episodes: rewarded(group), rewards } : [];
  });
}

export const deadGroups: Check = ({ kind, episodes: { byArrival: timeline, rewards, components }, alpha }) => {
  if (kind === "eval" && timeline.hasSteps) return NOT_TRAINED_ON;
  const known = new Map<readonly Observation[], ReturnType<typeof scoredGroups>>();
  const groupsIn = (some: readonly Observation[]) => entry(known, some, () => scoredGroups(some));
  const sizes = timeline.summarise({
    name: "group sizes",
    read: (some) => groupsIn(some).map((group) => group.rewards.count),
  });
  const size = sumOf(sizes, ({ value }) => sumOf(value, (one) => one)) / sumOf(sizes, ({ value }) => value.length);
  // With pass-or-fail rewards, chance alone makes at least this share of groups equal.
  const chance = 2 ** (1 - size);
  const floor = 1 - 0.3 * (1 - chance) ** 2;
  const level = Math.max(floor, kind === "eval" ? 0.9 : 0.75);
  const best = rewards.high;
  const isBest = (reward: number) => reward >= best - TOLERANCE && best !== 0;
  const equalAt = (name: string, counts: (reward: number) => boolean) => ({
    timeline,
    name,
    variant: best,
    read: (some: readonly Observation[]) =>
      groupsIn(some).map(({ rewards: { low, high }, cluster, episodes }): Case => {
        const dead = high - low <= TOLERANCE && counts(high);
        return { cluster, episodes, total: Number(dead), of: 1, cause: dead ? `reward ${format.short(high)}` : null };
      }),
    unit: "group",
    role: "dead-groups" as const,
  });

  // Groups that solve their task every time become commoner in any run that learns. These do not, so their bound is lower.
  const unsolved: Rate = {
    ...equalAt("unsolved groups", (reward) => !isBest(reward)),
    rule: {
      rise: 0.25,
      floor: 0.4,
      level: Math.max(floor, kind === "eval" ? 0.8 : 0),
      fadesFrom: Number.POSITIVE_INFINITY,
    },
    predicate: "gave every attempt the same failing reward",
    advice:
      "Training learns nothing from such groups. Check that the grader can pass a right answer; if it can, add easier tasks or partial credit.",
  };
  const equal: Rate = {
    ...equalAt("equal groups", () => true),
    growsWithLearning: true,
    rule: { rise: 0.2, floor, level, minTrials: 24, fadesFrom: Number.POSITIVE_INFINITY },
    predicate: "gave every attempt the same reward",
    advice:
      "Training learns nothing from such groups. Check that the grader tells attempts apart, and choose tasks that the policy solves some of the time.",
  };
  const lasting: Rate = { ...equal, rule: { ...equal.rule, floor: 1 - 0.4 * (1 - chance) ** 2, minTrials: 100 } };
  const outcome = checkRates([unsolved, lasting, equal], alpha, "no task has two scored attempts in one group");
  // The best reward so far may be no more than a bonus for the format.
  const fullReward = sumOf([...components.keys()], ({ weight }) => Math.max(0, weight ?? 0));
  const signs = outcome.signs?.map((sign) => {
    const mostlySolved = sumOf(sign.shownBy, ({ reward }) => Number(isBest(reward ?? 0))) > 0.8 * sign.shownBy.length;
    if (!mostlySolved || best < NEARLY_FULL * fullReward) return sign;
    return {
      ...sign,
      message: `${sign.message} That is the best reward: the tasks are solved.`,
      advice:
        "These tasks have become too easy to learn from. If the episodes earn their reward, add harder tasks or stop here.",
    };
  });
  return { ...outcome, ...(signs && { signs }) };
};
