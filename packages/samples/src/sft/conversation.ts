import { messageText } from "@episodekit/aggregates";
import type { Message, Tool, ToolCall } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
import type { Dialect } from "./dialects.ts";
import type { SftMessage, SftNote, SftPart, SftRow, SftTool, SftToolCall } from "./types.ts";

/** One branch, translated into a dialect a message at a time. */
export class Conversation {
  /** What the row loses. */
  readonly notes: SftNote[] = [];
  /** Why the trainer would refuse the row, if it would. */
  refusal: SftNote | undefined;

  readonly #dialect: Dialect;
  readonly #messages: SftMessage[] = [];
  readonly #tools: SftTool[] = [];
  readonly #images: string[] = [];
  readonly #mask: (0 | 1)[] = [];
  #unanswered: ToolCall[] = [];

  constructor(dialect: Dialect, tools: readonly Tool[]) {
    this.#dialect = dialect;
    for (const tool of tools) {
      const { type, description, parameters, strict } = tool;
      if (type != null && type !== "function") this.notes.push("tool-dropped");
      else {
        const name = this.#toolName(tool);
        this.#tools.push({
          type: "function",
          function: { name, description, parameters, strict: strict ?? undefined },
        });
      }
    }
  }

  add(message: Message, trained: boolean): void {
    this.#mask.push(trained ? 1 : 0);
    if (message.role === "assistant") this.#messages.push(this.#reply(message, trained));
    else if (message.role === "tool") this.#messages.push(this.#toolResult(message));
    else this.#messages.push({ role: message.role, content: this.#content(message) });
  }

  get row(): SftRow {
    return {
      messages: this.#images.length > 0 ? this.#messages.map(withUserParts) : this.#messages,
      ...(this.#dialect.lossMask === "column" && { message_loss_mask: this.#mask }),
      ...(this.#tools.length > 0 && { tools: this.#tools }),
      ...(this.#images.length > 0 && { images: this.#images }),
    };
  }

  #reply(message: Message, trained: boolean): SftMessage {
    const { reasoning, lossMask, bareCalls } = this.#dialect;
    const calls = message.tool_calls ?? [];
    this.#unanswered = [...calls];
    if (message.reasoning_content && !reasoning) this.notes.push("reasoning-dropped");
    const content = this.#content(message);
    const thought = (reasoning && message.reasoning_content) || undefined;
    if (trained && typeof content === "string" && !content.trim() && !thought && calls.length === 0) {
      this.notes.push("empty-turn");
    }
    return {
      role: "assistant",
      content: bareCalls && message.content == null && calls.length > 0 ? undefined : content,
      reasoning_content: thought,
      tool_calls: calls.length > 0 ? calls.map((call) => this.#toolCall(call)) : undefined,
      weight: lossMask === "weight" ? (trained ? 1 : 0) : undefined,
    };
  }

  #toolCall(call: ToolCall): SftToolCall {
    const form = this.#dialect.arguments;
    const parsed = form === "text" ? undefined : parseObject(call.arguments);
    if (form !== "text" && !parsed) this.refusal ??= "bad-arguments";
    const name = this.#toolName(call);
    return {
      id: call.id,
      type: "function",
      function: { name, arguments: form === "object" ? parsed : call.arguments },
    };
  }

  #toolResult(message: Message): SftMessage {
    const { namedResults } = this.#dialect;
    // The oldest records have results without an id. They came in the order of the calls.
    const index = message.tool_call_id ? this.#unanswered.findIndex(({ id }) => id === message.tool_call_id) : 0;
    const [call] = index < 0 ? [] : this.#unanswered.splice(index, 1);
    if (!call && !namedResults) this.refusal ??= "orphan-tool-result";
    return {
      role: "tool",
      tool_call_id: call?.id ?? message.tool_call_id ?? undefined,
      name: namedResults ? (call ? this.#toolName(call) : (message.name ?? undefined)) : undefined,
      content: this.#content(message),
    };
  }

  /** No dialect has namespaces, and two of them may each have a tool of one name. */
  #toolName({ name, namespace }: Tool | ToolCall): string {
    const full = namespace ? `${namespace}__${name}` : name;
    if (this.#dialect.toolName?.test(full) === false) this.refusal ??= "bad-tool-name";
    return full;
  }

  #content(message: Message): string | SftPart[] {
    const { content, role } = message;
    if (content == null || typeof content === "string") return content ?? "";
    const { images } = this.#dialect;
    const takesImages = images === "inline" || role === "user" || (images === "column" && role !== "tool");
    const parts: SftPart[] = [];
    for (const { type, text, image_url } of content) {
      if (type === "text") {
        parts.push({ type: "text", text: text ?? "" });
      } else if (type !== "image_url" || !image_url || !takesImages) {
        this.notes.push("part-dropped");
      } else if (images === "column") {
        parts.push({ type: "image" });
        this.#images.push(image_url.url);
      } else {
        parts.push({ type: "image_url", image_url: { url: image_url.url } });
      }
    }
    // Every chat template takes a string, and only those of vision models take parts.
    return parts.every((part) => part.type === "text") ? messageText(message) : parts;
  }
}

/** TRL puts all of a row's images into its first user turn that is plain text, beside those already placed. */
function withUserParts(message: SftMessage): SftMessage {
  const { role, content } = message;
  return role === "user" && typeof content === "string"
    ? { role, content: [{ type: "text", text: content }] }
    : message;
}

function parseObject(text: string): object | undefined {
  try {
    const value = parseExact(text);
    return typeof value === "object" && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
