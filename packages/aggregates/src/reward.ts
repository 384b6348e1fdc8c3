import { type Reward, type Trace, writtenKeys } from "@episodekit/schema";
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

/** A trace's unweighted scores, then its metrics. A metric replaces a score of the same name. */
export function scoresAndMetrics(trace: Trace): Map<string, number> {
  const values = new Map<string, number>();
  for (const [name, { score }] of scoredRewards(trace)) values.set(name, score);
  for (const name of writtenKeys(trace.metrics)) {
    const value = trace.metrics[name];
    if (value != null && Number.isFinite(value)) values.set(name, value);
  }
  return values;
}
