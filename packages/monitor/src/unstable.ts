// For another implementation of the spool, and for a worker that only delivers. Any release may change it.
export { Delivery, type DeliveryOptions } from "./delivery/delivery.ts";
export { backoffMs } from "./delivery/failure.ts";
export { createRedactor, findSecrets } from "./redact/index.ts";
export { secretsOfSinks } from "./redact/sink-secrets.ts";
export {
  type Committed,
  type EpisodeHeader,
  type EpisodeRecord,
  type Lines,
  type NewEnd,
  type NewEpisode,
  type NewMetrics,
  type NewRecord,
  NO_PROGRESS,
  type Part,
  type Position,
  type Progress,
  type Refusal,
  type Spool,
  type SpoolRecord,
} from "./spool/contract.ts";
export { Bell, sleep } from "./waiting.ts";
export { messageOf } from "./warning.ts";
