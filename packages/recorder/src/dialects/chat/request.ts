import { type Fields, fields, integer, items, text } from "../../loose.ts";
import { toSampling, toTool } from "../common.ts";
import type { ModelRequest } from "../dialect.ts";
import { toMessages } from "./messages.ts";

const OTHER_SETTINGS = [
  "chat_template_kwargs",
  "frequency_penalty",
  "logit_bias",
  "logprobs",
  "min_p",
  "min_tokens",
  "parallel_tool_calls",
  "presence_penalty",
  "reasoning",
  "repetition_penalty",
  "response_format",
  "seed",
  "service_tier",
  "stop",
  "tool_choice",
  "top_k",
  "top_logprobs",
  "verbosity",
];

export function readRequest(body: Fields): ModelRequest {
  if ((integer(body.n) ?? 1) !== 1) {
    throw new Error("A call holds one reply, so a request with `n` above 1 cannot be recorded.");
  }
  return {
    messages: toMessages(body.messages),
    tools: items(body.tools).map((tool) => {
      const type = text(tool.type) ?? "function";
      return toTool({ ...fields(tool[type] ?? tool), type });
    }),
    sampling: toSampling({ ...body, max_tokens: body.max_tokens ?? body.max_completion_tokens }, OTHER_SETTINGS),
  };
}
