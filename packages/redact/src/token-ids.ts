// A tokenizer turns token ids back into text, so the ids of a redacted message would give its secret away.
import { patch, type Trace, type TraceNode } from "@episodekit/schema";
import { isRecord } from "@episodekit/utils";

const TOKEN_LIST = /(?:^|_)(?:token|prompt|completion|input|output|response)_ids$|^tokens$/;

/**
 * Sets to 0 the token ids of each node that redaction changed. The lists keep their length, so masks, logprobs and
 * token counts still hold. `onOverwrite` is called for each list.
 */
export function overwriteTokenIds(original: Trace, redacted: Trace, onOverwrite: () => void): Trace {
  const holders = nodesWithChangedText(original, redacted);
  if (holders.size === 0) return redacted;
  const zeroed = (ids: readonly unknown[]) => {
    if (ids.every((id) => id === 0)) return ids;
    onOverwrite();
    return ids.map(() => 0);
  };
  const nodes = redacted.nodes.map((node, index) =>
    holders.has(index) ? patch(node, { token_ids: zeroed(node.token_ids) as number[] }) : node,
  );
  return patch(redacted, { nodes, info: mapTokenLists(redacted.info, zeroed) });
}

/** Some writers put a whole prompt's ids on the reply, so a node without ids passes its change on to its children. */
function nodesWithChangedText(original: Trace, redacted: Trace): Set<number> {
  const changed = new Set<number>();
  const children = new Map<number, number[]>();
  for (const [index, { message, tools, parent }] of redacted.nodes.entries()) {
    const before = original.nodes[index] as TraceNode;
    const hasOtherTools = tools !== before.tools || (parent == null && redacted.tools !== original.tools);
    if (message !== before.message || hasOtherTools) changed.add(index);
    if (parent != null) children.get(parent)?.push(index) ?? children.set(parent, [index]);
  }
  // A loop over a set also visits what is added on the way.
  for (const index of changed) {
    if (redacted.nodes[index]?.token_ids.length === 0)
      for (const child of children.get(index) ?? []) changed.add(child);
  }
  return changed;
}

/** Ids in a trace's `info` belong to no one message, so they go whenever a message changes. */
function mapTokenLists<T>(value: T, change: (ids: readonly unknown[]) => unknown, name = ""): T {
  if (Array.isArray(value)) {
    if (typeof value[0] === "number") return TOKEN_LIST.test(name) ? (change(value) as T) : value;
    const items = value.map((item) => mapTokenLists(item, change, name));
    return items.some((item, index) => item !== value[index]) ? (items as T) : value;
  }
  if (!isRecord(value)) return value;
  const members = Object.entries(value).map(([key, member]) => [key, mapTokenLists(member, change, key)] as const);
  const changes = members.filter(([key, member]) => !Object.is(member, value[key]));
  return changes.length > 0 ? (patch<object>(value, Object.fromEntries(changes)) as T) : value;
}
