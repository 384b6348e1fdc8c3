import { numTurns, type Rules, reward, tokenCounts } from "@episodekit/aggregates";
import type { Trace } from "@episodekit/schema";
import { max, mean } from "../collections.ts";

/** Gives one advantage for each trainable trace of a group, in order. It is never called with none. */
export type AdvantageFunction = (traces: readonly Trace[]) => readonly number[];

export interface GrpoOptions {
  /** The share of the group's mean reward that its longest trace loses, by each measure of length. */
  readonly lengthPenalty?: { readonly output: number; readonly input: number; readonly turns: number };
  readonly rules?: Rules;
}

/** Each trace's reward minus the mean of its group, not divided by the deviation. */
export function grpo(traces: readonly Trace[], { lengthPenalty, rules }: GrpoOptions = {}): number[] {
  let rewards = traces.map((trace) => reward(trace));
  if (lengthPenalty) {
    const tokens = traces.map((trace) => tokenCounts(trace, { rules }));
    const terms = [
      scaled(
        lengthPenalty.output,
        tokens.map(({ output }) => output),
      ),
      scaled(
        lengthPenalty.input,
        tokens.map(({ total, output }) => total - output),
      ),
      scaled(lengthPenalty.turns, traces.map(numTurns)),
    ];
    const scale = mean(rewards);
    rewards = rewards.map((value, index) => terms.reduce((rest, term) => rest - scale * (term[index] ?? 0), value));
  }
  // The mean of equal floats can differ from them, and that noise would pass for a signal.
  const baseline = rewards.every((value) => value === rewards[0]) ? (rewards[0] ?? 0) : mean(rewards);
  return rewards.map((value) => value - baseline);
}

function scaled(weight: number, lengths: readonly number[]): number[] {
  const longest = Math.max(1, max(lengths));
  return lengths.map((length) => (weight * length) / longest);
}
