import { type Fields, fields, items, text } from "../../loose.ts";
import { distinctTools, liftEffort, toLogprobs, toSampling, toTool } from "../common.ts";
import type { Dialect, ModelRequest, Outcome } from "../dialect.ts";
import { providerError, reportedError } from "../provider-error.ts";
import { toUsage } from "../usage.ts";
import { toAssistantMessage, toMessages } from "./messages.ts";
import { StoredResponses } from "./stored-responses.ts";
import { ResponsesStream } from "./stream.ts";

const OTHER_SETTINGS = [
  "max_tool_calls",
  "parallel_tool_calls",
  "reasoning",
  "service_tier",
  "text",
  "tool_choice",
  "top_logprobs",
  "truncation",
];

/** OpenAI's Responses API. It has state, as the server has: a request may refer to earlier responses by id. */
export function responsesDialect(): Dialect {
  const stored = new StoredResponses();
  return {
    endpoint: "/responses",
    readRequest: (body) => readRequest(body, stored),
    readResponse,
    startStream: () => new ResponsesStream(),
    // The next request does not inherit this one's instructions.
    remember: (request, response, branch) => stored.add(response, branch.slice(instructions(request).length)),
  };
}

function readRequest(body: Fields, stored: StoredResponses): ModelRequest {
  const hidden = ["conversation", "prompt"].find((name) => body[name] != null);
  if (hidden) throw new Error(`A request with \`${hidden}\` cannot be recorded: only the server has its messages.`);
  if (body.background && !body.stream) throw new Error("A `background` request is recorded only if it is streamed.");

  const given = typeof body.input === "string" ? [{ role: "user", content: body.input }] : items(body.input);
  const input = given.map((item) => stored.resolve(item));
  const loaded = input.filter(({ type }) => type === "additional_tools" || type === "tool_search_output");
  const update = input.findLast(({ type, reasoning }) => type === "configuration_update" && reasoning != null);
  const reasoning = { ...fields(body.reasoning), ...fields(update?.reasoning) };
  return {
    messages: [
      ...instructions(body),
      ...stored.history(text(body.previous_response_id)),
      ...toMessages(input, stored.isOutput),
    ],
    tools: distinctTools([...loaded, body].flatMap(({ tools }) => items(tools).flatMap(readTools))),
    sampling: toSampling(
      { ...liftEffort({ ...body, reasoning }, "reasoning"), max_tokens: body.max_output_tokens },
      OTHER_SETTINGS,
    ),
  };
}

function instructions(body: Fields) {
  const content = text(body.instructions);
  return content ? [{ role: "system", content }] : [];
}

function readTools(tool: Fields) {
  if (tool.type !== "namespace") return toTool(tool);
  return items(tool.tools).map((member) => toTool({ ...member, namespace: tool.name }));
}

function readResponse(response: Fields): Outcome {
  const { status, error } = response;
  const usage = toUsage(response.usage);
  if (error || status === "failed" || status === "cancelled") return { ...reportedError(error ?? { status }), usage };
  if (!Array.isArray(response.output)) return providerError("The response holds no output.");

  const output = items(response.output);
  const reply = toAssistantMessage(output);
  const logprobs = toLogprobs(output.flatMap(({ content }) => items(content).flatMap((part) => items(part.logprobs))));
  return { reply, finishReason: finishReason(response, reply.tool_calls != null), logprobs, usage };
}

function finishReason({ status, incomplete_details }: Fields, callsTools: boolean): string | undefined {
  if (status == null || status === "completed") return callsTools ? "tool_calls" : "stop";
  if (status !== "incomplete") return undefined;
  const reason = text(fields(incomplete_details).reason);
  return reason === undefined || reason === "max_output_tokens" ? "length" : reason;
}
