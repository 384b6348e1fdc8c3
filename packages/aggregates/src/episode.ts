import { type Episode, type Trace, taskHash } from "@episodekit/schema";
import { modelName } from "./trace.ts";

/** An episode's traces by the name of their agent, in order of first appearance. */
export function byAgent(episode: Episode): Map<string, Trace[]> {
  const groups = new Map<string, Trace[]>();
  for (const trace of episode.traces) {
    const group = groups.get(trace.agent.name);
    if (group) group.push(trace);
    else groups.set(trace.agent.name, [trace]);
  }
  return groups;
}

/** The trace that stands for an episode: the first trainable one, else the first. */
export function summaryTrace({ traces }: Episode): Trace | undefined {
  return traces.find((trace) => trace.agent.trainable) ?? traces[0];
}

/**
 * The model that an episode is a test of: that of its first trainable trace to name one, else of any trace, else null.
 */
export function episodeModel({ traces }: Episode): string | null {
  const trainableFirst = [...traces.filter((trace) => trace.agent.trainable), ...traces];
  return trainableFirst.map(modelName).find((name) => name !== null) ?? null;
}

/**
 * The key of an episode's task: the recorded one, else the hash of its data. Null if the record does not say
 * what the task was, as in an episode without traces from verifiers 0.3.0 or earlier.
 */
export function taskKey({ task, traces }: Episode): string | null {
  const recorded = task.key ?? task.hash;
  if (recorded != null) return recorded;
  const unknown = traces.length === 0 && task.type === "Task" && task.data.idx == null && task.data.prompt == null;
  return unknown ? null : taskHash(task.data);
}

/** What tells a run's environments apart: the trainer's name, since one id can be run with several configs. */
export function envName({ env }: Episode): string {
  return env.name || env.id;
}

/**
 * A string that the attempts at one task share, or null if the task is unknown. It includes the environment,
 * because a taskset may choose its own keys.
 */
export function taskIdentity(episode: Episode): string | null {
  const key = taskKey(episode);
  return key === null ? null : JSON.stringify([envName(episode), key]);
}
