// Examines one run on a thread of its own, so that no check, however slow or faulty, holds up its delivery.
import { setPriority } from "node:os";
import { setTimeout } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import type { SavedRun } from "@episodekit/reader";
import { RunRewritten } from "@episodekit/reader/follow";
import { createRedactor, type RedactOptions } from "@episodekit/redact";
import { diagnoseLive } from "./live-diagnosis.ts";

export interface WorkerSetup {
  readonly run: SavedRun;
  readonly redaction: Omit<RedactOptions, "hook">;
}

/** The main thread polls the run anyway, so the worker sleeps until it is told. */
export type WorkerMessage = "changed" | "ended";

const BELOW_NORMAL = 10;
const LOOK_AGAIN_MS = 500;

const { run, redaction }: WorkerSetup = workerData;
const ended = new AbortController();
let [hasChanged, wake] = [false, () => {}];
parentPort?.on("message", (message: WorkerMessage) => {
  if (message === "ended") ended.abort();
  hasChanged = true;
  wake();
});

async function wait(_files: unknown, changed: boolean): Promise<void> {
  if (changed && !ended.signal.aborted) await setTimeout(LOOK_AGAIN_MS);
  else if (!hasChanged && !ended.signal.aborted) {
    await new Promise<void>((resolve) => {
      wake = resolve;
    });
  }
  hasChanged = false;
}

try {
  // Only on Linux is a priority the thread's own.
  if (process.platform === "linux") setPriority(BELOW_NORMAL);
} catch {
  // It is lower than that already.
}

const redactor = createRedactor({ ...redaction, configs: [...(redaction.configs ?? []), run.config] });
const onFindings = (findings: unknown) => parentPort?.postMessage(findings);
await diagnoseLive(run, { schedule: { wait }, ended: ended.signal, redactor, onFindings }).catch((error) => {
  // Delivery meets the same rewrite, and then starts a new worker.
  if (!(error instanceof RunRewritten)) throw error;
});
parentPort?.close();
