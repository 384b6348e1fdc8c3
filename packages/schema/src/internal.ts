// What episodekit's own packages share. It follows the same compatibility rule as the root, but users have no need of it.

export { type NumberedRow, numberedRow, tasksOfRows } from "./adapters/rows/numbering.ts";
export { snapshot } from "./exact/snapshot.ts";
export { asFloat, exactMember, type SpelledNumber, writtenKeys } from "./exact/spelling.ts";
export type { Utf8Bytes } from "./lazy/cursor.ts";
export { scanEpisode } from "./lazy/scan-episode.ts";
export { targetSchema } from "./migrate/refusals.ts";
export { isConfinedByNetwork } from "./model/task.ts";
export { unknownFields } from "./unknown-fields.ts";
