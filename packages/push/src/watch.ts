import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { type LoadedSink, loadSinks } from "@episodekit/monitor";
import { findRuns, type SavedRun } from "@episodekit/reader";
import { ActiveRuns } from "@episodekit/reader/follow";
import { errorMessage } from "@episodekit/utils";
import { DEFAULT_DEADLINE_MS } from "./deliver.ts";
import { beforeWork, PushConfigError } from "./errors.ts";
import { followRun } from "./follow-run.ts";
import { startJob } from "./job.ts";
import { endingOfJob } from "./job-ending.ts";
import { checkOutputs, withSubfolders } from "./outputs.ts";
import { emptyResult, openMonitor, type RunOptions } from "./push-run.ts";
import { defaultStateFolder } from "./state.ts";
import type { PushResult, WatchOptions, WatchResult } from "./types.ts";
import { anyOf, pause } from "./waiting.ts";
import { warner } from "./warnings.ts";

/** A signal that the job has outlived by this long is not why it ended. */
const SIGNAL_MEMORY_MS = 30 * 60_000;
/** A signal to the whole group can end the job before it is reported here. */
const SIGNAL_LAG_MS = 200;
const STOPS_DELIVERY: readonly NodeJS.Signals[] = ["SIGINT", "SIGQUIT", "SIGTERM"];
const SEARCH_MS = 250;
const MAX_SEARCH_MS = 60_000;

/**
 * Runs a command on this process's stdin, stdout and stderr, and delivers the runs that it writes at or under `path` as
 * they grow. Each ends as the job did. Meanwhile this process's signals go to the job. It rejects with a
 * `PushConfigError` before the job starts, and never after.
 */
export async function watch(path: string, command: readonly string[], options: WatchOptions): Promise<WatchResult> {
  const loaded = await beforeWork(() => checkWatch(path, command, options));
  const active = new ActiveRuns(path);
  await active.passOverExisting(100);
  const [ended, stop] = [new AbortController(), new AbortController()];
  const receivedAt = new Map<NodeJS.Signals, number>();
  let exitedAt = Number.POSITIVE_INFINITY;
  const onSignal = (signal: NodeJS.Signals) => {
    if (performance.now() < exitedAt + SIGNAL_LAG_MS) receivedAt.set(signal, performance.now());
    else if (STOPS_DELIVERY.includes(signal)) stop.abort();
  };
  const job = await startJob(command, onSignal);
  const onAbort = () => {
    onSignal("SIGINT");
    job.kill("SIGINT");
  };
  if (options.signal?.aborted) onAbort();
  options.signal?.addEventListener("abort", onAbort);

  let endOf: RunOptions["endOf"];
  const delivered = deliverActiveRuns(active, {
    ...options,
    loaded,
    signal: stop.signal,
    ended: ended.signal,
    mayChange: () => false,
    endOf: (madeAllSteps) => endOf?.(madeAllSteps),
  });
  const exit = await job.exited;
  exitedAt = performance.now();
  await pause(SIGNAL_LAG_MS, stop.signal);
  const received = [...receivedAt].filter(([, at]) => exitedAt - at < SIGNAL_MEMORY_MS).map(([signal]) => signal);
  endOf = (madeAllSteps) => {
    const ending = endingOfJob(exit, received, madeAllSteps);
    return options.status && options.status !== ending?.status ? { status: options.status } : ending;
  };
  ended.abort();
  // Whoever sent a signal is waiting, so the deadline then holds for a slow sink as well as for a stuck one.
  const { deadlineMs = DEFAULT_DEADLINE_MS } = options;
  const timer = received.length > 0 ? setTimeout(() => stop.abort(), Math.min(deadlineMs, 2 ** 31 - 1)) : undefined;
  const runs = await delivered;
  clearTimeout(timer);
  options.signal?.removeEventListener("abort", onAbort);
  job.release();
  return { exitCode: exit.code, signal: exit.signal, runs };
}

async function checkWatch(path: string, command: readonly string[], options: WatchOptions): Promise<LoadedSink[]> {
  if (!command[0]) throw new PushConfigError("There is no command to run.");
  if (path === "-" || path === "") throw new PushConfigError("Name the folder that the job writes to.");
  const loaded = await loadSinks(options.sinks, options);
  checkOutputs(loaded, [path]);
  // What kind of run a job makes is known beforehand only when it goes on with one.
  const resumed = (await findRuns(path).catch(() => [])).find(({ label }) => label === path);
  if (resumed) for (const one of loaded) one.sink.checkKind?.(resumed.kind, one.options);

  // A monitor with no sinks shows that the options are good and that the state can be written.
  const { state = defaultStateFolder() } = options;
  await mkdir(state, { recursive: true, mode: 0o700 });
  const trial = await mkdtemp(join(state, ".trial-"));
  try {
    await (await openMonitor(trial, {}, { ...options, sinks: [] })).close();
  } finally {
    await rm(trial, { recursive: true, force: true });
  }
  return loaded;
}

/** Never rejects. */
async function deliverActiveRuns(active: ActiveRuns, options: RunOptions): Promise<PushResult[]> {
  const { signal, ended, loaded } = options;
  const wake = anyOf(signal, ended);
  const runs: Promise<PushResult>[] = [];
  let failure: string | undefined;
  for (let last = false; !last; ) {
    last = wake.aborted;
    const began = performance.now();
    try {
      for (const place of await active.next()) {
        const sinks = withSubfolders(options.sinks, loaded, { onlyIfTaken: runs.length === 0 });
        runs.push(deliverRun(place, { ...options, sinks }));
      }
    } catch (error) {
      const message = `Runs cannot be looked for: ${errorMessage(error)}`;
      if (message !== failure) warner(options)({ code: "reading_again", message });
      failure = message;
    }
    // A large tree is searched less often, and still less once the job's first run is found.
    const pauseMs = (performance.now() - began) * (runs.length === 0 ? 50 : 200);
    await pause(Math.max(runs.length === 0 ? SEARCH_MS : 4 * SEARCH_MS, Math.min(MAX_SEARCH_MS, pauseMs)), wake);
  }
  return Promise.all(runs);
}

/** If delivery is stopped before the run's end, a part of it may be unread, even though nothing is pending. */
async function deliverRun(place: Pick<SavedRun, "path" | "label">, options: RunOptions): Promise<PushResult> {
  const result = await followRun(place, options);
  if (result && (!options.signal?.aborted || result.sinks.some((sink) => sink.finished))) return result;
  const status = options.keepOpen ? undefined : options.endOf?.(undefined)?.status;
  return { ...emptyResult(place.label), path: place.label, status, ...result, complete: false, unsent: true };
}
