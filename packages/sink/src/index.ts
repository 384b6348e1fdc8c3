export type { RunSummary } from "@episodekit/aggregates";
export type { Episode, Json } from "@episodekit/schema";
export {
  type Account,
  type Batch,
  type BatchIdentity,
  type Batching,
  defineSink,
  type End,
  type EpisodeBatch,
  type MetricsBatch,
  type OpenContext,
  type Receipt,
  type Run,
  type Sink,
  type Writer,
} from "./contract.ts";
export { describeThinning, type SeriesOptions, type SeriesState, toSeries } from "./metric-series.ts";
export { printable } from "./printable.ts";
export { type FailedResponse, type FailureKind, SinkError, type SinkErrorOptions } from "./sink-error.ts";
