import { type Fields, fields, items, text } from "../../loose.ts";
import { liftEffort, toSampling, toTool, unknownId } from "../common.ts";
import type { Dialect, ModelRequest, Outcome } from "../dialect.ts";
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

/** Work that the server lists in `usage.iterations` and leaves out of the totals. */
const UNCOUNTED_ITERATIONS: unknown[] = ["compaction", "advisor_message"];

/** What the server holds of a conversation. A request that continues it sends neither again. */
type Thread = Pick<ModelRequest, "messages" | "tools">;

/** Anthropic's Messages API. It has state, as the server has: a request may continue a thread by its last reply's id. */
export function anthropicDialect(): Dialect {
  const threads = new Map<unknown, Thread>();

  function threadOf(body: Fields): Thread {
    const { type, previous_message_id: id } = fields(body.thread);
    if (type !== "continue") return { messages: [], tools: items(body.tools).map(readTool) };
    return threads.get(id) ?? unknownId("thread.previous_message_id");
  }

  return {
    endpoint: "/v1/messages",
    readRequest(body) {
      const { messages, tools } = threadOf(body);
      const sampling = toSampling(liftEffort(body, "output_config"), OTHER_SETTINGS);
      return { messages: [...messages, ...toMessages(body)], tools, sampling };
    },
    readResponse,
    startStream: () => new AnthropicStream(),
    remember(request, response, branch) {
      if (request.thread) threads.set(response.id, { messages: branch, tools: threadOf(request).tools });
    },
  };
}

function readResponse(message: Fields): Outcome {
  if (message.error) return reportedError(message.error);
  if (!Array.isArray(message.content)) return providerError("The response holds no message.");
  const reason = text(message.stop_reason);
  const uncounted = items(fields(message.usage).iterations).filter(({ type }) => UNCOUNTED_ITERATIONS.includes(type));
  return {
    reply: toAssistantMessage(message.content),
    finishReason: reason && (FINISH_REASONS.get(reason) ?? reason),
    usage: toUsage(message.usage),
    extraUsage: uncounted.flatMap((iteration) => toUsage(iteration) ?? []),
  };
}

/** What Anthropic calls a custom tool is a function. */
function readTool({ input_schema, type, ...tool }: Fields) {
  return toTool({ ...tool, type: type === "custom" ? "function" : type, parameters: input_schema });
}
