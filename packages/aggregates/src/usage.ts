import type { Episode, Trace, Usage } from "@episodekit/schema";
import { mapList } from "@episodekit/utils";
import { Sum } from "./sum.ts";

/** A record may carry unknown fields, so one field alone does not tell the two apart. */
export function isEpisode(subject: Trace | Episode): subject is Episode {
  return Array.isArray((subject as Episode).traces) && !Array.isArray((subject as Trace).nodes);
}

/** The size of a call's prompt. verifiers leaves cache reads out of `prompt_tokens`. */
export function promptSize(usage: Usage): number {
  return usage.prompt_tokens + (usage.cached_input_tokens ?? 0);
}

/** Every token of a usage: its prompt, cache reads included, and its reply. */
export function billedTokens(usage: Usage): number {
  return promptSize(usage) + usage.completion_tokens;
}

type Optional = number | null | undefined;

/** A running sum of usages. An optional field is present if any of them reported it. */
export class UsageSum {
  found = false;
  prompt = 0;
  completion = 0;
  cached: number | undefined;
  reasoning: number | undefined;
  cost: Sum | undefined;

  add(usage: Usage | null | undefined): void {
    if (!usage) return;
    const { prompt_tokens, completion_tokens, cached_input_tokens, reasoning_tokens, cost } = usage;
    this.addCounts(prompt_tokens, completion_tokens, cached_input_tokens, reasoning_tokens, cost);
  }

  addCounts(prompt: number, completion: number, cached: Optional, reasoning: Optional, cost: Optional): void {
    this.found = true;
    this.prompt += prompt;
    this.completion += completion;
    if (cached != null) this.cached = (this.cached ?? 0) + cached;
    if (reasoning != null) this.reasoning = (this.reasoning ?? 0) + reasoning;
    if (cost != null) {
      this.cost ??= new Sum();
      this.cost.add(cost);
    }
  }

  total(): Usage | null {
    if (!this.found) return null;
    const total: { -readonly [Name in keyof Usage]: Usage[Name] } = {
      prompt_tokens: this.prompt,
      completion_tokens: this.completion,
    };
    if (this.cached !== undefined) total.cached_input_tokens = this.cached;
    if (this.reasoning !== undefined) total.reasoning_tokens = this.reasoning;
    if (this.cost) total.cost = this.cost.value;
    return total;
  }
}

/** Adds usages up, or gives null for none. An optional field is present if any of them reported it. */
export function sumUsage(usages: Iterable<Usage | null | undefined>): Usage | null {
  const sum = new UsageSum();
  for (const usage of usages) sum.add(usage);
  return sum.total();
}

/**
 * What the provider reported for every model call, failed and superseded ones too, or null if it reported nothing.
 * A judge's calls in `extra_usage` are not part of it.
 */
export function usage(subject: Trace | Episode): Usage | null {
  return sumUsage(isEpisode(subject) ? mapList(subject.traces, usage) : mapList(subject.calls, (call) => call.usage));
}
