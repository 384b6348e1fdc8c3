import type { TaskScore } from "./task-scores.ts";

/** Gives the tasks of two runs the same string if their environments are counterparts. */
export type EnvMatch = (score: TaskScore) => string;

/** Environments match by label. One without a namesake matches by id, unless a run has several of that id. */
export function matchEnvs(a: readonly TaskScore[], b: readonly TaskScore[]): EnvMatch {
  const [inA, inB] = [idsByLabel(a), idsByLabel(b)];
  // Two runs of one environment each are compared even if the environments differ, as when only the harness does.
  if (inA.size <= 1 && inB.size <= 1) return () => "";

  const shared = new Set([inA, inB].flatMap((ids) => [...ids.values()].filter((id, at, all) => all.indexOf(id) < at)));
  return ({ env }) => {
    const id = inA.get(env) ?? inB.get(env) ?? env;
    return (inA.has(env) && inB.has(env)) || shared.has(id) ? `label ${env}` : `id ${id}`;
  };
}

function idsByLabel(tasks: readonly TaskScore[]): Map<string, string> {
  const ids = new Map<string, string>();
  for (const { env, envId } of tasks) if (envId !== env || !ids.has(env)) ids.set(env, envId);
  return ids;
}
