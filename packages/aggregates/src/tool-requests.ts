import type { Message, ToolCall, Trace } from "@episodekit/schema";

interface ToolRequest {
  /** The index of the turn that made it. */
  readonly node: number;
  readonly call: ToolCall;
  reply: Message | null;
}

/** The tool calls that a model sampled, each with its reply. Few-shot examples and turns sent again have none. */
export function toolRequests({ nodes }: Trace): ToolRequest[] {
  const requests: ToolRequest[] = [];
  // Some providers number each turn's calls from 0, so a reply belongs to the latest turn that used its id.
  const unanswered = new Map<string, ToolRequest[]>();
  for (const [node, { message, sampled }] of nodes.entries()) {
    if (message.role === "tool") {
      const request = unanswered.get(message.tool_call_id ?? "")?.shift();
      if (request) request.reply = message;
    }
    const calls = (sampled && message.tool_calls) || [];
    for (const { id } of calls) unanswered.set(id, []);
    for (const call of calls) {
      const request = { node, call, reply: null };
      requests.push(request);
      unanswered.get(call.id)?.push(request);
    }
  }
  return requests;
}
