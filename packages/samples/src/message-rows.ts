import { messageText } from "@episodekit/aggregates";
import type { Episode } from "@episodekit/schema";
import type { Columns } from "./columns.ts";
import { asDate } from "./numbers.ts";
import { keyedTraces, type TraceKeys, traceKeyColumns } from "./trace-keys.ts";
import type { TraceRowOptions } from "./trace-rows.ts";

/** One message of a trace. A message that several branches share has one row. */
export interface MessageRow extends TraceKeys {
  /** Its place in the trace's `nodes`. */
  readonly node: number;
  /** The `node` of the message before it. */
  readonly parent: number | null;
  readonly role: string;
  /** Whether a model call produced it. */
  readonly sampled: boolean;
  /** Its text, without images or other parts. */
  readonly content: string | null;
  readonly reasoning: string | null;
  /** A JSON list of `id`, `name` and `arguments`. */
  readonly tool_calls: string | null;
  readonly tool_call_id: string | null;
  readonly time: Date | null;
}

/** The columns of `messageRows`. */
export const messageColumns: Columns<MessageRow> = {
  ...traceKeyColumns,
  node: "int64",
  parent: "int64",
  role: "string",
  sampled: "boolean",
  content: "text",
  reasoning: "text",
  tool_calls: "text",
  tool_call_id: "text",
  time: "timestamp",
};

/** A row for each message of an episode's traces. */
export function messageRows(episode: Episode, options: TraceRowOptions = {}): MessageRow[] {
  return keyedTraces(episode, options).flatMap(([keys, trace]) =>
    trace.nodes.map(({ parent = null, message, sampled, timestamp }, node) => ({
      ...keys,
      node,
      parent,
      role: message.role,
      sampled,
      content: message.content == null ? null : messageText(message),
      reasoning: message.reasoning_content ?? null,
      tool_calls: message.tool_calls?.length ? JSON.stringify(message.tool_calls, ["id", "name", "arguments"]) : null,
      tool_call_id: message.tool_call_id ?? null,
      time: asDate(timestamp),
    })),
  );
}
