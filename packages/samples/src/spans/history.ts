import type { Message, TraceNode } from "@episodekit/schema";

/** Hands out each message of a trace once. A whole history on every call would grow with the square of the turns. */
export class History {
  readonly #nodes: readonly TraceNode[];
  /** For each node that was handed out, the length of the path that ends at it. */
  readonly #lengths = new Map<number, number>();

  constructor(nodes: readonly TraceNode[]) {
    this.#nodes = nodes;
  }

  /** The messages before a reply that no earlier reply had before it, and the number of the others. */
  takePrompt(reply: number): { readonly messages: Message[]; readonly omitted: number } {
    const path = [reply];
    let above = this.#nodes[reply]?.parent;
    for (; above != null && !this.#lengths.has(above); above = this.#nodes[above]?.parent) path.push(above);
    const omitted = above == null ? 0 : (this.#lengths.get(above) ?? 0);
    for (const [place, node] of path.reverse().entries()) this.#lengths.set(node, omitted + place + 1);
    return { messages: path.slice(0, -1).flatMap((node) => this.#nodes[node]?.message ?? []), omitted };
  }

  /** The messages that no reply followed. */
  rest(): Message[] {
    return this.#nodes.filter((_, index) => !this.#lengths.has(index)).map(({ message }) => message);
  }
}
