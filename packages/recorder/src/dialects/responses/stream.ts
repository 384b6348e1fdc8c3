import { type Fields, fields, items, text } from "../../loose.ts";
import type { StreamAssembler } from "../dialect.ts";

const FINAL_EVENTS: unknown[] = ["response.completed", "response.incomplete", "response.failed"];

/** For each kind of delta, the fields of an unfinished item that has received this much text. */
const PARTIAL_FIELDS = new Map<unknown, (text: string) => Fields>([
  ["response.output_text.delta", (text) => ({ content: [{ type: "output_text", text }] })],
  ["response.refusal.delta", (refusal) => ({ content: [{ type: "refusal", refusal }] })],
  ["response.reasoning_text.delta", (text) => ({ content: [{ type: "reasoning_text", text }] })],
  ["response.reasoning_summary_text.delta", (text) => ({ summary: [{ type: "summary_text", text }] })],
  ["response.function_call_arguments.delta", (text) => ({ arguments: text })],
  ["response.custom_tool_call_input.delta", (input) => ({ input })],
]);

/** The final event holds the whole response. The others matter when it never comes, or comes without the output. */
export class ResponsesStream implements StreamAssembler {
  done = false;
  #response: Fields | undefined;
  #error: unknown;
  readonly #output = new Map<unknown, Fields>();
  readonly #received = new Map<string, string>();

  get finished(): boolean {
    return this.done;
  }

  add(event: Fields): void {
    const { type, output_index: index } = event;
    this.done = FINAL_EVENTS.includes(type);
    this.#error ??= event.error ?? (type === "error" ? event : undefined);
    if (event.response) this.#response = fields(event.response);
    if (event.item) this.#output.set(index, fields(event.item));

    const partialFields = PARTIAL_FIELDS.get(type);
    if (!partialFields) return;
    const key = `${index} ${type}`;
    const received = (this.#received.get(key) ?? "") + (text(event.delta) ?? "");
    this.#received.set(key, received);
    this.#output.set(index, { ...this.#output.get(index), ...partialFields(received) });
  }

  body(): Fields {
    if (!this.#response && this.#output.size === 0) return { error: this.#error };
    const { output, error, ...response } = this.#response ?? {};
    const isWhole = this.done && items(output).length > 0;
    return {
      ...response,
      ...(!this.done && { status: "in_progress", usage: undefined }),
      output: isWhole ? output : [...this.#output.values()],
      error: error ?? this.#error,
    };
  }
}
