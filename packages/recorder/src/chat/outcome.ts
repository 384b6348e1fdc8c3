import type { Message, RecordedError, Usage } from "@episodekit/schema";
import { type Fields, fields, finite, integer, isFields, items, text } from "./loose.ts";
import { toAssistantMessage } from "./messages.ts";

/** How a model call ended. */
export type Outcome =
  | { readonly reply: Message; readonly finishReason?: string; readonly usage?: Usage; readonly error?: undefined }
  | { readonly error: RecordedError; readonly usage?: Usage };

export const OVERLONG_PROMPT = "OverlongPromptError";

const FINISH_REASONS: unknown[] = ["stop", "length", "tool_calls"];
const OVERLONG =
  /context[ _](length|window)|(maximum|exceeded) model|exceeds? the configured limit|prompt[ _](is )?too[ _]long/i;
const MAX_ERROR_LENGTH = 2000;

export function providerError(message: string, status?: number): Outcome {
  // A rate limit's message may quote a token limit too, and waiting cures that one.
  const overlong = status !== 429 && OVERLONG.test(message);
  const type = overlong ? OVERLONG_PROMPT : "ProviderError";
  return { error: { type, message: message.slice(0, MAX_ERROR_LENGTH), status_code: status } };
}

/** Reads a whole chat completion. Some gateways report a failure in the body of a 200. */
export function toOutcome(completion: Fields): Outcome {
  if (completion.error) {
    return providerError(JSON.stringify(completion.error), integer(fields(completion.error).code));
  }
  const [choice] = items(completion.choices);
  if (!isFields(choice?.message)) return providerError("The response holds no chat completion.");
  return {
    reply: toAssistantMessage(choice.message),
    finishReason: FINISH_REASONS.includes(choice.finish_reason) ? text(choice.finish_reason) : undefined,
    usage: toUsage(completion.usage),
  };
}

/** A provider counts cache reads inside `prompt_tokens`, and verifiers counts them apart. */
export function toUsage(reported: unknown): Usage | undefined {
  const usage = fields(reported);
  const prompt = integer(usage.prompt_tokens);
  const completion = integer(usage.completion_tokens);
  if (prompt === undefined && completion === undefined) return undefined;
  const cached = integer(fields(usage.prompt_tokens_details).cached_tokens);
  return {
    prompt_tokens: Math.max(0, (prompt ?? 0) - (cached ?? 0)),
    completion_tokens: completion ?? 0,
    cached_input_tokens: cached,
    reasoning_tokens: integer(fields(usage.completion_tokens_details).reasoning_tokens),
    cost: finite(usage.cost),
  };
}
