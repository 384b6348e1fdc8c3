import { messageText, toolRequests } from "@episodekit/aggregates";
import type { Episode, Trace } from "@episodekit/schema";
import type { Columns } from "./columns.ts";
import { keyedTraces, type TraceKeys, traceKeyColumns } from "./trace-keys.ts";
import type { TraceRowOptions } from "./trace-rows.ts";

/** One request of a model to run a tool, with the tool's reply. */
export interface ToolCallRow extends TraceKeys {
  /** The index of the turn that made the request. */
  readonly node: number;
  readonly tool_call_id: string;
  readonly namespace: string | null;
  readonly name: string;
  /** The model's raw text, which may not be JSON. */
  readonly arguments: string;
  /** The text of the reply, or null if none came. */
  readonly result: string | null;
}

/** The columns of `toolCallRows`. */
export const toolCallColumns: Columns<ToolCallRow> = {
  ...traceKeyColumns,
  node: "int64",
  tool_call_id: "text",
  namespace: "string",
  name: "string",
  arguments: "text",
  result: "text",
};

/** A row for each tool call that a model sampled. Those of few-shot examples, and of turns sent again, have none. */
export function toolCallRows(episode: Episode, options: TraceRowOptions = {}): ToolCallRow[] {
  return keyedTraces(episode, options).flatMap(([keys, trace]) => toolCallsOf(trace, keys));
}

export function toolCallsOf(trace: Trace, keys: TraceKeys): ToolCallRow[] {
  return toolRequests(trace).map(({ node, call: { id, namespace = null, name, arguments: text }, reply }) => ({
    ...keys,
    node,
    tool_call_id: id,
    namespace,
    name,
    arguments: text,
    result: reply && messageText(reply),
  }));
}
