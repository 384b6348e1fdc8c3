import { parentPort } from "node:worker_threads";
import { errorMessage } from "@episodekit/utils";
import { type Encoded, encodeParquet, type Job } from "./parquet-encode.ts";

export type Answer = Encoded | { readonly error: string };

parentPort?.on("message", (job: Job) => {
  encodeParquet(job).then(
    (encoded) => parentPort?.postMessage(encoded, [encoded.bytes.buffer]),
    (error) => parentPort?.postMessage({ error: errorMessage(error) }),
  );
});
parentPort?.postMessage("ready");
