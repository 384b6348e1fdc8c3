import { SinkError } from "@episodekit/sink";
import { errorMessage } from "@episodekit/utils";
import type { Tinypool } from "tinypool";
import type { Encoded, Job } from "./parquet-encode.ts";

// A thread cannot load TypeScript, so this names the built file, from `src` and `dist` alike.
const WORKER = new URL("../../dist/routes/parquet-worker.js", import.meta.url);

/** A thread takes half a second to start, and WebAssembly memory never shrinks, so an idle one is kept, but not long. */
const IDLE_MS = 30_000;

/** It resolves to undefined if no worker will start. */
let shared: Promise<Tinypool | undefined> | undefined;

/**
 * Encodes in a thread, so that the caller's loop neither waits for it nor loads Arrow. A failure is `rejected`, which
 * has the monitor narrow it down to the episodes that cause it.
 */
export async function encodeOffThread(
  job: Job,
  signal: AbortSignal,
  warn: (message: string) => void,
): Promise<Encoded> {
  shared ??= startPool(warn);
  const pool = await shared;
  try {
    if (!pool) return await (await import("./parquet-encode.ts")).encodeParquet(job);
    // A view would take its whole buffer along.
    const jsonl = new Uint8Array(job.jsonl);
    return await pool.run({ ...job, jsonl }, { transferList: [jsonl.buffer], signal });
  } catch (cause) {
    // After a failure, the memory of the WebAssembly module cannot be trusted.
    void pool?.recycleWorkers().catch(() => {});
    const kind = signal.aborted ? "retry" : "rejected";
    throw new SinkError(kind, `could not encode Parquet: ${errorMessage(cause)}`, { cause });
  }
}

async function startPool(warn: (message: string) => void): Promise<Tinypool | undefined> {
  let pool: Tinypool | undefined;
  try {
    const { Tinypool } = await import("tinypool");
    // The caller's own flags, such as loaders and export conditions, are not meant for the worker.
    pool = new Tinypool({ filename: WORKER.href, execArgv: [], minThreads: 0, maxThreads: 1, idleTimeout: IDLE_MS });
    // A worker that dies with no task is an event of the pool, which must never reach the caller's process.
    const failed = new Promise((_, reject) => pool?.on("error", reject));
    await Promise.race([pool.run(undefined), failed]);
    return pool;
  } catch (error) {
    // A bundler has left the file behind, say.
    void pool?.destroy().catch(() => {});
    warn(`Parquet is encoded on the main thread, because no worker would start: ${errorMessage(error)}`);
    return undefined;
  }
}
