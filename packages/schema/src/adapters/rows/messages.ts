import { mapList } from "@episodekit/utils";
import { isRawObject, itemsOf, type RawObject, withoutNulls } from "../../exact/raw.ts";
import { Fields } from "../fields.ts";
import { label, text } from "../values.ts";
import { asText, sortReplyParts, splitToolResults, thoughtOf, toPart } from "./parts.ts";
import { takeToolCalls } from "./tool-calls.ts";

/** A message in the current shape, and what its old one held besides. */
export interface Turn {
  readonly message: RawObject;
  /** Its `unread` lists the parts and tool calls of a reply that could not be read. */
  readonly kept?: RawObject;
}

export const isConversation = (value: unknown) => typeof value === "string" || Array.isArray(value);

/** The items of a prompt or a completion, as objects with a role. Text is one message. */
export function listMessages(value: unknown, role: string): RawObject[] {
  const items = Array.isArray(value) ? itemsOf(value) : value == null ? [] : [value];
  const messages = mapList(items, (item): RawObject => {
    if (!isRawObject(item)) return { role, content: item };
    if (item.role === "text") return { ...item, role: "user" };
    if (label(item.role)) return item;
    return item.role == null && "content" in item ? { ...item, role } : { role, content: item };
  });
  return messages.some(({ content }) => Array.isArray(content)) ? messages.flatMap(splitToolResults) : messages;
}

/** Converts one whole conversation, since a tool's reply that lost its call's id answers the next open call. */
export function toTurns(messages: readonly RawObject[]): Turn[] {
  let open = new Set<unknown>();
  return mapList(messages, (old, position) => {
    // A table's rows share their keys, so a message has the other roles' keys as nulls or as empty values.
    const fields = new Fields(withoutNulls(old));
    const role = fields.take("role", text);
    const { content, thoughts, toolCalls, unread: unreadParts } = takeContent(fields, role);
    const { calls, unread: unreadCalls } = takeToolCalls(fields, position, toolCalls);
    let answered = label(fields.take("tool_call_id", text));
    if (role === "assistant") open = new Set(calls?.map((call) => call.id));
    if (role === "tool") answered ??= text(open.values().next().value);
    open.delete(answered);
    const message = {
      role,
      tool_call_id: answered,
      content: content || (fields.take("refusal", label) ?? content),
      reasoning_content: takeReasoning(fields, thoughts),
      tool_calls: calls,
      provider_state: fields.take("provider_state", (v) => (Array.isArray(v) && v.every(isRawObject) ? v : undefined)),
      name: fields.take("name", text),
    };
    const unread = [...unreadParts, ...unreadCalls];
    return { message, kept: unread.length > 0 ? { ...fields.rest(), unread } : fields.rest() };
  });
}

/** A message's content, and what an assistant's parts hold besides text. */
function takeContent(fields: Fields, role: unknown) {
  const items = fields.peek("content", (value) => (Array.isArray(value) ? itemsOf(value) : undefined));
  if (!items) return { content: fields.take("content", asText), thoughts: [], toolCalls: [], unread: [] };
  const { texts, ...besides } = sortReplyParts(role === "assistant" ? items : []);
  if (role !== "assistant") return { content: fields.take("content", () => items.map(toPart)), ...besides };
  // An assistant's content is text. The list is kept, unless it is the `[]` that was written for none.
  fields.skip("content", () => items.length === 0);
  return { content: texts.length > 0 ? texts.join("") : undefined, ...besides };
}

/** Blocks carry signatures as well as text, so they are also kept. */
function takeReasoning(fields: Fields, thoughts: readonly string[]): string | undefined {
  const given = fields.take("reasoning_content", text) ?? fields.take("reasoning", text);
  if (given) return given;
  const blocks = fields.peek("thinking_blocks", (value) => [value].flat().flatMap((block) => thoughtOf(block) ?? []));
  return label((thoughts.length > 0 ? thoughts : (blocks ?? [])).join("\n\n")) ?? given;
}
