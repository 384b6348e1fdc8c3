import type { Reward, Trace } from "@episodekit/schema";
import { writtenKeys } from "@episodekit/schema/exact";
import { Sum } from "./sum.ts";

/** The named rewards of a trace that were scored, in written order. A non-finite score is not one. */
export function scoredRewards({ rewards }: Trace): [name: string, reward: Reward][] {
  const scored: [string, Reward][] = [];
  for (const name of writtenKeys(rewards)) {
    const term = rewards[name];
    if (term && Number.isFinite(term.score) && Number.isFinite(term.weight)) scored.push([name, term]);
  }
  return scored;
}

/** The weighted sum of a trace's scores: 0 if it has none, as when it failed before scoring. */
export function reward(trace: Trace): number {
  const sum = new Sum();
  for (const [, { score, weight }] of scoredRewards(trace)) sum.add(score * weight);
  return sum.value;
}

/** The advantage that a trainer stamped on a trace. `info` is free-form, so it may be anything. A dropped trace has none. */
export function advantageOf(trace: Trace | null | undefined): number | null {
  const advantage = trace?.dropped == null ? trace?.info.advantage : null;
  return typeof advantage === "number" && Number.isFinite(advantage) ? advantage : null;
}

type NamedValues = readonly (readonly [name: string, value: number])[];

/** A trace's scores before weighting, in written order. */
function unweightedScores(trace: Trace): NamedValues {
  return scoredRewards(trace).map(([name, { score }]) => [name, score]);
}

/** The metrics of a trace that have a finite value, in written order. */
export function scoredMetrics({ metrics }: Trace): NamedValues {
  const scored: [string, number][] = [];
  for (const name of writtenKeys(metrics)) {
    const value = metrics[name];
    if (value != null && Number.isFinite(value)) scored.push([name, value]);
  }
  return scored;
}

/** A trace's unweighted scores, then its metrics. A metric replaces a score of the same name. */
export function scoresAndMetrics(trace: Trace): Map<string, number> {
  return new Map([...unweightedScores(trace), ...scoredMetrics(trace)]);
}
