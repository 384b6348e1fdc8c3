import type { Usage } from "@episodekit/schema";
import { fields, finite, integer } from "../loose.ts";

/**
 * The `usage` of a reply from any of the three APIs, whose names for it do not clash. verifiers counts cache reads
 * apart from `prompt_tokens`, and cache writes inside. OpenAI counts both inside, and Anthropic both apart.
 */
export function toUsage(reported: unknown): Usage | undefined {
  const usage = fields(reported);
  const input = integer(usage.prompt_tokens ?? usage.input_tokens);
  const output = integer(usage.completion_tokens ?? usage.output_tokens);
  if (input === undefined && output === undefined) return undefined;

  const readsInside = integer(fields(usage.prompt_tokens_details ?? usage.input_tokens_details).cached_tokens);
  // A gateway to Anthropic may add these two to a count that already includes them.
  const apart = usage.prompt_tokens == null && readsInside === undefined ? usage : {};
  const details = fields(usage.completion_tokens_details ?? usage.output_tokens_details);
  return {
    prompt_tokens: Math.max(0, (input ?? 0) - (readsInside ?? 0)) + (integer(apart.cache_creation_input_tokens) ?? 0),
    completion_tokens: output ?? 0,
    cached_input_tokens: readsInside ?? integer(apart.cache_read_input_tokens),
    reasoning_tokens: integer(details.reasoning_tokens ?? details.thinking_tokens),
    cost: finite(usage.cost),
  };
}
