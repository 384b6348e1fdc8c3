// The content parts of a classic row, which are in the format of whichever provider the environment called.
import { isRawObject, membersOf, type RawObject, withMembers, withoutNulls } from "../../exact/raw.ts";
import { stringifyExact } from "../../exact/stringify.ts";
import { text } from "../values.ts";

/** Text as it is, and any other value as JSON. */
export const asText = (value: unknown) => text(value) ?? stringifyExact(value);

/** A part in the current shape. One of an unknown type stays as it is, and what is no part at all becomes text. */
export function toPart(item: unknown): RawObject {
  const part = withoutNulls(membersOf(item));
  const { type, source } = part;
  if ((type === "input_text" || type === "output_text") && typeof part.text === "string")
    return { ...part, type: "text" };
  const sourceUrl = type === "image" ? urlOf(membersOf(source)) : undefined;
  if (sourceUrl) return withMembers(part, { type: "image_url", image_url: { url: sourceUrl }, source: undefined });

  const image = typeof part.image_url === "string" ? { url: part.image_url } : part.image_url;
  const isValid =
    typeof type === "string" &&
    typeof (part.text ?? "") === "string" &&
    (image === undefined || typeof membersOf(image).url === "string");
  return isValid ? withoutNulls({ ...part, image_url: image }) : { type: "text", text: asText(item) };
}

/** Anthropic gives an image by its address or by its bytes. */
function urlOf({ url, media_type, data }: RawObject): string | undefined {
  return text(url) ?? (text(media_type) && text(data) && `data:${media_type};base64,${data}`);
}

/** Whether a part from `toPart` is neither text nor an image. */
export const isUnknownPart = (part: RawObject) => part.text === undefined && part.image_url === undefined;

interface ReplyParts {
  readonly texts: string[];
  readonly thoughts: string[];
  readonly toolCalls: RawObject[];
  readonly unread: unknown[];
}

/** Sorts an assistant's parts by the field of a message that each belongs in. */
export function sortReplyParts(items: readonly unknown[]): ReplyParts {
  const sorted: ReplyParts = { texts: [], thoughts: [], toolCalls: [], unread: [] };
  for (const item of items) {
    const part = toPart(item);
    const thought = part.type === "thinking" || part.type === "reasoning" ? thoughtOf(part) : undefined;
    const said = text(part.text) ?? text(part.refusal);
    if (thought !== undefined) sorted.thoughts.push(thought);
    else if (said !== undefined) sorted.texts.push(said);
    else if (part.type === "tool_use" && text(part.name)) {
      sorted.toolCalls.push({ id: part.id, name: part.name, arguments: part.input });
    } else sorted.unread.push(item);
  }
  return sorted;
}

/** The text of a thinking block. Some providers nest a list of text parts in it. */
export function thoughtOf(block: unknown): string | undefined {
  const { thinking, reasoning, text: plain, summary } = membersOf(block);
  const thought = thinking ?? reasoning ?? plain ?? summary;
  return Array.isArray(thought)
    ? thought.map((item) => text(membersOf(item).text) ?? asText(item)).join("")
    : text(thought);
}

const isToolResult = (part: unknown): part is RawObject => isRawObject(part) && part.type === "tool_result";

/** Anthropic sends tools' replies as parts of a user's message. Each becomes a tool message, ahead of the rest. */
export function splitToolResults(message: RawObject): RawObject[] {
  const { role, content } = message;
  if (role === "assistant" || !Array.isArray(content) || !content.some(isToolResult)) return [message];
  const others = content.filter((part) => !isToolResult(part));
  const results = content.filter(isToolResult).map(({ type: _, tool_use_id, ...result }) => ({
    // With no other part left, the message's other fields would have nowhere to stay.
    ...(others.length === 0 && message),
    tool_call_id: tool_use_id ?? message.tool_call_id,
    content: "",
    ...result,
    role: "tool",
  }));
  return others.length === 0 ? results : [...results, { ...message, content: others }];
}
