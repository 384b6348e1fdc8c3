import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { SinkError } from "@episodekit/sink";
import { errorMessage } from "@episodekit/utils";
import type { Encoded, Job } from "./parquet-encode.ts";
import type { Answer } from "./parquet-worker.ts";

// A thread cannot load TypeScript, so this names the built file, from `src` and `dist` alike.
const WORKER = new URL("../../dist/routes/parquet-worker.js", import.meta.url);

/** A thread takes half a second to start, and WebAssembly memory never shrinks, so an idle one is kept, but not long. */
const IDLE_MS = 30_000;

const COPY_BYTES = 2 ** 20;

let idle: { readonly worker: Worker; readonly timer: NodeJS.Timeout } | undefined;
let workersStart = true;

/**
 * Encodes in a thread, so that the caller's loop neither waits for it nor loads Arrow. A failure is `rejected`, which
 * has the monitor narrow it down to the episodes that cause it.
 */
export async function encodeOffThread(
  job: Job,
  signal: AbortSignal,
  warn: (message: string) => void,
): Promise<Encoded> {
  const worker = takeIdle() ?? (workersStart ? await start(warn) : undefined);
  try {
    if (!worker) return await (await import("./parquet-encode.ts")).encodeParquet(job);
    const encoded = await ask(worker, job, signal);
    keepIdle(worker);
    return encoded;
  } catch (cause) {
    // After a failure, the memory of the WebAssembly module cannot be trusted.
    await worker?.terminate();
    const kind = signal.aborted ? "retry" : "rejected";
    throw new SinkError(kind, `could not encode Parquet: ${errorMessage(cause)}`, { cause });
  }
}

async function start(warn: (message: string) => void): Promise<Worker | undefined> {
  try {
    // The caller's own flags, such as loaders and export conditions, are not meant for it.
    const worker = new Worker(WORKER, { execArgv: [] });
    worker.on("error", () => idle?.worker === worker && takeIdle());
    await once(worker, "message");
    return worker;
  } catch (error) {
    // A bundler has left the file behind, say.
    workersStart = false;
    warn(`Parquet is encoded on the main thread, because no worker would start: ${errorMessage(error)}`);
    return undefined;
  }
}

async function ask(worker: Worker, job: Job, signal: AbortSignal): Promise<Encoded> {
  worker.ref();
  const jsonl = await copyOf(job.jsonl);
  worker.postMessage({ ...job, jsonl }, [jsonl.buffer]);
  const [answer] = (await once(worker, "message", { signal })) as [Answer];
  if ("error" in answer) throw new Error(answer.error);
  return answer;
}

/** A view would take its whole buffer along. Filling fresh memory is slow, so the event loop gets turns in between. */
async function copyOf(bytes: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const copy = new Uint8Array(bytes.length);
  for (let at = 0; at < bytes.length; at += COPY_BYTES) {
    await setImmediate();
    copy.set(bytes.subarray(at, at + COPY_BYTES), at);
  }
  return copy;
}

function takeIdle(): Worker | undefined {
  const taken = idle;
  idle = undefined;
  clearTimeout(taken?.timer);
  return taken?.worker;
}

function keepIdle(worker: Worker): void {
  const stopIdle = () => void takeIdle()?.terminate();
  stopIdle();
  worker.unref();
  idle = { worker, timer: setTimeout(stopIdle, IDLE_MS).unref() };
}
