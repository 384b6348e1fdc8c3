import { type Fields, items, text } from "../../loose.ts";
import { liftEffort, toSampling, toTool } from "../common.ts";
import type { Dialect } from "../dialect.ts";
import { providerError, reportedError } from "../provider-error.ts";
import { toUsage } from "../usage.ts";
import { toAssistantMessage, toMessages } from "./messages.ts";
import { AnthropicStream } from "./stream.ts";

const OTHER_SETTINGS = ["output_config", "service_tier", "stop_sequences", "thinking", "tool_choice", "top_k"];

const FINISH_REASONS = new Map([
  ["end_turn", "stop"],
  ["stop_sequence", "stop"],
  ["max_tokens", "length"],
  ["model_context_window_exceeded", "length"],
  ["tool_use", "tool_calls"],
]);

/** Anthropic's Messages API. */
export const anthropicDialect: Dialect = {
  endpoint: "/v1/messages",

  readRequest: (body) => ({
    messages: toMessages(body),
    tools: items(body.tools).map(readTool),
    sampling: toSampling(liftEffort(body, "output_config"), OTHER_SETTINGS),
  }),

  readResponse(message) {
    if (message.error) return reportedError(message.error);
    if (!Array.isArray(message.content)) return providerError("The response holds no message.");
    const reason = text(message.stop_reason);
    return {
      reply: toAssistantMessage(message.content),
      finishReason: reason && (FINISH_REASONS.get(reason) ?? reason),
      usage: toUsage(message.usage),
    };
  },

  startStream: () => new AnthropicStream(),
};

/** What Anthropic calls a custom tool is a function. */
function readTool({ input_schema, type, ...tool }: Fields) {
  return toTool({ ...tool, type: type === "custom" ? "function" : type, parameters: input_schema });
}
