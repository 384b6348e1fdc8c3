// For another implementation of the spool, and for a worker that only delivers. Any release may change it.

export { createRedactor, findSecrets } from "@episodekit/redact";
export { Delivery, type DeliveryOptions } from "./delivery/delivery.ts";
export { withFormerIds } from "./disk/former-ids.ts";
export { secretsOfSinks } from "./sink-secrets.ts";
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
  type OpenBatch,
  type Position,
  type Progress,
  type RejectedEpisode,
  type Spool,
  type SpoolRecord,
} from "./spool/contract.ts";
export { type LoggedEpisodes, readLoggedEpisodes } from "./status.ts";
export { warnOnStderr } from "./stderr.ts";
export { sleep } from "./waiting.ts";
export { emitWarning } from "./warning.ts";
