import { type ContentPart, type Message, stringifyExact, type ToolCall } from "@episodekit/schema";
import { type Fields, fields, items, some, text } from "../../loose.ts";
import { imagePart, textPart, unsupportedPart } from "../common.ts";

/** Thinking blocks can come back in another order than they were sent in, so they are stored in this one. */
const STATE_ORDER = new Map<unknown, number>([
  ["redacted_thinking", -2],
  ["thinking", -1],
]);

/** A request's `system` and `messages`, in the shape that verifiers stores. */
export function toMessages({ system, messages }: Fields): Message[] {
  const turns = items(messages).flatMap(({ role, content }) => {
    if (role === "system") return { role, content: toContent(content) };
    return role === "assistant" ? toAssistantMessage(content) : fromUser(content);
  });
  return text(system) || some(items(system)) ? [{ role: "system", content: toContent(system) }, ...turns] : turns;
}

export function toAssistantMessage(content: unknown): Message {
  const blocks = typeof content === "string" ? [{ type: "text", text: content }] : items(content);
  const joined = (type: string) =>
    text(blocks.map((block: Fields) => (block.type === type && text(block[type])) || "").join(""));
  const state = blocks.filter(({ type }) => type !== "text" && type !== "tool_use");
  return {
    role: "assistant",
    content: joined("text"),
    reasoning_content: joined("thinking"),
    tool_calls: some(blocks.filter(({ type }) => type === "tool_use").map(toToolCall)),
    provider_state: some(state.sort((a, b) => (STATE_ORDER.get(a.type) ?? 0) - (STATE_ORDER.get(b.type) ?? 0))),
  };
}

/** A message for each tool result, then one for the rest of the turn. */
function fromUser(content: unknown): Message[] {
  if (typeof content === "string") return [{ role: "user", content }];
  const results = items(content)
    .filter(({ type }) => type === "tool_result")
    .map((block) => ({ role: "tool", tool_call_id: text(block.tool_use_id) ?? "", content: toContent(block.content) }));
  const rest = items(content).filter(({ type }) => type !== "tool_result");
  return rest.length > 0 ? [...results, { role: "user", content: toContent(rest) }] : results;
}

/** A lone text block is plain text, so that adding `cache_control` to a message does not make it another. */
function toContent(content: unknown): string | ContentPart[] {
  if (typeof content === "string") return content;
  const blocks = items(content);
  if (blocks.length === 1 && blocks[0]?.type === "text") return text(blocks[0].text) ?? "";
  return blocks.flatMap(toParts);
}

function toParts({ cache_control: _, ...block }: Fields): ContentPart[] {
  const source = fields(block.source);
  switch (block.type) {
    case "text":
      return [textPart(block.text)];
    case "image":
      return [imagePart(source.url ?? source.file_id ?? `data:${source.media_type};base64,${source.data}`)];
    case "search_result":
      return [...textParts(block.title, block.source), ...items(block.content).flatMap(toParts)];
    case "document":
      if (source.type !== "text" && source.type !== "content") return unsupportedPart(block);
      return [
        ...textParts(block.title, block.context, source.data, source.content),
        ...items(source.content).flatMap(toParts),
      ];
    default:
      // The rest, such as `tool_reference` and `tool_addition`, are small instructions that JSON holds whole.
      return [textPart(stringifyExact(block))];
  }
}

const textParts = (...values: unknown[]) => values.filter(text).map(textPart);

function toToolCall({ id, name, toolset_name, input }: Fields): ToolCall {
  return {
    id: text(id) ?? "",
    name: text(name) ?? "",
    namespace: text(toolset_name),
    arguments: typeof input === "string" ? input : stringifyExact(input ?? {}),
  };
}
