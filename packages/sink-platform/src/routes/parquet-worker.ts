import { encodeParquet, type Job } from "./parquet-encode.ts";

/** A call with no job shows that the worker can start. */
export default (job: Job | undefined) => job && encodeParquet(job);
