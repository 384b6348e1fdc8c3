import type { Call, Message, Trace, TraceNode } from "@episodekit/schema";
import { branches } from "../branches.ts";

export interface TranscriptEntry {
  /** Its index in `trace.nodes`, and that of the message before it. */
  readonly node: number;
  readonly parent: number | null;
  readonly message: Message;
  readonly sampled: boolean;
  /** The model call that produced it. */
  readonly call: Call | null;
}

/** What one branch adds to those before it. */
export interface Passage {
  /** How many messages it starts with that an earlier branch has too. */
  readonly shared: number;
  /** False for an attempt at compaction that the agent never resumed from. */
  readonly trainable: boolean;
  /** Never empty: it ends with the branch's leaf. */
  readonly entries: readonly TranscriptEntry[];
}

/** A trace in reading order: a passage for each branch, with every message exactly once. */
export function transcript(trace: Trace): Passage[] {
  const calls = new Map(trace.calls.map((call) => [call.node, call]));
  const seen = new Set<number>();
  return branches(trace).map(({ leaf, length, trainable }) => {
    const entries: TranscriptEntry[] = [];
    for (let node: number | null = leaf; node !== null && !seen.has(node); ) {
      const { message, sampled, parent = null } = trace.nodes[node] as TraceNode;
      entries.push({ node, parent, message, sampled, call: calls.get(node) ?? null });
      seen.add(node);
      node = parent;
    }
    return { shared: length - entries.length, trainable, entries: entries.reverse() };
  });
}
