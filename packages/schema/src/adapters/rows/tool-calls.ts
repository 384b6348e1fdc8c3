import { mapList } from "@episodekit/utils";
import { isRawObject, itemsOf, membersOf, merge, type RawObject, withoutNulls } from "../../exact/raw.ts";
import { Fields } from "../fields.ts";
import { decoded, text } from "../values.ts";
import { asText } from "./parts.ts";

/**
 * A message's tool calls: those of its `tool_calls`, then those that were `inContent`. The old list is kept as well if
 * any item cannot be read, or holds more than a call does.
 */
export function takeToolCalls(fields: Fields, position: number, inContent: readonly RawObject[]) {
  const items = fields.peek("tool_calls", (value) => asList(decoded(value))) ?? [];
  if (items.length + inContent.length === 0) {
    fields.skip("tool_calls", () => true);
    return { calls: undefined, unread: [] };
  }
  const listed = new Set(mapList(items, (item) => membersOf(decoded(item)).id));
  const all = [...items, ...inContent.filter(({ id }) => id === undefined || !listed.has(id))];
  const read = mapList(all, (item, index) => toToolCall(decoded(item), `call_${position}_${index}`));
  fields.skip("tool_calls", () => read.every(({ isWhole }) => isWhole));
  const calls = mapList(read, ({ call }) => call).filter((call) => call !== undefined);
  const unread = all.filter((item, index) => item && !read[index]?.call);
  return { calls: calls.length > 0 ? calls : undefined, unread };
}

const asList = (value: unknown) => (Array.isArray(value) ? itemsOf(value) : [value]);

function toToolCall(item: unknown, fallbackId: string): { call?: RawObject; isWhole: boolean } {
  const { function: nested, ...outer } = withoutNulls(membersOf(item));
  const fields = new Fields(merge(outer, isRawObject(nested) ? withoutNulls(nested) : { function: nested }));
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
  return { call, isWhole: fields.rest() === undefined };
}
