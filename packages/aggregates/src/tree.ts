import type { Trace, Usage } from "@episodekit/schema";
import { promptSize } from "./usage.ts";

/** The figures of the path from a root to one node. */
export interface PathTotals {
  readonly length: number;
  readonly input: number;
  readonly output: number;
  /** The prompt and reply of the path's last call that has usage. */
  readonly context: number;
}

export interface Tree {
  /** The path to each node, by the node's index. */
  readonly paths: readonly PathTotals[];
  /** The nodes that are nobody's parent, in ascending order. */
  readonly leaves: readonly number[];
  /** New input tokens, each call counted once. */
  readonly input: number;
}

const EMPTY_PATH: PathTotals = { length: 0, input: 0, output: 0, context: 0 };

/** Measures every path of a trace in one pass: a node's figures follow from its parent's. */
export function measureTree({ nodes, calls }: Trace): Tree {
  // Of several calls that name a node, the last one counts, even if it has no usage.
  const usages = new Array<Usage | null | undefined>(nodes.length);
  for (const call of calls) if (call.node != null && nodes[call.node]) usages[call.node] = call.usage;

  const paths = new Array<PathTotals>(nodes.length);
  const isParent = new Array<boolean>(nodes.length);
  // A parent may come after its child, so a node waits here until the nodes above it are measured.
  const waiting: number[] = [];
  let input = 0;
  for (let start = 0; start < nodes.length; start++) {
    let above: number | null | undefined = start;
    while (above != null && !paths[above]) {
      if (!nodes[above] || waiting.push(above) > nodes.length) {
        throw new RangeError(`The parents of node ${start} do not lead to a root.`);
      }
      above = nodes[above]?.parent;
      if (above != null) isParent[above] = true;
    }
    let path = (above != null && paths[above]) || EMPTY_PATH;
    for (let index = waiting.pop(); index !== undefined; index = waiting.pop()) {
      const longer = extend(path, usages[index]);
      input += longer.input - path.input;
      path = paths[index] = longer;
    }
  }

  const leaves: number[] = [];
  for (let index = 0; index < nodes.length; index++) if (!isParent[index]) leaves.push(index);
  return { paths, leaves, input };
}

function extend({ length, input, output, context }: PathTotals, usage: Usage | null | undefined): PathTotals {
  if (!usage) return { length: length + 1, input, output, context };
  const prompt = promptSize(usage);
  return {
    length: length + 1,
    // As in verifiers' `min_new_input_tokens`: a history that shrank adds nothing, rather than taking away.
    input: input + Math.max(0, prompt - context),
    output: output + usage.completion_tokens,
    context: prompt + usage.completion_tokens,
  };
}

/** The sum of one figure over a tree's branches. */
export function sumOverBranches({ paths, leaves }: Tree, figure: keyof PathTotals): number {
  return leaves.reduce((sum, leaf) => sum + (paths[leaf]?.[figure] ?? 0), 0);
}
