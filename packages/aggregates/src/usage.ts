import type { Episode, Trace, Usage } from "@episodekit/schema";
import { Sum } from "./sum.ts";

/** A record may carry unknown fields, so one field alone does not tell the two apart. */
export function isEpisode(subject: Trace | Episode): subject is Episode {
  return Array.isArray((subject as Episode).traces) && !Array.isArray((subject as Trace).nodes);
}

/** The size of a call's prompt. verifiers leaves cache reads out of `prompt_tokens`. */
export function promptSize(usage: Usage): number {
  return usage.prompt_tokens + (usage.cached_input_tokens ?? 0);
}

/** Adds usages up, or gives null for none. An optional field is present if any of them reported it. */
export function sumUsage(usages: Iterable<Usage | null | undefined>): Usage | null {
  let found = false;
  let prompt = 0;
  let completion = 0;
  let cached: number | undefined;
  let reasoning: number | undefined;
  let cost: Sum | undefined;
  for (const usage of usages) {
    if (!usage) continue;
    found = true;
    prompt += usage.prompt_tokens;
    completion += usage.completion_tokens;
    if (usage.cached_input_tokens != null) cached = (cached ?? 0) + usage.cached_input_tokens;
    if (usage.reasoning_tokens != null) reasoning = (reasoning ?? 0) + usage.reasoning_tokens;
    if (usage.cost != null) {
      cost ??= new Sum();
      cost.add(usage.cost);
    }
  }
  if (!found) return null;
  return {
    prompt_tokens: prompt,
    completion_tokens: completion,
    ...(cached !== undefined && { cached_input_tokens: cached }),
    ...(reasoning !== undefined && { reasoning_tokens: reasoning }),
    ...(cost && { cost: cost.value }),
  };
}

/**
 * What the provider reported for every model call, failed and superseded ones too, or null if it reported nothing.
 * A judge's calls in `extra_usage` are not part of it.
 */
export function usage(subject: Trace | Episode): Usage | null {
  return sumUsage(isEpisode(subject) ? subject.traces.map(usage) : subject.calls.map((call) => call.usage));
}
