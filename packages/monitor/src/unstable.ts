// For another implementation of the spool, and for a worker that only delivers. Any release may change it.

export { createRedactor } from "@episodekit/redact";
export { Delivery } from "./delivery/delivery.ts";
export { withFormerIds } from "./disk/former-ids.ts";
export { secretsOfSinks } from "./sink-secrets.ts";
export {
  type Committed,
  type EpisodeRecord,
  type Lines,
  type NewEnd,
  type NewEpisode,
  type NewMetrics,
  type NewRecord,
  NO_PROGRESS,
  type Position,
  type RejectedEpisode,
  type SinkProgress,
  type Spool,
  type SpoolRecord,
} from "./spool/contract.ts";
export { isSpool, readLoggedEpisodes } from "./status.ts";
export { warnOnStderr } from "./stderr.ts";
export { emitWarning } from "./warning.ts";
