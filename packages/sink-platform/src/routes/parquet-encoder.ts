import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { SinkError } from "@episodekit/sink";
import type { Encoded, Job } from "./parquet-encode.ts";
import type { Answer } from "./parquet-worker.ts";
import { reasonOf } from "./prepare.ts";

// A thread cannot load TypeScript, so this names the built file, from `src` and `dist` alike.
const WORKER = new URL("../../dist/routes/parquet-worker.js", import.meta.url);

/** Encodes Parquet in a thread, so that the caller's loop neither waits for it nor loads Arrow. One job at a time. */
export class ParquetEncoder {
  readonly #warn: (message: string) => void;
  #worker: Promise<Worker | undefined> | undefined;

  constructor(warn: (message: string) => void) {
    this.#warn = warn;
  }

  /** A failure is `rejected`, so the monitor narrows it down to the episodes that cause it. */
  async encode(job: Job, signal: AbortSignal): Promise<Encoded> {
    this.#worker ??= this.#start();
    const worker = await this.#worker;
    try {
      return await (worker ? ask(worker, job, signal) : (await import("./parquet-encode.ts")).encodeParquet(job));
    } catch (cause) {
      // After a failure, the memory of the WebAssembly module cannot be trusted.
      if (worker) await this.close();
      throw new SinkError(signal.aborted ? "retry" : "rejected", `could not encode Parquet: ${reasonOf(cause)}`, {
        cause,
      });
    }
  }

  async close(): Promise<void> {
    const starting = this.#worker;
    this.#worker = undefined;
    await (await starting)?.terminate();
  }

  async #start(): Promise<Worker | undefined> {
    try {
      // The caller's own flags, such as loaders and export conditions, are not meant for it.
      const worker = new Worker(WORKER, { execArgv: [] });
      worker.on("error", () => {
        this.#worker = undefined;
      });
      await once(worker, "message");
      return worker;
    } catch (error) {
      // A bundler leaves the file behind, say.
      this.#worker = Promise.resolve(undefined);
      this.#warn(`Parquet is encoded on the main thread, because no worker would start: ${reasonOf(error)}`);
      return undefined;
    }
  }
}

async function ask(worker: Worker, job: Job, signal: AbortSignal): Promise<Encoded> {
  // A view would take its whole buffer along.
  const jsonl = new Uint8Array(job.jsonl);
  worker.ref();
  try {
    worker.postMessage({ ...job, jsonl }, [jsonl.buffer]);
    const [answer] = (await once(worker, "message", { signal })) as [Answer];
    if ("error" in answer) throw new Error(answer.error);
    return answer;
  } finally {
    worker.unref();
  }
}
