export { type EncodedRows, encodeRows } from "./encode.ts";
export { parquetColumns, readParquet, readParquetRecords } from "./read.ts";
export { writeEncodedRows, writeParquet } from "./write.ts";
