import { measuresSuccess } from "../metric-names.ts";
import { type MeanDifference, pairedTest, unpairedTest } from "./t-test.ts";
import type { TaskScore } from "./task-scores.ts";

/** B against A in one named reward, before weighting, or in one metric. */
export interface ComponentComparison extends MeanDifference {
  readonly name: string;
  readonly kind: "reward" | "metric";
  /** True for a reward with a negative weight, of which less is better. */
  readonly penalty: boolean;
  /** How many tasks of each run have it, and so stand behind the figures. */
  readonly tasks: { readonly a: number; readonly b: number };
}

/**
 * What B is better and worse at, where there are both: rewards, and metrics whose names say that they measure success,
 * as those of a classic row do. Null stands for the total.
 */
export interface Disagreement {
  readonly better: readonly (string | null)[];
  readonly worse: readonly (string | null)[];
}

/** Each item is a task, or the tasks that pairing pooled. */
type Side = readonly (readonly TaskScore[])[];

/** If they are `paired`, the two sides have the same tasks in the same order. */
export function compareComponents(a: Side, b: Side, paired: boolean, confidence: number): ComponentComparison[] {
  const all = [...a, ...b].flat();
  return (["reward", "metric"] as const).flatMap((kind) => {
    const sumsOf = (score: TaskScore) =>
      (kind === "reward" ? score.rewards : score.metrics) ?? new Map<string, never>();
    const names = new Set(all.flatMap((score) => [...sumsOf(score).keys()]));
    return [...names].map((name) => {
      const meanOf = (scores: readonly TaskScore[]) => {
        const sums = scores.flatMap((score) => sumsOf(score).get(name) ?? []);
        const total = (part: "sum" | "episodes") => sums.reduce((so, named) => so + named[part], 0);
        return sums.length === 0 ? null : total("sum") / total("episodes");
      };
      const [inA, inB] = [a.map(meanOf), b.map(meanOf)];
      const usable = (value: number | null, at: number): value is number =>
        value !== null && (!paired || (inA[at] !== null && inB[at] !== null));
      const [x, y] = [inA.filter(usable), inB.filter(usable)];
      return {
        name,
        kind,
        penalty: all.some((score) => sumsOf(score).get(name)?.penalty),
        tasks: { a: x.length, b: y.length },
        ...(paired ? pairedTest : unpairedTest)(x, y, confidence),
      };
    });
  });
}

/** A missed warning costs more than a needless one, so the move against a clear one need only be this unlikely by chance. */
const MAX_P_OF_OPPOSITE = 0.2;

/** Null unless one figure clearly moved, and another probably moved the other way. */
export function findDisagreement(
  total: MeanDifference,
  components: readonly ComponentComparison[],
): Disagreement | null {
  const rewards = components.filter(({ kind }) => kind === "reward");
  const successes = components.filter(({ name }) => measuresSuccess(name) && !rewards.some((one) => one.name === name));
  // A lone reward is the total again.
  const parts = [...(rewards.length > 1 ? rewards : []), ...successes];
  const moves = [{ ...total, name: null, penalty: false }, ...parts].flatMap((figure) => {
    const { name, penalty, mean_difference: change, confidence_interval: interval, p_value: p } = figure;
    if (!change || !interval) return [];
    const clear = interval[0] > 0 || interval[1] < 0;
    return clear || (p ?? 0) < MAX_P_OF_OPPOSITE ? [{ name, clear, better: change > 0 !== penalty }] : [];
  });
  const names = (better: boolean) => moves.filter((move) => move.better === better).map(({ name }) => name);
  const [better, worse] = [names(true), names(false)];
  return moves.some(({ clear }) => clear) && better.length > 0 && worse.length > 0 ? { better, worse } : null;
}
