// The reader's parts, from which `@episodekit/dataset` builds its threaded and indexed scan.
// Sharing them is what makes the two agree. Users have no need of them.
export { asBuffer, type Chunks } from "./bytes/chunks.ts";
export { readSpan } from "./bytes/spans.ts";
export { type Extent, TempFile } from "./bytes/temp-file.ts";
export type { UpdateRecord } from "./episodes/annotation-arrays.ts";
export { type Assembled, assemble } from "./episodes/assemble.ts";
export type { Found } from "./episodes/file-episodes.ts";
export { type ParsedRecord, Parser, type ParserOptions } from "./episodes/parser.ts";
export { Reading } from "./episodes/reading.ts";
export { RecordStore, type StoredRecord } from "./episodes/record-store.ts";
export { idsOf, type Update, Updates } from "./episodes/updates.ts";
export { METRICS_FILES } from "./read-metrics.ts";
export { openFiles } from "./read-run.ts";
export { type RawRecord, readRecords } from "./records.ts";
export { type RunConfig, readConfig } from "./runs/config.ts";
export type { RunFile } from "./runs/layout.ts";
