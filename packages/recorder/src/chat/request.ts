import type { Call, Message, Tool } from "@episodekit/schema";
import { type Fields, fields, finite, integer, items, text } from "./loose.ts";
import { toMessages } from "./messages.ts";

export interface ChatRequest {
  readonly model: string | undefined;
  readonly messages: readonly Message[];
  readonly tools: readonly Tool[];
  readonly sampling: Call["sampling"];
  /** How many replies were asked for. */
  readonly choices: number;
}

/** Named one by one, because the rest of a body can hold anything: user ids, metadata, a proxy's credentials. */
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
  "stop",
  "tool_choice",
  "top_k",
  "top_logprobs",
  "verbosity",
];

export function toChatRequest(body: Fields): ChatRequest {
  return {
    model: text(body.model),
    messages: toMessages(body.messages),
    tools: items(body.tools).flatMap(toTool),
    sampling: {
      temperature: finite(body.temperature),
      top_p: finite(body.top_p),
      reasoning_effort: text(body.reasoning_effort),
      max_tokens: integer(body.max_tokens) ?? integer(body.max_completion_tokens),
      ...Object.fromEntries(OTHER_SETTINGS.map((name) => [name, body[name] ?? undefined])),
    },
    choices: integer(body.n) ?? 1,
  };
}

function toTool(tool: Fields): Tool[] {
  const { name, description, parameters, strict } = fields(tool.function);
  if (typeof name !== "string") return [];
  return [
    {
      name,
      description: text(description) ?? "",
      parameters: fields(parameters),
      strict: typeof strict === "boolean" ? strict : undefined,
    },
  ];
}
