import type { ContentPart, Message, ToolCall } from "@episodekit/schema";
import { type Fields, fields, items, some, text } from "../../loose.ts";
import { imagePart, textPart, unsupportedPart } from "../common.ts";

/** Items with which a client changes the request's settings. They are no part of the conversation. */
const SETTINGS_ITEMS: unknown[] = ["configuration_update", "compaction_trigger"];

/**
 * A request's input items, in the shape that verifiers stores. Each run of the model's own items is one message.
 * `isOutput` says which items are known to have come in a response.
 */
export function toMessages(input: readonly Fields[], isOutput: (item: Fields) => boolean = () => false): Message[] {
  const turns: (Fields[] | Message)[] = [];
  for (const item of input) {
    if (SETTINGS_ITEMS.includes(item.type)) continue;
    const last = turns.at(-1);
    if (!isOutput(item) && !isFromModel(item)) turns.push(toInputMessage(item));
    else if (Array.isArray(last)) last.push(item);
    else turns.push([item]);
  }
  return turns.map((turn) => (Array.isArray(turn) ? toAssistantMessage(turn) : turn));
}

export function toAssistantMessage(output: Fields[]): Message {
  const reasoning = output
    .filter(({ type }) => type === "reasoning")
    .flatMap(({ summary, content }) => [...items(summary), ...items(content)]);
  const said = output.filter(({ type }) => type !== "reasoning").map(({ content }) => toContent(content));
  return {
    role: "assistant",
    content: text(
      said
        .flat()
        .map((part) => (typeof part === "string" ? part : (part.text ?? "")))
        .join(""),
    ),
    reasoning_content: text(reasoning.flatMap((part) => text(part.text) ?? []).join("\n")),
    tool_calls: some(output.flatMap(toToolCall)),
    provider_state: some(output),
  };
}

function isFromModel({ role, type }: Fields): boolean {
  return role == null ? !/_(output|response)$/.test(text(type) ?? "") : role === "assistant";
}

function toInputMessage(item: Fields): Message {
  const { role, type, output } = item;
  if (type === "function_call_output" || type === "custom_tool_call_output") {
    const content = typeof output === "string" || Array.isArray(output) ? toContent(output) : JSON.stringify(output);
    return { role: "tool", tool_call_id: text(item.call_id) ?? "", content: content ?? "" };
  }
  if (role != null) {
    return { role: role === "system" || role === "developer" ? "system" : "user", content: toContent(item.content) };
  }
  // The result of a built-in tool, such as a shell. verifiers leaves this message empty, and so loses what the model saw.
  const screenshot = fields(output).image_url;
  return {
    role: "user",
    content: screenshot ? [imagePart(screenshot)] : (text(output) ?? JSON.stringify(output) ?? []),
  };
}

function toContent(content: unknown): string | ContentPart[] {
  if (typeof content === "string") return content;
  return items(content).flatMap((part) => {
    if (part.type === "input_text" || part.type === "output_text") return textPart(part.text);
    if (part.type === "input_image") return imagePart(part.image_url ?? part.file_id);
    // What a reply holds besides text, such as a refusal, stays in its `provider_state`.
    return text(part.type)?.startsWith("input_") ? unsupportedPart(part) : [];
  });
}

function toToolCall(item: Fields): ToolCall | [] {
  if (item.type !== "function_call" && item.type !== "custom_tool_call") return [];
  return {
    id: text(item.call_id) ?? "",
    type: item.type === "custom_tool_call" ? "custom" : undefined,
    name: text(item.name) ?? "",
    namespace: text(item.namespace),
    arguments: text(item.arguments ?? item.input) ?? "",
  };
}
