import type { Message, Tool } from "@episodekit/schema";
import { isRecord } from "@episodekit/utils";
import { type Fields, items, parseJson, some } from "./loose.ts";

/** Items of the Responses API whose substance is in the message's own fields. Clients restate the rest freely. */
const MIRRORED_ITEMS: unknown[] = ["message", "reasoning", "function_call", "custom_tool_call"];

/**
 * Equal for two messages that are the same to a model, as verifiers' `message_hash` has it. A tool message's `name`
 * does not count. `context` is the message's parent or, for a root, the tools on offer.
 */
export function messageKey(context: number | readonly Tool[], message: Message): string {
  const calls = message.tool_calls?.map((call) => {
    const parsed = call.type === "custom" ? undefined : parseJson(call.arguments);
    return [call.id, call.type, call.name, call.namespace, parsed === undefined ? call.arguments : [parsed]];
  });
  const { role, content, reasoning_content, provider_state, tool_call_id } = message;
  const state = provider_state?.flatMap(significantState) ?? [];
  return JSON.stringify([context, role, content ?? "", reasoning_content, state, calls, tool_call_id], sortKeys);
}

function significantState(item: Fields): unknown[] {
  const type = item.type ?? (item.role === "assistant" ? "message" : undefined);
  if (!MIRRORED_ITEMS.includes(type)) return [item];
  const parts = type === "message" ? items(item.content) : [];
  const refusals = some(parts.filter((part) => part.type !== "output_text" && part.type !== "input_text"));
  const state = [item.encrypted_content, item.signature, item.data, item.phase, refusals];
  return state.some((value) => value != null) ? [[type, ...state]] : [];
}

function sortKeys(_: string, value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}
