import { mayBeScore, measuresSuccess } from "../../metric-names.ts";
import { entry } from "../../stats/maps.ts";
import { type Component, mean, type Observation } from "../observation.ts";

/**
 * The components to set against each other and the total. A weight says which way a reward is better. A metric, or a
 * reward without weight, has only its name to say so. A classic row has no reward but its total, so there a metric
 * also counts if it goes with that total.
 */
export function rewardParts(episodes: readonly Observation[], all: readonly Component[]): Component[] {
  const present = all.filter(({ index }) => episodes.some(({ components }) => components[index] !== undefined));
  const rewards = present.filter(({ name, weight }) => weight !== null && (weight !== 0 || mayBeScore(name)));
  const classic = rewards.length === 1 && rewards[0]?.name === "reward";
  const metrics = present.filter(
    ({ name, weight, index }) =>
      weight === null &&
      mayBeScore(name) &&
      !rewards.some((reward) => reward.name === name) &&
      (measuresSuccess(name) || (classic && correlationWithReward(episodes, index) > 0.1)),
  );
  return rewards.length + metrics.length < 2 ? [] : [...(classic ? [] : rewards), ...metrics];
}

/** Within steps, so that opposite trends do not hide it. */
function correlationWithReward(episodes: readonly Observation[], index: number): number {
  const byStep = new Map<number | null, { x: number; y: number }[]>();
  for (const { step, components, rewards } of episodes) {
    const x = components[index];
    if (x !== undefined) entry(byStep, step, () => []).push({ x, y: mean(rewards) });
  }
  let [xy, xx, yy] = [0, 0, 0];
  for (const pairs of byStep.values()) {
    const [meanX, meanY] = [mean(pairs.map(({ x }) => x)), mean(pairs.map(({ y }) => y))];
    for (const { x, y } of pairs) {
      xy += (x - meanX) * (y - meanY);
      xx += (x - meanX) ** 2;
      yy += (y - meanY) ** 2;
    }
  }
  return xy / Math.sqrt(xx * yy);
}
