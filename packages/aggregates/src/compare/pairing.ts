import { entry } from "../stats/maps.ts";
import { type EnvMatch, matchEnvs } from "./env-match.ts";
import type { TaskScore } from "./task-scores.ts";

/** What makes two tasks the same. `field` is the `taskField` that the episodes were digested with. */
export type PairKey = "key" | "index" | "field";

export interface Pair {
  readonly by: PairKey;
  /** The tasks of each run that share the value: one, unless the value is not unique there. */
  readonly a: readonly TaskScore[];
  readonly b: readonly TaskScore[];
}

export function pairTasks(a: readonly TaskScore[], b: readonly TaskScore[], by: PairKey | "auto"): Pair[] {
  const envOf = matchEnvs(a, b);
  if (by !== "auto") return pairBy(a, b, by, envOf);

  const byKey = pairBy(a, b, "key", envOf);
  // A task that has moved shows that the runs number their tasks differently.
  if (byKey.some((pair) => pair.a[0]?.task.index !== pair.b[0]?.task.index)) return byKey;
  return [...byKey, ...pairBy(unpaired(a, byKey, "a"), unpaired(b, byKey, "b"), "index", envOf)];
}

export function unpaired(tasks: readonly TaskScore[], pairs: readonly Pair[], side: "a" | "b"): TaskScore[] {
  const paired = new Set(pairs.flatMap((pair) => pair[side]));
  return tasks.filter((task) => !paired.has(task));
}

function pairBy(a: readonly TaskScore[], b: readonly TaskScore[], by: PairKey, envOf: EnvMatch): Pair[] {
  const pairs = new Map<string, { by: PairKey; a: TaskScore[]; b: TaskScore[] }>();
  for (const side of ["a", "b"] as const) {
    for (const score of side === "a" ? a : b) {
      const value = score.task[by];
      if (value === null) continue;
      const id = JSON.stringify([envOf(score), value]);
      entry(pairs, id, () => ({ by, a: [], b: [] }))[side].push(score);
    }
  }
  return [...pairs.values()].filter((pair) => pair.a.length > 0 && pair.b.length > 0);
}
