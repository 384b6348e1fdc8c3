import type { Episode, Trace } from "@episodekit/schema";
import { type RulesOptions, ruleSet } from "./rules.ts";
import { measureTree, sumOverBranches } from "./tree.ts";
import { isEpisode } from "./usage.ts";

export interface TokenCounts {
  readonly input: number;
  readonly output: number;
  readonly total: number;
}

const tracesOf = (subject: Trace | Episode) => (isEpisode(subject) ? subject.traces : [subject]);

/** The three token counts in one pass. An episode's are the sums over its traces, fixed agents included. */
export function tokenCounts(subject: Trace | Episode, options?: RulesOptions): TokenCounts {
  const { totalByBranch } = ruleSet(options);
  const counts = { input: 0, output: 0, total: 0 };
  for (const trace of tracesOf(subject)) {
    const tree = measureTree(trace);
    counts.input += tree.input;
    counts.output += sumOverBranches(tree, "output");
    counts.total += totalByBranch
      ? sumOverBranches(tree, "context")
      : trace.calls.reduce((sum, call) => sum + (call.usage?.completion_tokens ?? 0), tree.input);
  }
  return counts;
}

/** The tokens fed to the model, each once: what every prompt added to the exchange before it. */
export function numInputTokens(subject: Trace | Episode, options?: RulesOptions): number {
  return tokenCounts(subject, options).input;
}

/** The tokens generated along each branch. A reply that two branches share counts twice; `usage` counts it once. */
export function numOutputTokens(subject: Trace | Episode, options?: RulesOptions): number {
  return tokenCounts(subject, options).output;
}

/** Under rules 0.4, the input plus every call's reply. Under 0.3, the sum of the branches' final lengths. */
export function numTotalTokens(subject: Trace | Episode, options?: RulesOptions): number {
  return tokenCounts(subject, options).total;
}

/** The messages that a model produced. An assistant message that came with the prompt is not one. */
export function numTurns(subject: Trace | Episode): number {
  let turns = 0;
  for (const trace of tracesOf(subject)) for (const node of trace.nodes) if (node.sampled) turns++;
  return turns;
}
