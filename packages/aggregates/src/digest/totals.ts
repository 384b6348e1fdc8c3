import { sumUsage } from "../usage.ts";
import type { EpisodeDigest, TraceDigest } from "./digest.ts";
import type { ErrorDigest } from "./errors.ts";
import { failureOf } from "./failure.ts";

/** The traces that an episode is judged by: its trainable ones, or all of them if none is trainable. */
export function judgedTraces({ traces }: EpisodeDigest): readonly TraceDigest[] {
  const trainable = traces.filter((trace) => trace.trainable);
  return trainable.length > 0 ? trainable : traces;
}

/** Why an episode has no reward although it has traces: every trace that it is judged by was dropped. Else null. */
export function droppedReason(episode: EpisodeDigest): string | null {
  const traces = judgedTraces(episode);
  return traces.every((trace) => trace.dropped != null) ? (traces[0]?.dropped ?? null) : null;
}

/** An episode's trainable traces, or all if none is trainable, without those that were dropped. */
export function scoredTraces(episode: EpisodeDigest): readonly TraceDigest[] {
  return judgedTraces(episode).filter((trace) => trace.dropped == null);
}

/** The mean reward of an episode's scored traces. Null if it has none. */
export function episodeReward(episode: EpisodeDigest): number | null {
  const [only] = episode.traces;
  // Every fold asks this of every episode, and nearly all have one trace.
  if (only && episode.traces.length === 1) return only.dropped == null ? only.reward : null;
  return meanOf(scoredTraces(episode).map((trace) => trace.reward));
}

/** The mean of one score or metric over the scored traces that have it. Null if none does. */
export function episodeValue(episode: EpisodeDigest, kind: "scores" | "metrics", name: string): number | null {
  return meanOf(scoredTraces(episode).flatMap((trace) => trace[kind].find(([own]) => own === name)?.[1] ?? []));
}

export function meanOf(values: readonly number[]): number | null {
  const [first] = values;
  if (first === undefined) return null;
  // Measured from the first, so that equal values give exactly that value and meet a threshold equal to it.
  return first + values.reduce((sum, value) => sum + (value - first), 0) / values.length;
}

/** An episode with the traces of these agents only, or as it is if none are named. */
export function withAgents(episode: EpisodeDigest, agents: readonly string[] | undefined): EpisodeDigest {
  return agents ? { ...episode, traces: episode.traces.filter((trace) => agents.includes(trace.agent)) } : episode;
}

/** An episode's own errors, then those of each trace and its calls. */
export function allErrors({ errors, traces }: EpisodeDigest): readonly ErrorDigest[] {
  let all = errors;
  for (const trace of traces) if (trace.errors.length > 0) all = all.concat(trace.errors);
  return all;
}

/** What an episode's traces come to together. */
export interface EpisodeTotals {
  readonly reward: number | null;
  /** Whether any trace was cut short. */
  readonly truncated: boolean;
  readonly turns: number;
  readonly totalTokens: number;
  readonly cost: number | null;
  /** From the first trace's start to the last one's end. Null if the record has no times. */
  readonly seconds: number | null;
  /** Why it failed: the error that ended a trace, else its own last one, else a call's. Null if it is ok. */
  readonly failure: ErrorDigest | null;
  /** Why it has no reward, if every trace that it is judged by was dropped. Else null. */
  readonly dropped?: string | null;
}

export function episodeTotals(episode: EpisodeDigest): EpisodeTotals {
  const { traces } = episode;
  let [turns, totalTokens, start, end] = [0, 0, Number.POSITIVE_INFINITY, 0];
  for (const trace of traces) {
    turns += trace.turns;
    totalTokens += trace.totalTokens;
    if (trace.start > 0) start = Math.min(start, trace.start);
    end = Math.max(end, trace.end);
  }
  return {
    reward: episodeReward(episode),
    truncated: traces.some((trace) => trace.truncated),
    turns,
    totalTokens,
    cost: sumUsage(traces.map((trace) => trace.usage))?.cost ?? null,
    seconds: end >= start ? end - start : null,
    failure: failureOf(episode),
    dropped: droppedReason(episode),
  };
}
