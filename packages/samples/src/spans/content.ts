import { messageText } from "@episodekit/aggregates";
import { type ContentPart, type Message, stringifyExact, type Tool } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";

/** Well-formed text of about `maxChars`, which says how much was cut from its end. */
export function shorten(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text.toWellFormed();
  const kept = text.slice(0, maxChars).replace(/[\ud800-\udbff]$/, "");
  return `${kept.toWellFormed()}… [${text.length - kept.length} more characters]`;
}

/** Two namespaces may each have a tool of one name. */
export const toolName = ({ name, namespace }: Pick<Tool, "name" | "namespace">) =>
  namespace ? `${namespace}.${name}` : name;

/** Writes messages and tools as the JSON of the GenAI conventions. Long text is cut inside its part. */
export class ContentWriter {
  /** Whether any text was cut, or an image left out. */
  shortened = false;

  readonly #maxChars: number;

  constructor(maxChars: number) {
    this.#maxChars = maxChars;
  }

  text(text: string): string {
    this.shortened ||= text.length > this.#maxChars;
    return shorten(text, this.#maxChars);
  }

  input(messages: readonly Message[]): string | undefined {
    return messages.length > 0 ? stringifyExact(messages.map((message) => this.#message(message))) : undefined;
  }

  output(message: Message | undefined, finishReason: string | undefined): string | undefined {
    if (!message) return undefined;
    const finish_reason = finishReason ?? (message.tool_calls?.length ? "tool_call" : "unknown");
    return stringifyExact([{ ...this.#message(message), finish_reason }]);
  }

  tools(tools: readonly Tool[]): string | undefined {
    const definitions = tools.map((tool) => {
      const { type, description, parameters } = tool;
      return { type: type ?? "function", name: toolName(tool), description: this.text(description), parameters };
    });
    return tools.length > 0 ? stringifyExact(definitions) : undefined;
  }

  #message(message: Message): object {
    const { role, content, reasoning_content, tool_calls, tool_call_id } = message;
    const given = typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
    if (role === "tool") {
      const response = { type: "tool_call_response", id: tool_call_id, response: this.text(messageText(message)) };
      return { role, parts: [response, ...given.filter(({ type }) => type !== "text").map((it) => this.#part(it))] };
    }
    const parts = [
      ...(reasoning_content ? [{ type: "reasoning", content: this.text(reasoning_content) }] : []),
      ...given.map((part) => this.#part(part)),
      ...(tool_calls ?? []).map((call) => {
        return { type: "tool_call", id: call.id, name: toolName(call), arguments: parsed(this.text(call.arguments)) };
      }),
    ];
    return { role, parts };
  }

  #part(part: ContentPart): object {
    const { type, text, image_url } = part;
    if (!image_url) return { type: "text", content: this.text(type === "text" ? (text ?? "") : stringifyExact(part)) };
    const { url } = image_url;
    if (url.length > this.#maxChars) {
      this.shortened = true;
      return { type: "text", content: `[an image of ${url.length} characters]` };
    }
    const [header, mime_type] = /^data:([^;,]*)[^,]*;base64,/.exec(url) ?? [];
    if (!header) return { type: "uri", modality: "image", uri: url };
    return { type: "blob", modality: "image", mime_type, content: url.slice(header.length) };
  }
}

/** A model's arguments may not be JSON. */
function parsed(text: string): unknown {
  try {
    return parseExact(text);
  } catch {
    return text;
  }
}
