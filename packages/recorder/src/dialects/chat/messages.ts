import type { ContentPart, Message, ToolCall } from "@episodekit/schema";
import { type Fields, fields, items, some, text } from "../../loose.ts";
import { imagePart, textPart, unsupportedPart } from "../common.ts";

/** The messages of a chat request, in the shape that verifiers stores. */
export function toMessages(messages: unknown): Message[] {
  const toolNames = new Map<string, string>();
  return items(messages).map((message) => {
    if (message.role === "assistant") {
      const reply = toAssistantMessage(message);
      for (const { id, name } of reply.tool_calls ?? []) toolNames.set(id, name);
      return reply;
    }
    const content = toContent(message.content);
    if (message.role !== "tool") return { role: message.role === "system" ? "system" : "user", content };
    const id = text(message.tool_call_id) ?? "";
    return { role: "tool", tool_call_id: id, content, name: text(message.name) ?? toolNames.get(id) };
  });
}

export function toAssistantMessage(message: Fields): Message {
  if (message.function_call) throw new Error("The legacy `function_call` cannot be recorded. Use `tools`.");
  if (message.audio) unsupportedPart({ type: "audio" });
  const details = items(message.reasoning_details);
  return {
    role: "assistant",
    content: assistantText(message.content) ?? text(message.refusal),
    reasoning_content: reasoningText(message) ?? summarize(details),
    tool_calls: some(items(message.tool_calls).map(toToolCall)),
    provider_state: some(details),
  };
}

export function assistantText(content: unknown): string | undefined {
  const pieces = items(content).map((part) => text(part.text) ?? text(part.refusal) ?? "");
  return text(content) ?? text(pieces.join(""));
}

/** Each provider has its own name for it. */
export function reasoningText(message: Fields): string | undefined {
  const thinking = items(message.content).map((part) => assistantText(part.thinking) ?? "");
  return [message.reasoning, message.reasoning_content, message.reasoning_details, thinking.join("")]
    .map(text)
    .find(Boolean);
}

function summarize(details: Fields[]): string | undefined {
  return text(details.flatMap((item) => text(item.text) ?? text(item.summary) ?? []).join("\n"));
}

function toContent(content: unknown): string | ContentPart[] {
  if (!Array.isArray(content)) return text(content) ?? "";
  return items(content).map((part) => {
    if (part.type === "text") return textPart(part.text);
    return part.type === "image_url" ? imagePart(fields(part.image_url).url) : unsupportedPart(part);
  });
}

function toToolCall(call: Fields): ToolCall {
  const target = fields(call.function ?? call.custom ?? call);
  const input = target.arguments ?? target.input ?? "";
  return {
    id: text(call.id) ?? "",
    type: call.type === "custom" || call.custom ? "custom" : undefined,
    name: text(target.name) ?? "",
    namespace: text(target.namespace),
    arguments: typeof input === "string" ? input : JSON.stringify(input),
  };
}
