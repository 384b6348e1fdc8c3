import type { Message } from "@episodekit/schema";
import { type Fields, items } from "../../loose.ts";
import { unknownId } from "../common.ts";

/** A client may send these back changed, and the model then sees the change. */
const EDITABLE_ITEMS: unknown[] = ["message", "function_call", "custom_tool_call"];

/** What the server remembers of an episode's responses, so that a request's references can be spelled out. */
export class StoredResponses {
  readonly #histories = new Map<unknown, readonly Message[]>();
  readonly #items = new Map<unknown, Fields>();

  add(response: Fields, history: readonly Message[]): void {
    this.#histories.set(response.id, history);
    for (const item of items(response.output)) {
      for (const key of [item.id, callKey(item)]) if (key) this.#items.set(key, item);
    }
  }

  /** The conversation up to and including a response. */
  history(id: string | undefined): readonly Message[] {
    return id === undefined ? [] : (this.#histories.get(id) ?? unknownId("previous_response_id"));
  }

  /** The item that an input item stands for. The Vercel AI SDK sends the model's own items back as references. */
  resolve(item: Fields): Fields {
    const known = this.#items.get(item.id ?? callKey(item));
    const isReference = item.type === "item_reference" || (item.id != null && item.type == null && item.role == null);
    if (isReference) return known ?? unknownId("item_reference");
    // The server knows reasoning and its own tools' items by id, whichever of their fields a client sends back.
    return known && known.type === item.type && !EDITABLE_ITEMS.includes(known.type) ? known : item;
  }

  /** Whether a resolved item was in a response. The result of a tool that the server runs is, and a client's is not. */
  readonly isOutput = (item: Fields): boolean => this.#items.get(item.id ?? callKey(item)) === item;
}

/** How an item is known when a client sends it back without its id. */
const callKey = ({ type, call_id }: Fields) => (call_id == null ? undefined : `${type} ${call_id}`);
