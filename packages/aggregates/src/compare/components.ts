import { measuresSuccess } from "../metric-names.ts";
import { entry } from "../stats/maps.ts";
import { type MeanDifference, pairedTest, unpairedTest } from "./t-test.ts";
import type { TaskValue } from "./task-mean.ts";
import type { NamedSum, TaskScore } from "./task-scores.ts";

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
  return (["reward", "metric"] as const).flatMap((kind) => {
    const [ofA, ofB] = [sumsByName(a, kind), sumsByName(b, kind)];
    return [...new Set([...ofA.keys(), ...ofB.keys()])].map((name) => {
      const [inA, inB] = [ofA.get(name) ?? NO_SUMS, ofB.get(name) ?? NO_SUMS];
      function means(side: Side, own: SumsByTask, other: SumsByTask): TaskValue[] {
        const tasks: TaskValue[] = [];
        own.forEach(({ sum, episodes }, task) => {
          if (!paired || other.has(task)) tasks.push({ value: sum / episodes, cluster: side[task]?.[0]?.cluster });
        });
        return tasks;
      }
      const [x, y] = [means(a, inA, inB), means(b, inB, inA)];
      return {
        name,
        kind,
        penalty: [...inA.values(), ...inB.values()].some(({ penalty }) => penalty),
        tasks: { a: x.length, b: y.length },
        ...(paired ? pairedTest : unpairedTest)(x, y, confidence),
      };
    });
  });
}

/** One name's sums, by the place in a `Side` of each task that has it. */
type SumsByTask = ReadonlyMap<number, NamedSum>;

const NO_SUMS: SumsByTask = new Map();

const pool = (a: NamedSum, b: NamedSum): NamedSum => ({
  sum: a.sum + b.sum,
  episodes: a.episodes + b.episodes,
  penalty: a.penalty || b.penalty,
});

function sumsByName(side: Side, kind: ComponentComparison["kind"]): Map<string, SumsByTask> {
  const names = new Map<string, Map<number, NamedSum>>();
  for (const [task, pooled] of side.entries()) {
    for (const score of pooled) {
      (kind === "reward" ? score.rewards : score.metrics).forEach((own, name) => {
        const byTask = entry(names, name, () => new Map<number, NamedSum>());
        const earlier = byTask.get(task);
        byTask.set(task, earlier ? pool(earlier, own) : own);
      });
    }
  }
  return names;
}

/** A missed warning costs more than a needless one, so the move against a clear one need only be this unlikely by chance. */
const MAX_P_OF_OPPOSITE = 0.2;

/** Null unless one figure clearly moved, and another probably moved the other way. */
export function findDisagreement(
  total: MeanDifference,
  components: readonly ComponentComparison[],
): Disagreement | null {
  const rewards = components.filter(({ kind }) => kind === "reward");
  const rewardNames = new Set(rewards.map(({ name }) => name));
  const successes = components.filter(({ name }) => measuresSuccess(name) && !rewardNames.has(name));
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
