// A newer writer may add roles, so `Message` is not a union that a test of `role` would narrow. These guards do.
import type { Message, ToolCall } from "./model/message.ts";

/** Whether a message's content is plain text: not a list of parts, and not absent. */
export function hasText(message: Message): message is Message & { readonly content: string } {
  return typeof message.content === "string";
}

/** Whether a message is the assistant's, and calls at least one tool. */
export function hasToolCalls(
  message: Message,
): message is Message & { readonly role: "assistant"; readonly tool_calls: readonly [ToolCall, ...ToolCall[]] } {
  return message.role === "assistant" && (message.tool_calls?.length ?? 0) > 0;
}

/** Whether a message is a tool's reply, and names the call that it answers. */
export function isToolMessage(
  message: Message,
): message is Message & { readonly role: "tool"; readonly tool_call_id: string } {
  return message.role === "tool" && typeof message.tool_call_id === "string";
}
