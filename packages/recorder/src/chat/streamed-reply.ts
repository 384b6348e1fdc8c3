import { type Fields, fields, integer, items, parseJson, text } from "./loose.ts";
import { assistantText, reasoningText } from "./messages.ts";

/** Joins the server-sent events of a streamed chat completion into a whole one. */
export class StreamedReply {
  /** The server has said that nothing more will come. */
  done = false;
  #partialLine = "";
  #started = false;
  #content = "";
  #reasoning = "";
  readonly #details: Record<string, unknown>[] = [];
  readonly #calls = new Map<unknown, { id?: string; name?: string; arguments: string }>();
  #finishReason: string | undefined;
  #usage: unknown;
  #error: unknown;

  add(piece: string): void {
    const lines = piece.split(/[\r\n]/);
    lines[0] = this.#partialLine + lines[0];
    this.#partialLine = lines.pop() ?? "";
    for (const line of lines) {
      if (!line.startsWith("data:")) continue;
      const data = line.slice("data:".length).trim();
      if (data === "[DONE]") this.done = true;
      else this.#addChunk(fields(parseJson(data)));
    }
  }

  /** Whether the model has said why it stopped. Only the usage can still be on its way. */
  get finished(): boolean {
    return this.#finishReason !== undefined;
  }

  /** The completion so far, with this finish reason if the server gave none. */
  completion(finishReason?: string): Fields {
    const message = {
      content: this.#content,
      reasoning: this.#reasoning,
      reasoning_details: this.#details,
      tool_calls: [...this.#calls.values()],
    };
    const choices = this.#started ? [{ message, finish_reason: this.#finishReason ?? finishReason }] : [];
    return { choices, usage: this.#usage, error: this.#error };
  }

  #addChunk(chunk: Fields): void {
    this.#error ??= chunk.error;
    this.#usage = chunk.usage ?? this.#usage;
    const choice = items(chunk.choices).find(({ index }) => !index);
    if (!choice) return;
    const delta = fields(choice.delta);
    this.#started = true;
    this.#finishReason = text(choice.finish_reason) ?? this.#finishReason;
    this.#content += assistantText(delta.content) ?? text(delta.refusal) ?? "";
    this.#reasoning += reasoningText(delta) ?? "";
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
    // Some servers send no index: there a new id starts a new call.
    const key = integer(piece.index) ?? text(piece.id) ?? [...this.#calls.keys()].at(-1);
    const call = this.#calls.get(key) ?? { arguments: "" };
    const target = fields(piece.function);
    call.id ??= text(piece.id);
    call.name ??= text(target.name);
    call.arguments += text(target.arguments) ?? "";
    this.#calls.set(key, call);
  }
}
