import { parseExact } from "@episodekit/schema/exact";
import { type Fields, fields, parseJson, text } from "../../loose.ts";
import type { StreamAssembler } from "../dialect.ts";

export class AnthropicStream implements StreamAssembler {
  done = false;
  #started = false;
  #id: unknown;
  readonly #blocks = new Map<unknown, Record<string, unknown>>();
  readonly #usage: Record<string, unknown> = {};
  #stopReason: string | undefined;
  #error: unknown;

  get finished(): boolean {
    return this.#stopReason !== undefined;
  }

  add(event: Fields): void {
    this.#error ??= event.error;
    switch (event.type) {
      case "message_start":
        this.#started = true;
        this.#id = fields(event.message).id;
        this.#addUsage(fields(event.message).usage);
        break;
      case "content_block_start":
        this.#blocks.set(event.index, { ...fields(event.content_block) });
        break;
      case "content_block_delta":
        this.#addDelta(event.index, fields(event.delta));
        break;
      case "message_delta":
        this.#stopReason = text(fields(event.delta).stop_reason) ?? this.#stopReason;
        this.#addUsage(event.usage);
        break;
      case "message_stop":
        this.done = true;
    }
  }

  body(): Fields {
    // A tool's input that was cut off is not JSON, and is kept as text.
    const content = [...this.#blocks.values()].map(({ partial_json: json, ...block }) =>
      json ? { ...block, input: parseJson(`${json}`, parseExact) ?? json } : block,
    );
    return {
      id: this.#id,
      content: this.#started ? content : undefined,
      stop_reason: this.#stopReason,
      // Until the end, the count of output tokens is a placeholder.
      usage: this.finished ? this.#usage : undefined,
      error: this.#error,
    };
  }

  /** Each kind of delta names the field that it extends: `text`, `thinking`, `signature`, `partial_json`. */
  #addDelta(index: unknown, { type: _, ...pieces }: Fields): void {
    const block = this.#blocks.get(index) ?? { type: "text" };
    for (const [name, piece] of Object.entries(pieces)) {
      if (typeof piece === "string") block[name] = (text(block[name]) ?? "") + piece;
    }
    this.#blocks.set(index, block);
  }

  /** Counts are running totals, and null stands for one that has not changed. */
  #addUsage(usage: unknown): void {
    for (const [name, count] of Object.entries(fields(usage))) this.#usage[name] = count ?? this.#usage[name];
  }
}
