export { type EncodedRows, encodeRows } from "./encode.ts";
export { readParquet } from "./read.ts";
export { writeEncodedRows, writeParquet } from "./write.ts";
