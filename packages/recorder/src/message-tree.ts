import type { Message, TraceNode } from "@episodekit/schema";
import { isFields, parseJson } from "./chat/loose.ts";

/** How far a request's messages follow the tree. */
export interface Position {
  /** The last node that matched, if any did. */
  readonly node?: number;
  readonly matched: number;
}

/** A trace's nodes. Requests that share a prefix share its nodes, and a request that rewrites history forks. */
export class MessageTree {
  readonly nodes: TraceNode[] = [];
  readonly #children = new Map<string, number>();

  follow(messages: readonly Message[], from: Position = { matched: 0 }): Position {
    let { node, matched } = from;
    for (const message of messages.slice(matched)) {
      const child = this.#children.get(childKey(node, message));
      if (child === undefined) break;
      node = child;
      matched++;
    }
    return { node, matched };
  }

  /** Adds the messages that the tree lacks, then the reply, whose index it returns. */
  commit(messages: readonly Message[], from: Position, reply: Message, timestamp: number): number {
    // A parallel call may have added more of this prompt since it was sent.
    const { node, matched } = this.follow(messages, from);
    let parent = node;
    for (const message of messages.slice(matched)) parent = this.#append(parent, message, false, timestamp);
    return this.#append(parent, reply, true, timestamp);
  }

  #append(parent: number | undefined, message: Message, sampled: boolean, timestamp: number): number {
    const index = this.nodes.length;
    this.nodes.push({ parent, message, sampled, timestamp, token_ids: [], mask: [], is_content: [], logprobs: [] });
    this.#children.set(childKey(parent, message), index);
    return index;
  }
}

/** Equal for two messages that are the same to a model. A tool message's `name` does not count. */
function childKey(parent: number | undefined, message: Message): string {
  const calls = message.tool_calls?.map((call) => {
    const parsed = parseJson(call.arguments);
    return [call.id, call.name, parsed === undefined ? call.arguments : [parsed]];
  });
  const { role, content, reasoning_content, provider_state, tool_call_id } = message;
  return JSON.stringify(
    [parent, role, content ?? "", reasoning_content, provider_state, calls, tool_call_id],
    sortKeys,
  );
}

function sortKeys(_: string, value: unknown): unknown {
  return isFields(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}
