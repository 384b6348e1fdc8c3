import type { RawObject } from "../../exact/raw.ts";
import { usage as currentUsage } from "../../model/call.ts";
import type { Fields } from "../fields.ts";
import { fitting, integer, number, object, quantity } from "../values.ts";

/** Counts were often written as floats. */
const count = (value: unknown) => integer(Math.round(quantity(value) ?? Number.NaN));

/**
 * Calls that add up to a row's `token_usage`, which is one total for all its turns. The call of `node` gets the
 * output and the input that the conversation added; the context that was sent again goes to a call with no node.
 * For a conversation that only grows, that gives each token count that the real calls would have given.
 */
export function takeUsageCalls(columns: Fields, node: number, branchInput: number | undefined): RawObject[] {
  const classic = columns.peek("token_usage", object) ?? {};
  const current = columns.take("token_usage", fitting(currentUsage));
  if (!current && (count(classic.input_tokens) ?? count(classic.output_tokens)) === undefined) return [];
  const usage: RawObject = current ?? {
    prompt_tokens: count(classic.input_tokens) ?? 0,
    completion_tokens: count(classic.output_tokens) ?? 0,
    cost: columns.peek("cost_usd", number),
  };

  const [prompt, cached] = [count(usage.prompt_tokens) ?? 0, count(usage.cached_input_tokens)];
  const input = prompt + (cached ?? 0);
  // A writer that could not work out the final input wrote 0, or less.
  const finalInput = [count(classic.final_input_tokens), branchInput].find((tokens = 0) => tokens > 0);
  const resent = input - (finalInput ?? input);
  if (resent <= 0) return [{ node, usage }];

  const resentCached = Math.min(resent, cached ?? 0);
  const resentPrompt = resent - resentCached;
  return [
    { usage: { prompt_tokens: resentPrompt, completion_tokens: 0, cached_input_tokens: cached && resentCached } },
    {
      node,
      usage: { ...usage, prompt_tokens: prompt - resentPrompt, cached_input_tokens: cached && cached - resentCached },
    },
  ];
}
