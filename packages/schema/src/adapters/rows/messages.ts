import { isRawObject, membersOf, type RawObject, withoutNulls } from "../../exact/raw.ts";
import { stringifyExact } from "../../exact/stringify.ts";
import { Fields } from "../fields.ts";
import { decoded, label, text } from "../values.ts";

/** A message in the current shape, and what its old one held besides. */
export interface Turn {
  readonly message: RawObject;
  readonly kept?: RawObject;
}

export const isConversation = (value: unknown) => typeof value === "string" || Array.isArray(value);

/** The items of a prompt or a completion, as objects with a role. Text is one message. */
export function listMessages(value: unknown, role: string): RawObject[] {
  const items: unknown[] = Array.isArray(value) ? value : value == null ? [] : [value];
  return items.map((item) => {
    if (!isRawObject(item)) return { role, content: item };
    if (item.role === "text") return { ...item, role: "user" };
    if (label(item.role)) return item;
    return item.role == null && "content" in item ? { ...item, role } : { role, content: item };
  });
}

/** Converts one whole conversation, since a tool's reply that lost its call's id answers the next open call. */
export function toTurns(messages: readonly RawObject[]): Turn[] {
  let open = new Set<unknown>();
  return messages.map((old, position) => {
    // A table's rows share their keys, so a message has the other roles' keys as nulls or as empty values.
    const fields = new Fields(withoutNulls(old));
    const role = fields.take("role", text);
    const content = takeContent(fields, role);
    const calls = takeToolCalls(fields, position);
    let answered = label(fields.take("tool_call_id", text));
    if (role === "assistant") open = new Set(calls?.map((call) => call.id));
    if (role === "tool") answered ??= text(open.values().next().value);
    open.delete(answered);
    const message = withoutNulls({
      role,
      tool_call_id: answered,
      content,
      reasoning_content: fields.take("reasoning_content", text) ?? fields.take("reasoning", text),
      tool_calls: calls,
      provider_state: fields.take("provider_state", (v) => (Array.isArray(v) && v.every(isRawObject) ? v : undefined)),
      name: fields.take("name", text),
    });
    return { message, kept: fields.rest() };
  });
}

const asText = (value: unknown) => text(value) ?? stringifyExact(value);

function takeContent(fields: Fields, role: unknown): unknown {
  const parts = fields.peek("content", (value) => (Array.isArray(value) ? value.map(toPart) : undefined));
  if (!parts) return fields.take("content", asText);
  if (role !== "assistant") return fields.take("content", () => parts);
  // An assistant's content is text. The list is kept, unless it is the `[]` that was written for none.
  fields.skip("content", () => parts.length === 0);
  return parts.length > 0 ? parts.map((part) => text(part.text) ?? "").join("") : undefined;
}

function toPart(item: unknown): RawObject {
  const part = withoutNulls(membersOf(item));
  const image = typeof part.image_url === "string" ? { url: part.image_url } : part.image_url;
  const isSound =
    typeof part.type === "string" &&
    typeof (part.text ?? "") === "string" &&
    (image === undefined || typeof membersOf(image).url === "string");
  return isSound ? withoutNulls({ ...part, image_url: image }) : { type: "text", text: asText(item) };
}

/** The calls that can be read. The old list is kept as well if any cannot, or holds more than a call does. */
function takeToolCalls(fields: Fields, position: number): RawObject[] | undefined {
  const items = fields.peek("tool_calls", (value) => [decoded(value)].flat());
  const read = (items ?? []).map((item, index) => toToolCall(decoded(item), `call_${position}_${index}`));
  fields.skip("tool_calls", () => read.every(({ isWhole }) => isWhole));
  const calls = read.flatMap(({ call }) => (call ? [call] : []));
  return calls.length > 0 ? calls : undefined;
}

function toToolCall(item: unknown, fallbackId: string): { call?: RawObject; isWhole: boolean } {
  const { function: nested, ...outer } = withoutNulls(membersOf(item));
  const fields = new Fields({ ...outer, ...(isRawObject(nested) ? withoutNulls(nested) : { function: nested }) });
  const name = fields.take("name", text);
  if (name === undefined) return { isWhole: false };
  fields.skip("type", (type) => type === "function");
  const call = {
    id: fields.take("id", text) || fallbackId,
    type: fields.take("type", text),
    name,
    namespace: fields.take("namespace", text),
    arguments: fields.take("arguments", asText) ?? fields.take("args", asText) ?? "",
  };
  return { call: withoutNulls(call), isWhole: fields.rest() === undefined };
}
