import { measuresSuccess } from "../metric-names.ts";
import { type MeanDifference, pairedTest, unpairedTest } from "./t-test.ts";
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
      const [inA, inB] = [ofA.get(name) ?? [], ofB.get(name) ?? []];
      const means = (side: Side, own: readonly TaskSum[], other: readonly TaskSum[]) =>
        (paired ? shared(own, other) : own).map(({ task, sum, episodes }) => ({
          value: sum / episodes,
          cluster: side[task]?.[0]?.cluster,
        }));
      const [x, y] = [means(a, inA, inB), means(b, inB, inA)];
      const penalty = inA.some(({ penalty }) => penalty) || inB.some(({ penalty }) => penalty);
      const test = (paired ? pairedTest : unpairedTest)(x, y, confidence);
      return Object.assign({ name, kind, penalty, tasks: { a: x.length, b: y.length } }, test);
    });
  });
}

interface TaskSum extends NamedSum {
  /** Its place in a `Side`. */
  readonly task: number;
}

/** Each name's sums, in the order of their tasks. */
function sumsByName(side: Side, kind: ComponentComparison["kind"]): Map<string, TaskSum[]> {
  const names = new Map<string, TaskSum[]>();
  for (const [task, pooled] of side.entries()) {
    for (const score of pooled) {
      (kind === "reward" ? score.rewards : score.metrics).forEach(({ sum, episodes, penalty }, name) => {
        const sums = names.get(name);
        const last = sums?.at(-1);
        if (last?.task === task) {
          last.sum += sum;
          last.episodes += episodes;
          last.penalty ||= penalty;
        } else if (sums) sums.push({ task, sum, episodes, penalty });
        else names.set(name, [{ task, sum, episodes, penalty }]);
      });
    }
  }
  return names;
}

/** Those of some sums whose tasks the others have too. */
function shared(sums: readonly TaskSum[], others: readonly TaskSum[]): TaskSum[] {
  let at = 0;
  return sums.filter(({ task }) => {
    while ((others[at]?.task ?? task) < task) at++;
    return others[at]?.task === task;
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
