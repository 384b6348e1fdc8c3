import { numTurns, tokenCounts } from "@episodekit/aggregates";
import type { Trace } from "@episodekit/schema";

/** Budgets for one agent, under verifiers' names. Each is checked before a call, so the last call may overshoot. */
export interface Limits {
  readonly max_turns?: number;
  readonly max_input_tokens?: number;
  readonly max_output_tokens?: number;
  readonly max_total_tokens?: number;
}

/** The first limit that a trace has reached. Its name is also the trace's stop condition. */
export function reachedLimit(trace: Trace, limits: Limits, unrecordedTurns: number): keyof Limits | undefined {
  const { input, output, total } = tokenCounts(trace);
  const used = [
    ["max_turns", numTurns(trace) + unrecordedTurns],
    ["max_input_tokens", input],
    ["max_output_tokens", output],
    ["max_total_tokens", total],
  ] as const;
  return used.find(([name, amount]) => amount >= (limits[name] ?? Number.POSITIVE_INFINITY))?.[0];
}

/** A 400, because no client retries that, with a body that OpenAI's and Anthropic's clients both read. */
export function limitResponse(limit: string): Response {
  const error = { type: "invalid_request_error", message: `The agent has reached its ${limit}.`, code: limit };
  return Response.json({ type: "error", error }, { status: 400 });
}
