import { type ActiveRun, ActiveRuns, RunProgress } from "@episodekit/reader/follow";
import type { Alerts } from "../alerts/alerts.ts";
import { minutesOf, RunHealth } from "../alerts/run-health.ts";
import { DEFAULT_DEADLINE_MS } from "../deliver.ts";
import type { RunOptions } from "../push-run.ts";
import type { PushResult, WatchOptions, WatchResult } from "../types.ts";
import { anyOf, pause } from "../waiting.ts";
import { warner } from "../warnings.ts";
import { awaitWriters, LEFT_BEHIND_MS, type LeftOpen } from "./after-exit.ts";
import { startJob } from "./job.ts";
import { endingOfJob, type JobEnd } from "./job-ending.ts";
import { endedAlert, howItExited, leftOpenNotice, noRunNotice } from "./notices.ts";
import { deliverRun, searches } from "./run-search.ts";

/** The job waits no longer than this for the old runs under the path to be noted. */
const START_WITHIN_MS = 100;
/** A signal that the job has outlived by this long is not why it ended. */
const SIGNAL_MEMORY_MS = 30 * 60_000;
/** A signal to the whole group can end the job before it is reported here. */
const SIGNAL_LAG_MS = 200;
const STOPS_DELIVERY: readonly NodeJS.Signals[] = ["SIGINT", "SIGQUIT", "SIGTERM"];
/** A job that has written nothing for this long may be writing somewhere else. */
const NO_RUN_MS = 2 * 60_000;
/** How long the alert of a job's end waits for the incidents of its last steps, which explain it. */
const ENDED_WAIT_MS = 10_000;

/** Runs the job, and delivers the runs that it writes. */
export async function watchJob(
  path: string,
  command: readonly string[],
  alerts: Alerts,
  options: WatchOptions & RunOptions,
): Promise<WatchResult> {
  const active = new ActiveRuns(path);
  await active.passOverExisting(START_WITHIN_MS);
  const startedAt = Date.now();
  const [stop, signalled] = [new AbortController(), new AbortController()];
  const receivedAt = new Map<NodeJS.Signals, number>();
  let exitedAt = Number.POSITIVE_INFINITY;
  const onSignal = (signal: NodeJS.Signals) => {
    if (performance.now() < exitedAt + SIGNAL_LAG_MS) receivedAt.set(signal, performance.now());
    else if (STOPS_DELIVERY.includes(signal)) stop.abort();
  };
  const job = await startJob(command, { descriptors: options.descriptors, onSignal });
  const onAbort = () => {
    onSignal("SIGINT");
    job.kill("SIGINT");
  };
  if (options.signal?.aborted) onAbort();
  options.signal?.addEventListener("abort", onAbort);

  let timer: NodeJS.Timeout | undefined;
  const end = job.exited.then(async (exit): Promise<JobEnd> => {
    exitedAt = performance.now();
    await pause(SIGNAL_LAG_MS, stop.signal);
    const received = [...receivedAt].filter(([, at]) => exitedAt - at < SIGNAL_MEMORY_MS).map(([signal]) => signal);
    // Whoever sent a signal is waiting, so the deadline then holds for a slow sink as well as for a stuck one.
    const { deadlineMs = DEFAULT_DEADLINE_MS } = options;
    if (received.length > 0) timer = setTimeout(() => stop.abort(), Math.min(deadlineMs, 2 ** 31 - 1));
    if (received.length > 0) signalled.abort();
    const isPreempted = endingOfJob(exit, received, false) === undefined;
    return { exit, received, isPreempted, leftBehind: job.leftBehind };
  });
  const watched = { path, active, startedAt, end, alerts, interrupted: anyOf(stop.signal, signalled.signal) };
  const runs = await deliverRunsOfJob(watched, { ...options, signal: stop.signal });
  const { exit } = await end;
  clearTimeout(timer);
  await alerts.close();
  options.signal?.removeEventListener("abort", onAbort);
  job.release();
  return { exitCode: exit.code, signal: exit.signal, runs };
}

interface Watched {
  readonly path: string;
  readonly active: ActiveRuns;
  readonly startedAt: number;
  readonly end: Promise<JobEnd>;
  readonly alerts: Alerts;
  readonly interrupted: AbortSignal;
}

/** Never rejects. */
async function deliverRunsOfJob(
  watched: Watched,
  options: RunOptions & { signal: AbortSignal },
): Promise<PushResult[]> {
  const { path, active, startedAt, end, alerts, interrupted } = watched;
  const { signal } = options;
  const results: Promise<PushResult>[] = [];
  const searchEnded = new AbortController();
  let allFound = () => {};
  const searched = new Promise<void>((resolve) => {
    allFound = resolve;
  });
  void end.then(async ({ exit, leftBehind }) => {
    // A child that the job has left may not have written its first episode yet.
    const giveUpAt = performance.now() + (exit.code === 0 ? LEFT_BEHIND_MS : 0);
    const isAwaited = () => results.length === 0 && performance.now() < giveUpAt && leftBehind().size > 0;
    while (!signal.aborted && isAwaited()) await pause(SIGNAL_LAG_MS, signal);
    searchEnded.abort();
  });

  const follow = (run: ActiveRun) => {
    const ended = new AbortController();
    const health = new RunHealth(run, alerts, warner(options));
    let outcome: { readonly job: JobEnd; readonly leftOpen: LeftOpen | undefined } | undefined;
    const told = Promise.all([end, searched]).then(async ([job]) => {
      const oneOfSeveral = results.length > 1;
      const leftOpen = await awaitWriters(run, job, { oneOfSeveral, signal }).catch((): LeftOpen => "unfinished");
      if (leftOpen && !signal.aborted) warner(options)(leftOpenNotice(run.label, leftOpen));
      outcome = { job, leftOpen };
      ended.abort();
      // It is told now, since a sink that is down can keep the watcher for minutes, and a scheduler may not wait.
      if (!alerts.hasTargets) return;
      const work = await new RunProgress(run).work().catch(() => "unknown");
      const status = endOf(work === "unknown" ? undefined : work === "done")?.status;
      await health.examined(anyOf(interrupted, AbortSignal.timeout(ENDED_WAIT_MS)));
      void alerts.raise(endedAlert(run.label, job.exit, status));
    });
    const endOf: NonNullable<RunOptions["endOf"]> = (madeAllSteps) => {
      if (!outcome || outcome.leftOpen) return undefined;
      const ending = endingOfJob(outcome.job.exit, outcome.job.received, madeAllSteps);
      return options.status && options.status !== ending?.status ? { status: options.status } : ending;
    };
    const mayChange = () => outcome?.leftOpen !== undefined;
    const delivered = deliverRun(
      run,
      { active, isFirst: results.length === 0, health, interrupted },
      { ...options, ended: ended.signal, mayChange, endOf },
    );
    return Promise.all([delivered, told]).then(([result]) => result);
  };

  let hasStalled = false;
  let noticeAt = startedAt + NO_RUN_MS;
  for await (const runs of searches(active, anyOf(signal, searchEnded.signal), options)) {
    for (const run of runs) results.push(follow(run));
    if (results.length === 0 && !hasStalled && Date.now() - startedAt >= alerts.stallMs) {
      hasStalled = true;
      const text = `In ${minutesOf(alerts.stallMs)} the job has written no episode at or under ${path}.`;
      void alerts.raise({ code: "stall", run: path, text });
    }
    if (results.length > 0 || Date.now() < noticeAt || searchEnded.signal.aborted) continue;
    // It is said once, and once more when there is a run nearby to name.
    const { warning, nearby } = await noRunNotice(path, startedAt, { exited: false });
    if (noticeAt === startedAt + NO_RUN_MS || nearby.length > 0) warner(options)(warning);
    noticeAt = nearby.length > 0 ? Number.POSITIVE_INFINITY : Date.now() + NO_RUN_MS;
  }
  allFound();
  if (results.length > 0) return Promise.all(results);
  warner(options)((await noRunNotice(path, startedAt, { exited: true })).warning);
  const { exit, received } = await end;
  const alert = endedAlert(path, exit, endingOfJob(exit, received, undefined)?.status);
  void alerts.raise({ ...alert, text: `${path}: the job ${howItExited(exit)}, and wrote no episode.` });
  return [];
}
