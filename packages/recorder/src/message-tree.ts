import type { Message, Tool, TraceNode } from "@episodekit/schema";
import type { ModelRequest, Success } from "./dialects/dialect.ts";
import { messageKey } from "./message-identity.ts";

/** How far a request's messages follow the tree. */
export interface Position {
  /** The last node that matched, if any did. */
  readonly node?: number;
  readonly matched: number;
}

/** A trace's nodes. Requests that share tools and a prefix share its nodes, and a request that rewrites history forks. */
export class MessageTree {
  readonly nodes: TraceNode[] = [];
  readonly #children = new Map<string, number>();

  follow({ messages, tools }: ModelRequest, from: Position = { matched: 0 }): Position {
    let { node, matched } = from;
    for (const message of messages.slice(matched)) {
      const child = this.#children.get(messageKey(node ?? tools, message));
      if (child === undefined) break;
      node = child;
      matched++;
    }
    return { node, matched };
  }

  /** Adds the messages that the tree lacks, then the reply, whose index it returns. */
  commit(request: ModelRequest, from: Position, { reply, logprobs = [] }: Success, timestamp: number): number {
    // A parallel call may have added more of this prompt since it was sent.
    const { node, matched } = this.follow(request, from);
    let parent = node;
    for (const message of request.messages.slice(matched)) {
      parent = this.#append(request.tools, { parent, message, sampled: false, timestamp, logprobs: [] });
    }
    return this.#append(request.tools, { parent, message: reply, sampled: true, timestamp, logprobs });
  }

  /** The messages from the root down to a node. */
  branch(index: number): Message[] {
    const messages: Message[] = [];
    for (let node = this.nodes[index]; node; node = this.nodes[node.parent ?? -1]) messages.push(node.message);
    return messages.reverse();
  }

  #append(tools: readonly Tool[], node: Omit<TraceNode, "token_ids" | "mask" | "is_content">): number {
    const index = this.nodes.length;
    const offered = node.parent == null && tools.length > 0 && { tools };
    this.nodes.push({ ...offered, ...node, token_ids: [], mask: [], is_content: [] });
    this.#children.set(messageKey(node.parent ?? tools, node.message), index);
    return index;
  }
}
