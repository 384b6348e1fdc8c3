// What episodekit's own packages share. It may change in any release.

export { type NumberedRow, numberedRow, tasksOfRows } from "./adapters/rows/numbering.ts";
export type { Utf8Bytes } from "./lazy/cursor.ts";
export { annotationScanner } from "./lazy/scan-annotation.ts";
export { scanEpisode } from "./lazy/scan-episode.ts";
export { targetSchema } from "./migrate/refusals.ts";
export { unknownFields } from "./unknown-fields.ts";
