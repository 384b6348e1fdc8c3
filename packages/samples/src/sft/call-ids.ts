import type { SftMessage } from "./types.ts";

/** The messages with their tool calls numbered in order. A provider's ids are random, so they must not tell two apart. */
export function withNumberedCalls(messages: readonly SftMessage[]): SftMessage[] {
  const numbers = new Map<string, string>();
  let count = 0;
  return messages.map((message) => {
    const { tool_calls, tool_call_id } = message;
    if (tool_call_id !== undefined) return { ...message, tool_call_id: numbers.get(tool_call_id) };
    if (!tool_calls) return message;
    const numbered = tool_calls.map((call) => {
      const id = String(count++);
      numbers.set(call.id, id);
      return { ...call, id };
    });
    return { ...message, tool_calls: numbered };
  });
}
