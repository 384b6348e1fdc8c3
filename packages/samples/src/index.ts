export { buildSamples, SampleBuilder, type SampleBuilderJson } from "./build-samples.ts";
export type { Cell, Columns, ColumnType } from "./columns.ts";
export type { SampleOptions, SerializedSample } from "./project-episode.ts";
export { type Sample, type SampleBranch, type SampleInfo, type TraceSampleOptions, traceToSample } from "./sample.ts";
export { MAX_REQUEST_BYTES } from "./size-limit.ts";
export type { Episodes, Rows, StreamOptions } from "./stream.ts";
export {
  buildTrainingRows,
  type TrainingOptions,
  type TrainingRow,
  TrainingRowBuilder,
  type TrainingStep,
  trainingColumns,
} from "./training-rows.ts";
