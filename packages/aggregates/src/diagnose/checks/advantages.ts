import { measuresSuccess } from "../../metric-names.ts";
import { entry } from "../../stats/maps.ts";
import type { Observation } from "../observation.ts";
import { Extent, groupsOf, type Population } from "../population.ts";
import { type Check, NOT_TRAINED_ON } from "./check.ts";
import { type Case, checkRates, type Rate, seriesOf, signsOf } from "./rate-check.ts";
import { rewardComponents } from "./reward-components.ts";
import { productsIn, REWARD } from "./shift-check.ts";

/** Rewards whose squared deviations add up to less than this are equal. */
const TOLERANCE = 1e-9;
/** Advantages may be shaped, by a length penalty for example, and still correlate with rewards by more than this. */
const MIN_CORRELATION = 0.3;

export const advantageMismatch: Check = ({ kind, episodes, alpha }) => {
  if (kind === "eval") return NOT_TRAINED_ON;
  const below = (bound: number) => (some: readonly Observation[]) =>
    groupsOf(some).flatMap((group): Case[] => {
      const [xy, xx, yy] = productsIn(
        group,
        ({ reward, rewards }) => rewards?.[0] ?? reward,
        ({ advantage }) => advantage,
      );
      const follows = yy > 0 ? xy / Math.sqrt(xx * yy) : 0;
      const judged = group.filter(({ advantage }) => advantage !== null);
      return xx > TOLERANCE
        ? [{ episodes: judged, cluster: group[0].cluster, total: Number(follows < bound), of: 1 }]
        : [];
    });
  const rate: Rate = {
    timeline: episodes.byStep,
    name: "unrelated advantages",
    read: below(MIN_CORRELATION),
    severity: ({ advantage }) => Math.abs(advantage ?? 0),
    rule: { rise: 0.3, level: 0.4 },
    unit: "group",
    predicate: "with unequal rewards had advantages that did not follow them",
    advice: "Check that each reward reaches its own episode, and how advantages are worked out from rewards.",
    role: "advantages",
  };
  const outcome = checkRates([rate], alpha, "no group has both unequal rewards and advantages");
  const signs = outcome.signs?.map((sign) => {
    const reversed = seriesOf({ ...rate, name: "reversed advantages", read: below(-0.9) });
    const { total, of } = sign.steps ? reversed.within(sign.steps) : reversed.all;
    if (total < 0.8 * of) return sign;
    return {
      ...sign,
      advice:
        "The worst attempts get the highest advantages, so training makes the policy worse. Look for a flipped sign.",
    };
  });
  if (signs?.length) return { ...outcome, signs };
  const arbitrary = sameAnswers(episodes).flatMap((one) => signsOf(one, alpha));
  return arbitrary.length > 0 ? { detail: "the rewards of equal answers", signs: arbitrary } : outcome;
};

/** Rewards that reach the wrong episodes still give fitting advantages, but then one answer both passes and fails. */
function sameAnswers(episodes: Population): Rate[] {
  const components = rewardComponents(episodes);
  const verdict =
    components.length === 0
      ? { ...REWARD, extent: episodes.rewards }
      : components.find(({ component }) => measuresSuccess(component.name));
  if (!verdict) return [];
  const gap = verdict.extent.range / 2;
  const differ = (attempts: readonly Observation[]) => {
    const scores = new Extent();
    for (const one of attempts) scores.add(verdict.read(one) as number);
    return scores.high - scores.low > gap;
  };
  const read = (some: readonly Observation[]) =>
    groupsOf(some).flatMap((group): Case[] => {
      const answered = group.filter(
        (one) => one.answerHash !== null && one.truncation === null && verdict.read(one) !== null,
      );
      const byAnswer = new Map<number | null, Observation[]>();
      for (const one of answered) entry(byAnswer, one.answerHash, () => []).push(one);
      // If all attempts end in the same words, those are not what is graded.
      if (byAnswer.size === 1 || byAnswer.size === answered.length || !differ(answered)) return [];
      const shown = [...byAnswer.values()].filter(differ).flat();
      return [{ episodes: shown, cluster: group[0].cluster, total: Math.min(1, shown.length), of: 1 }];
    });
  return [
    {
      timeline: episodes.byStep,
      name: "same answers",
      variant: `${verdict.name} ${gap}`,
      read,
      rule: { rise: 0.4, level: 0.5 },
      unit: "group",
      predicate: "with unequal rewards both passed and failed one and the same answer",
      advice:
        "Rewards do not follow answers, so the advantages are noise. Check that each reward reaches its own episode, and that the grader gives one answer one verdict.",
      role: "advantages",
    },
  ];
}
