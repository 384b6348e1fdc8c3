import type { Episode, RecordedError, Span, Trace } from "@episodekit/schema";
import { type RulesOptions, ruleSet } from "./rules.ts";

/** Whether a limit cut the trace short, or the last call that succeeded ran out of tokens. */
export function isTruncated(trace: Trace, options?: RulesOptions): boolean {
  if (ruleSet(options).truncatingStops.includes(trace.stop_condition ?? "")) return true;
  return trace.calls.findLast((call) => !call.error)?.finish_reason === "length";
}

/** The most recent error, or null. An episode's own errors do not include those of its traces. */
export function lastError(subject: Trace | Episode): RecordedError | null {
  return subject.errors.at(-1) ?? null;
}

/** A span's length in seconds: 0 if it was never closed. */
export function duration({ start, end }: Span): number {
  return end === 0 ? 0 : Math.max(0, end - start);
}

/** The model that an agent was configured with, else the first that it called, else null. */
export function modelName(trace: Trace): string | null {
  const { model } = trace.agent.config;
  if (typeof model === "string" && model !== "") return model;
  return trace.calls.find((call) => call.model)?.model ?? null;
}
