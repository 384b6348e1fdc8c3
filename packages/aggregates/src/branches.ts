import type { Message, Trace, TraceNode } from "@episodekit/schema";
import { mapList } from "@episodekit/utils";
import { measureTree, type PathTotals } from "./tree.ts";

/** One path from a root of a trace to a leaf: a conversation as the model saw it. */
export interface Branch {
  /** The index of its last node in `trace.nodes`. */
  readonly leaf: number;
  /** How many nodes it has. */
  readonly length: number;
  /** False for an attempt at compaction that the agent never resumed from. */
  readonly trainable: boolean;
  readonly numInputTokens: number;
  readonly numOutputTokens: number;
  /** The prompt and reply of its last call. */
  readonly numTotalTokens: number;
  /** Its nodes' indexes in `trace.nodes`, from the root. Each call walks the path again. */
  indexes(): number[];
  messages(): Message[];
}

/**
 * A trace's branches, in the order of their leaves. It takes time linear in the nodes however many branches share
 * a prefix, because a path is only listed when asked for.
 */
export function branches(trace: Trace): Branch[] {
  const { nodes } = trace;
  const { paths, leaves } = measureTree(trace);
  const abandoned = abandonedCompactions(nodes);
  return mapList(leaves, (leaf) => {
    const { length, input, output, context } = paths[leaf] as PathTotals;
    const indexes = () => pathTo(nodes, leaf);
    return {
      leaf,
      length,
      trainable: !abandoned.has(leaf),
      numInputTokens: input,
      numOutputTokens: output,
      numTotalTokens: context,
      indexes,
      messages: () => mapList(indexes(), (index) => (nodes[index] as TraceNode).message),
    };
  });
}

function pathTo(nodes: readonly TraceNode[], leaf: number): number[] {
  const path: number[] = [];
  for (let index: number | null | undefined = leaf; index != null; index = nodes[index]?.parent) path.push(index);
  return path.reverse();
}

function abandonedCompactions(nodes: readonly TraceNode[]): Set<number> {
  const attempts = new Set<number>();
  const resumed: number[] = [];
  for (let index = 0; index < nodes.length; index++) {
    for (const link of nodes[index]?.semantic_parents ?? []) {
      if (link.type === "compaction_attempt") attempts.add(index);
      if (link.type === "compaction") resumed.push(link.node);
    }
  }
  for (const index of resumed) attempts.delete(index);
  return attempts;
}
