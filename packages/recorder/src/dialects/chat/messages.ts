import type { ContentPart, Message, ToolCall } from "@episodekit/schema";
import { type Fields, fields, items, some, text } from "../../loose.ts";
import { imagePart, textPart } from "../common.ts";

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
  const parts = toContent(content);
  return text(typeof parts === "string" ? parts : parts.map((part) => part.text ?? "").join(""));
}

/** Each provider has its own name for it. */
export function reasoningText(message: Fields): string | undefined {
  return text(message.reasoning) ?? text(message.reasoning_content) ?? text(message.reasoning_details);
}

function summarize(details: Fields[]): string | undefined {
  return text(details.flatMap((item) => text(item.text) ?? text(item.summary) ?? []).join("\n"));
}

function toContent(content: unknown): string | ContentPart[] {
  if (!Array.isArray(content)) return text(content) ?? "";
  return items(content).flatMap((part): ContentPart[] => {
    if (part.type === "text") return [textPart(part.text)];
    return part.type === "image_url" ? [imagePart(fields(part.image_url).url)] : [];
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
