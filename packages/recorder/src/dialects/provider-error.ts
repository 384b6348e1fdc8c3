import { fields, integer, text } from "../loose.ts";
import type { Outcome } from "./dialect.ts";

export const OVERLONG_PROMPT = "OverlongPromptError";

const OVERLONG =
  /context[ _](length|window|limit)|(maximum|exceeded) model|exceeds? the configured limit|prompt[ _](is )?too[ _]long/i;
/** Only these blame the request. A rate limit or a crash may mention the context too, and a retry can cure those. */
const OVERLONG_STATUSES = [undefined, 400, 413, 422];
const MAX_ERROR_LENGTH = 2000;

/** The HTTP status that OpenAI and Anthropic would have sent for an error, had the response not already begun. */
const STATUSES = new Map([
  ["context_length_exceeded", 400],
  ["invalid_prompt", 400],
  ["invalid_request_error", 400],
  ["rate_limit_error", 429],
  ["rate_limit_exceeded", 429],
  ["api_error", 500],
  ["server_error", 500],
  ["overloaded_error", 529],
]);

export function providerError(message: string, status?: number): Outcome {
  const type = OVERLONG_STATUSES.includes(status) && OVERLONG.test(message) ? OVERLONG_PROMPT : "ProviderError";
  return { error: { type, message: message.slice(0, MAX_ERROR_LENGTH), status_code: status } };
}

/** A failure that is reported inside a stream, or in the body of a 200. */
export function reportedError(error: unknown): Outcome {
  const { code, type } = fields(error);
  // LiteLLM gives the status as text.
  const status =
    integer(/^\d{3}$/.test(`${code}`) ? Number(code) : code) ??
    STATUSES.get(text(code) ?? "") ??
    STATUSES.get(text(type) ?? "");
  return providerError(JSON.stringify(error), status);
}
