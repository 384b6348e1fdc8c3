import { mayBeScore, measuresSuccess } from "../../metric-names.ts";
import type { Component } from "../observation.ts";
import type { Extent, Population } from "../population.ts";
import { correlation, type Measure, REWARD } from "./shift-check.ts";

/** A reward or a metric that is a part of how well an episode did. */
export interface RewardComponent extends Measure {
  readonly component: Component;
  readonly extent: Extent;
}

/** A component that fewer of the scored episodes have is not examined, nor are more than the commonest few. */
const MIN_SHARE = 0.1;
const MAX_COMPONENTS = 16;

/**
 * The components to set against each other and the total. A weight says which way a reward is better. A metric, or a
 * reward without weight, has only its name to say so. A classic row has no reward but its total, so there a metric
 * also counts if it goes with that total.
 */
export function rewardComponents(episodes: Population): RewardComponent[] {
  const common = [...episodes.components]
    .filter(([, { count }]) => count >= MIN_SHARE * episodes.rewards.count)
    .sort(([, a], [, b]) => b.count - a.count)
    .map(
      ([component, extent]): RewardComponent => ({
        name: `${component.weight === null ? "metrics" : "rewards"}.${component.name}`,
        read: ({ components, componentValues }) => componentValues[components.indexOf(component)] ?? null,
        component,
        extent,
      }),
    );
  const rewards = common.filter(
    ({ component: { name, weight } }) => weight !== null && (weight !== 0 || mayBeScore(name)),
  );
  const names = new Set(rewards.map(({ component }) => component.name));
  const classic = names.size === 1 && names.has("reward");
  const metrics = common
    .filter(
      ({ component: { name, weight } }) => weight === null && !names.has(name) && (classic || measuresSuccess(name)),
    )
    .slice(0, MAX_COMPONENTS)
    .filter((metric) => measuresSuccess(metric.component.name) || correlation(episodes, metric, REWARD) > 0.1);
  return rewards.length + metrics.length < 2 ? [] : [...(classic ? [] : rewards), ...metrics].slice(0, MAX_COMPONENTS);
}
