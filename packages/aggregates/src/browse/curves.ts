import { type GroupFigures, Grouping } from "../stats/grouping.ts";
import type { BrowseFold } from "./fold.ts";

export interface StepPoint {
  readonly step: number;
  readonly episodes: number;
  readonly reward: number | null;
  /** The standard error of the reward. */
  readonly error: number | null;
  /** Each component's mean score, before weighting. */
  readonly rewards: Readonly<Record<string, number>>;
  /** A classic row has its reward's components among these. */
  readonly metrics: Readonly<Record<string, number>>;
  readonly failed: number;
  readonly truncated: number;
  readonly tokens: number;
}

export type StepCurves = Readonly<Record<"train" | "eval", readonly StepPoint[]>>;

export function stepCurves(): BrowseFold<StepCurves> {
  const steps = { train: new Grouping("step"), eval: new Grouping("step") };
  return {
    add: (digest) => digest.step !== null && steps[digest.kind].add(digest, 1),
    result: () => ({ train: steps.train.report().map(toPoint), eval: steps.eval.report().map(toPoint) }),
  };
}

const means = (named: GroupFigures["rewards"]) =>
  Object.fromEntries(Object.entries(named).map(([name, { mean }]) => [name, mean]));

function toPoint(group: GroupFigures): StepPoint {
  return {
    step: Number(group.key),
    episodes: group.episodes,
    reward: group.avg_reward,
    error: group.reward_standard_error,
    rewards: means(group.rewards),
    metrics: means(group.metrics),
    failed: group.avg_error,
    truncated: group.avg_truncated,
    tokens: group.num_total_tokens / group.episodes,
  };
}
