import { type Fields, fields, integer, items, text } from "../../loose.ts";
import type { StreamAssembler } from "../dialect.ts";
import { assistantText, reasoningText } from "./messages.ts";

interface PartialToolCall {
  id?: string;
  type?: string;
  name?: string;
  namespace?: string;
  arguments: string;
}

export class ChatStream implements StreamAssembler {
  #started = false;
  #content = "";
  #reasoning = "";
  readonly #details: Record<string, unknown>[] = [];
  readonly #calls: PartialToolCall[] = [];
  readonly #callAtIndex = new Map<number | undefined, PartialToolCall>();
  /** Fields of the reply that cannot be recorded, kept so that reading the response refuses it. */
  readonly #unsupported: Record<string, unknown> = {};
  readonly #logprobs: Fields[] = [];
  #finishReason: string | undefined;
  #usage: unknown;
  #error: unknown;

  get finished(): boolean {
    return this.#finishReason !== undefined;
  }

  body(): Fields {
    const message = {
      ...this.#unsupported,
      content: this.#content,
      reasoning: this.#reasoning,
      reasoning_details: this.#details,
      tool_calls: this.#calls,
    };
    const choice = { message, finish_reason: this.#finishReason, logprobs: { content: this.#logprobs } };
    return { choices: this.#started ? [choice] : [], usage: this.#usage, error: this.#error };
  }

  add(chunk: Fields): void {
    this.#error ??= chunk.error;
    this.#usage = chunk.usage ?? this.#usage;
    const choice = items(chunk.choices).find(({ index }) => !index);
    if (!choice) return;
    const delta = fields(choice.delta);
    const logprobs = fields(choice.logprobs);
    this.#started = true;
    this.#error ??= choice.error;
    this.#finishReason = text(choice.finish_reason) ?? this.#finishReason;
    this.#content += assistantText(delta.content) ?? text(delta.refusal) ?? "";
    this.#reasoning += reasoningText(delta) ?? "";
    for (const name of ["function_call", "audio"]) this.#unsupported[name] ??= delta[name];
    for (const token of items(logprobs.content ?? logprobs.refusal)) this.#logprobs.push(token);
    for (const detail of items(delta.reasoning_details)) this.#addDetail(detail);
    for (const piece of items(delta.tool_calls)) this.#addToolCall(piece);
  }

  #addDetail(piece: Fields): void {
    const last = this.#details.at(-1);
    const joined = ["text", "summary"].find((key) => typeof last?.[key] === "string");
    if (last && joined && last.type === piece.type && last.index === piece.index) {
      Object.assign(last, piece, { [joined]: `${last[joined]}${text(piece[joined]) ?? ""}` });
    } else {
      this.#details.push({ ...piece });
    }
  }

  #addToolCall(piece: Fields): void {
    const target = fields(piece.function ?? piece.custom);
    const index = integer(piece.index);
    const id = text(piece.id);
    let call =
      (index === undefined && id && this.#calls.find((known) => known.id === id)) || this.#callAtIndex.get(index);
    // Some servers send no index, or 0 for every call. There a new id with a name starts a new call.
    if (!call || (id && call.id && id !== call.id && text(target.name))) {
      call = { arguments: "" };
      this.#calls.push(call);
    }
    this.#callAtIndex.set(index, call);
    if (piece.custom) call.type = "custom";
    call.id ??= id;
    call.name ??= text(target.name);
    call.namespace ??= text(target.namespace);
    call.arguments += text(target.arguments ?? target.input) ?? "";
  }
}
