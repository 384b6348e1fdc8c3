import { parentPort } from "node:worker_threads";
import { type Encoded, encodeParquet, type Job } from "./parquet-encode.ts";
import { reasonOf } from "./prepare.ts";

export type Answer = Encoded | { readonly error: string };

parentPort?.on("message", (job: Job) => {
  encodeParquet(job).then(
    (encoded) => parentPort?.postMessage(encoded, [encoded.bytes.buffer]),
    (error) => parentPort?.postMessage({ error: reasonOf(error) }),
  );
});
parentPort?.postMessage("ready");
