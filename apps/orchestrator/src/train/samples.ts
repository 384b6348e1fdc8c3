import { branches } from "@episodekit/aggregates";
import { type Message, patch, type Trace, type TraceNode } from "@episodekit/schema";

/** One branch of a trace: a conversation as the model saw it. */
export interface BranchSample {
  readonly messages: readonly Message[];
  /** For each message, whether to learn from it. A reply that branches share is trained in the first only. */
  readonly trained: readonly boolean[];
  /** Empty for a trace recorded from chat completions, which has no tokens. */
  readonly tokenIds: readonly number[];
  /** For each token, whether to learn from it. */
  readonly lossMask: readonly boolean[];
  /** For each true in `lossMask`, the token's log-probability when it was sampled. */
  readonly logprobs: readonly (number | null)[];
}

/** A trace with tokens trains on its masks. One without trains on its sampled messages. */
function learnsFrom(trace: Trace): (node: TraceNode) => boolean {
  const hasTokens = trace.nodes.some((node) => node.token_ids.length > 0);
  return (node) => (hasTokens ? node.mask.includes(true) : node.sampled);
}

export function isTrainable(trace: Trace): boolean {
  return trace.ok && trace.dropped == null && trace.agent.trainable && trace.nodes.some(learnsFrom(trace));
}

/** One sample for each branch that has something left to train. */
export function branchSamples(trace: Trace): BranchSample[] {
  const untrained = new Set(trace.nodes.filter(learnsFrom(trace)));
  return branches(trace).flatMap((branch) => {
    if (!branch.trainable) return [];
    const nodes = branch.indexes().map((index) => trace.nodes[index] as TraceNode);
    const trained = nodes.map((node) => untrained.delete(node));
    if (!trained.includes(true)) return [];
    return {
      messages: nodes.map((node) => node.message),
      trained,
      tokenIds: nodes.flatMap((node) => node.token_ids),
      lossMask: nodes.flatMap((node, at) => node.token_ids.map((_, token) => !!(trained[at] && node.mask[token]))),
      logprobs: nodes.flatMap((node, at) => (trained[at] && node.token_ids.length > 0 ? node.logprobs : [])),
    };
  });
}

/** The trace as it is logged once it has trained. */
export function markTrained(trace: Trace, advantage: number, step: number): Trace {
  const nodes = trace.nodes.map((node) =>
    node.mask.includes(true) ? patch(node, { advantages: node.mask.filter(Boolean).map(() => advantage) }) : node,
  );
  return patch(trace, { nodes, info: patch(trace.info, { effective: true, advantage, ship: { step } }) });
}
