import type { Message } from "@episodekit/schema";
import { type Fields, items } from "../../loose.ts";

/** What the server remembers of an episode's responses, so that a request's references can be spelled out. */
export class StoredResponses {
  readonly #histories = new Map<unknown, readonly Message[]>();
  readonly #items = new Map<unknown, Fields>();

  add(response: Fields, history: readonly Message[]): void {
    this.#histories.set(response.id, history);
    for (const item of items(response.output)) if (item.id) this.#items.set(item.id, item);
  }

  /** The conversation up to and including a response. */
  history(id: string | undefined): readonly Message[] {
    return id === undefined ? [] : (this.#histories.get(id) ?? unknownId("previous_response_id"));
  }

  /** The item that an input item stands for. The Vercel AI SDK sends the model's own items back as references. */
  resolve(item: Fields): Fields {
    const known = this.#items.get(item.id);
    const isReference = item.type === "item_reference" || (item.id != null && item.type == null && item.role == null);
    if (isReference) return known ?? unknownId("item_reference");
    // The server knows reasoning by its id, whichever of its summary and encrypted content a client sends back.
    return item.type === "reasoning" ? (known ?? item) : item;
  }
}

function unknownId(field: string): never {
  throw new Error(`The request's \`${field}\` names something that this episode has not recorded. Send the messages.`);
}
