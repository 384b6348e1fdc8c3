export { type AtifNote, type AtifOptions, type AtifTrajectory, atifTrajectories } from "./atif.ts";
export { buildSamples, SampleBuilder, type SampleBuilderJson } from "./build-samples.ts";
export { type CallRow, callColumns, callRows } from "./call-rows.ts";
export type { Cell, Columns, ColumnType } from "./columns.ts";
export { csvHeader, csvRecord } from "./csv.ts";
export { type MessageRow, messageColumns, messageRows } from "./message-rows.ts";
export type { SampleNote, SampleOptions, SerializedSample } from "./project-episode.ts";
export { type Sample, type SampleBranch, type SampleInfo, type TraceSampleOptions, traceToSample } from "./sample.ts";
export { withNumberedCalls } from "./sft/call-ids.ts";
export { type DpoRow, dpoRow } from "./sft/dpo-row.ts";
export { type SftOptions, sftRows } from "./sft/sft-rows.ts";
export type { SftDialect, SftMessage, SftNote, SftPart, SftRow, SftTool, SftToolCall } from "./sft/types.ts";
export { MAX_REQUEST_BYTES } from "./size-limit.ts";
export type { Episodes, Rows, StreamOptions } from "./stream.ts";
export { type ToolCallRow, toolCallColumns, toolCallRows } from "./tool-call-rows.ts";
export type { TraceKeys } from "./trace-keys.ts";
export { type TraceRow, type TraceRowOptions, traceColumns, traceRows } from "./trace-rows.ts";
export {
  buildTrainingRows,
  type TrainingOptions,
  type TrainingRow,
  TrainingRowBuilder,
  type TrainingStep,
  trainingColumns,
} from "./training-rows.ts";
