import type { Call, Message, Trace, TraceNode } from "@episodekit/schema";
import { type Branch, branches } from "./branches.ts";
import { unreadParts } from "./classic.ts";

export interface TranscriptEntry {
  /** Its index in `trace.nodes`, and that of the message before it. */
  readonly node: number;
  readonly parent: number | null;
  readonly message: Message;
  readonly sampled: boolean;
  /** The model call that produced it. */
  readonly call: Call | null;
  /** The parts and tool calls of a classic row's reply that could not be read, as they were written. */
  readonly unread?: readonly string[];
}

/** Messages of one branch that are read in a row. */
export interface Passage {
  /** How many messages of its branch come before it, in earlier passages. */
  readonly shared: number;
  /** False for an attempt at compaction that the agent never resumed from. */
  readonly trainable: boolean;
  /** Never empty. */
  readonly entries: readonly TranscriptEntry[];
  /**
   * Its branch's number, from 1 in reading order; how many branches there are; and whether it goes on after another
   * branch's passage.
   */
  readonly branch?: { readonly number: number; readonly of: number; readonly resumed: boolean };
}

/** The nodes that one branch adds to those before it. */
interface Strand {
  readonly nodes: readonly number[];
  readonly depth: number;
  /** When each node can be read: the highest index on its path, since a parent may be written after its child. */
  readonly times: readonly number[];
}

/**
 * A trace in reading order, with every message exactly once and after its parent. A side branch, such as a sub-agent's,
 * stands whole where it began, and the branch that it interrupted then goes on.
 */
export function transcript(trace: Trace): Passage[] {
  const calls = new Map(trace.calls.map((call) => [call.node, call]));
  const byLeaf = new Map(branches(trace).map((branch) => [branch.leaf, branch]));
  const strands = strandsOf(trace.nodes);

  function entry(node: number): TranscriptEntry {
    const { message, sampled, parent = null } = trace.nodes[node] as TraceNode;
    return { node, parent, message, sampled, call: calls.get(node) ?? null, unread: unreadParts(trace, node) };
  }
  function passage(index: number, from: number, to?: number): Passage {
    const { nodes, depth } = strands[index] as Strand;
    return {
      shared: depth + from,
      trainable: (byLeaf.get(nodes.at(-1) as number) as Branch).trainable,
      entries: nodes.slice(from, to).map(entry),
      branch: { number: index + 1, of: strands.length, resumed: from > 0 },
    };
  }

  const passages: Passage[] = [];
  for (let next = 0; next < strands.length; ) {
    const main = next++;
    let from = 0;
    for (const [at, time] of (strands[main] as Strand).times.entries()) {
      const nextHasBegun = () => (strands[next]?.times[0] ?? time) < time;
      if (!nextHasBegun()) continue;
      passages.push(passage(main, from, at));
      while (nextHasBegun()) passages.push(passage(next++, 0));
      from = at;
    }
    passages.push(passage(main, from));
  }
  return passages;
}

/** In the order in which they began. At a fork, the first child continues its parent's strand. */
function strandsOf(nodes: readonly TraceNode[]): Strand[] {
  const children = nodes.map((): number[] => []);
  const starts: { node: number; depth: number; time: number }[] = [];
  for (const [node, { parent }] of nodes.entries()) {
    if (parent == null) starts.push({ node, depth: 0, time: node });
    else children[parent]?.push(node);
  }

  const strands: Strand[] = [];
  // The list grows as forks are found.
  for (const start of starts) {
    const strand = { nodes: [] as number[], depth: start.depth, times: [] as number[] };
    for (let node: number | undefined = start.node, { time } = start; node !== undefined; node = children[node]?.[0]) {
      time = Math.max(time, node);
      strand.times.push(time);
      const depth = start.depth + strand.nodes.push(node);
      for (const fork of children[node]?.slice(1) ?? []) starts.push({ node: fork, depth, time: Math.max(time, fork) });
    }
    strands.push(strand);
  }
  return strands.sort((a, b) => (a.times[0] as number) - (b.times[0] as number) || a.depth - b.depth);
}
