import type { Episode, Message, RecordedError } from "@episodekit/schema";
import { unreadParts } from "../classic.ts";
import { messageText } from "../reply.ts";

/** Finds `text` as it is written, in any case. */
export function textPattern(text: string): RegExp {
  return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "iu");
}

/** Whether anything that a person would read in the episode matches. */
export function containsText({ id, task, errors, traces }: Episode, pattern: RegExp): boolean {
  const inText = (text: string | null | undefined) => text != null && pattern.test(text);
  const inError = (error: RecordedError | null | undefined) => inText(error?.type) || inText(error?.message);
  const inMessage = (message: Message) =>
    inText(messageText(message)) ||
    inText(message.reasoning_content) ||
    (message.tool_calls ?? []).some((call) => inText(call.name) || inText(call.arguments));

  const { prompt } = task.data;
  return (
    inText(id) ||
    (typeof prompt === "string" ? inText(prompt) : (prompt ?? []).some(inMessage)) ||
    errors.some(inError) ||
    traces.some(
      (trace) =>
        inText(trace.root_reply) ||
        trace.nodes.some((node, index) => inMessage(node.message) || unreadParts(trace, index).some(inText)) ||
        trace.errors.some(inError) ||
        trace.calls.some((call) => inError(call.error)),
    )
  );
}
