export { readParquet } from "./read.ts";
export { writeParquet } from "./write.ts";
