import type { Trace } from "@episodekit/schema";

/** Listing a message takes some hundred bytes of memory, however short it is. */
const MAX_REPEATED_MESSAGES = 1_000_000;
const MAX_REPEATED_BYTES = 128 * 2 ** 20;

/**
 * Throws if these traces are too large to write branch by branch. Each branch repeats its prefix, so a small record
 * can stand for more text than memory holds. The check takes linear time, and lists nothing.
 */
export function checkListedSize(traces: readonly Trace[], maxBytes = MAX_REPEATED_BYTES): void {
  const total = { branches: 0, messages: 0, bytes: 0 };
  for (const trace of traces) {
    for (const [index, count] of leavesBelow(trace).entries()) {
      if (trace.nodes[index]?.parent == null) total.branches += count;
      if (count < 2) continue;
      total.messages += count - 1;
      total.bytes += (count - 1) * leastBytes(trace.nodes[index]?.message);
    }
  }
  if (total.messages <= MAX_REPEATED_MESSAGES && total.bytes <= maxBytes) return;
  const [count, messages] = [total.branches, total.messages].map((n) => n.toLocaleString("en"));
  const size = `${Math.floor(total.bytes / 2 ** 20)} MiB`;
  throw new RangeError(`its ${count} branches would repeat ${messages} messages (${size}), too many to list`);
}

/** For each node, how many branches pass through it. A parent may come after its child. */
function leavesBelow({ nodes }: Trace): Uint32Array {
  const unvisited = new Uint32Array(nodes.length);
  for (const { parent } of nodes) if (parent != null) unvisited[parent] = (unvisited[parent] as number) + 1;
  const counts = unvisited.map((children) => (children === 0 ? 1 : 0));
  const ready = [...nodes.keys()].filter((index) => unvisited[index] === 0);
  for (const index of ready) {
    const parent = nodes[index]?.parent;
    if (parent == null) continue;
    counts[parent] = (counts[parent] as number) + (counts[index] as number);
    unvisited[parent] = (unvisited[parent] as number) - 1;
    if (unvisited[parent] === 0) ready.push(parent);
  }
  return counts;
}

/** No JSON text of the value is shorter than this. */
function leastBytes(value: unknown): number {
  if (typeof value === "string") return value.length + 2;
  if (typeof value !== "object" || value === null) return 1;
  const keyBytes = (key: string) => (Array.isArray(value) ? 1 : key.length + 4);
  return Object.entries(value).reduce((sum, [key, member]) => sum + keyBytes(key) + leastBytes(member), 1);
}
