// What a source needs to read an archive within the limits that hold for every other file.
export { unzstd } from "../bytes/zstd.ts";
export { MAX_EXPANSION, MAX_RECORD_BYTES, MIN_DECOMPRESSED_LIMIT } from "../limits.ts";
export { parseLogJson } from "../values.ts";
