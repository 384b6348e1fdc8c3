// The reader's parts, from which `@episodekit/dataset` builds its threaded and indexed scan.
// Users have no need of them.
export { asBuffer, type Chunks } from "./bytes/chunks.ts";
export { readSpan } from "./bytes/spans.ts";
export type { UpdateRecord } from "./episodes/annotation-arrays.ts";
export { type Assembled, assemble } from "./episodes/assemble.ts";
export { type FileEpisodes, type Found, needsWholeFile } from "./episodes/file-episodes.ts";
export { type Location, parseLocation } from "./episodes/location.ts";
export { Parser } from "./episodes/parser.ts";
export { Reading } from "./episodes/reading.ts";
export { idsOf, type Update } from "./episodes/updates.ts";
export { episodeFetcher } from "./read-at.ts";
export { METRICS_FILES } from "./read-metrics.ts";
export { openFiles } from "./read-run.ts";
export { type RawRecord, readRecords } from "./records.ts";
export { type RunConfig, readConfig } from "./runs/config.ts";
export type { RunFile } from "./runs/layout.ts";
