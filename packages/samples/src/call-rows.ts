import { duration, modelName } from "@episodekit/aggregates";
import type { Episode } from "@episodekit/schema";
import type { Columns } from "./columns.ts";
import { asDate } from "./numbers.ts";
import { keyedTraces, type TraceKeys, traceKeyColumns } from "./trace-keys.ts";
import type { TraceRowOptions } from "./trace-rows.ts";

/** One request to a model, whether or not it succeeded. */
export interface CallRow extends TraceKeys {
  /** Its place in the trace's `calls`. */
  readonly call_index: number;
  /** The index of the reply that it produced. */
  readonly node: number | null;
  readonly model: string | null;
  readonly finish_reason: string | null;
  readonly prompt_tokens: number | null;
  readonly completion_tokens: number | null;
  readonly cached_input_tokens: number | null;
  readonly reasoning_tokens: number | null;
  readonly cost: number | null;
  readonly started_at: Date | null;
  /** Null if the call was not timed. */
  readonly seconds: number | null;
  readonly error_type: string | null;
  readonly error_message: string | null;
  readonly status_code: number | null;
}

/** The columns of `callRows`. */
export const callColumns: Columns<CallRow> = {
  ...traceKeyColumns,
  call_index: "int64",
  node: "int64",
  model: "string",
  finish_reason: "string",
  prompt_tokens: "int64",
  completion_tokens: "int64",
  cached_input_tokens: "int64",
  reasoning_tokens: "int64",
  cost: "float64",
  started_at: "timestamp",
  seconds: "float64",
  error_type: "string",
  error_message: "text",
  status_code: "int64",
};

/** A row for each model call of an episode's traces. */
export function callRows(episode: Episode, options: TraceRowOptions = {}): CallRow[] {
  return keyedTraces(episode, options).flatMap(([keys, trace]) =>
    trace.calls.map(({ node, model, finish_reason, native_finish_reason, usage, time, error }, call_index) => ({
      ...keys,
      call_index,
      node: node ?? null,
      model: model ?? modelName(trace) ?? options.model ?? null,
      finish_reason: native_finish_reason ?? finish_reason ?? null,
      prompt_tokens: usage?.prompt_tokens ?? null,
      completion_tokens: usage?.completion_tokens ?? null,
      cached_input_tokens: usage?.cached_input_tokens ?? null,
      reasoning_tokens: usage?.reasoning_tokens ?? null,
      cost: usage?.cost ?? null,
      started_at: asDate(time.start),
      seconds: time.end > 0 ? duration(time) : null,
      error_type: error?.type ?? null,
      error_message: error?.message ?? null,
      status_code: error?.status_code ?? null,
    })),
  );
}
