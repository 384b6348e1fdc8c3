import type { RawObject } from "../../exact/raw.ts";
import { stringifyCanonical } from "../../exact/stringify.ts";
import type { Turn } from "./messages.ts";

export interface TreeNode {
  readonly parent: number | undefined;
  readonly message: RawObject;
  readonly sampled: boolean;
  token_ids?: unknown[];
  mask?: boolean[];
  logprobs?: unknown[];
}

/** Builds a trace's nodes from conversations that may share their beginnings. */
export class Tree {
  readonly nodes: TreeNode[] = [];
  /** What the old messages held besides, by node index. */
  readonly kept: Record<number, RawObject> = {};
  readonly #newestChild = new Map<string, number>();
  #indexed = 0;

  /** Adds a node, and returns its index. */
  add(parent: number | undefined, { message, kept }: Turn, sampled: boolean): number {
    if (kept) this.kept[this.nodes.length] = kept;
    return this.nodes.push({ parent, message, sampled }) - 1;
  }

  /** The nodes along which a conversation runs from a root, up to its first new message. */
  match(turns: readonly Turn[]): number[] {
    // Indexed only on demand, because most rows are one chain and never ask.
    for (const { parent, message } of this.nodes.slice(this.#indexed)) {
      this.#newestChild.set(identity(parent, message), this.#indexed++);
    }
    const path: number[] = [];
    for (const { message, kept } of turns) {
      const node = this.#newestChild.get(identity(path.at(-1), message));
      if (node === undefined) break;
      if (kept) this.kept[node] = { ...kept, ...this.kept[node] };
      path.push(node);
    }
    return path;
  }

  /** The nodes of a whole conversation, adding those that are new. */
  follow(turns: readonly Turn[], isSampled: (turn: Turn) => boolean = () => false): number[] {
    const path = this.nodes.length > 0 ? this.match(turns) : [];
    for (const turn of turns.slice(path.length)) path.push(this.add(path.at(-1), turn, isSampled(turn)));
    return path;
  }
}

const identity = (parent: number | undefined, message: RawObject) =>
  stringifyCanonical([parent, { ...message, content: message.content ?? "" }]);
