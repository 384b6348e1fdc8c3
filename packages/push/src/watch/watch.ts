import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { type LoadedSink, loadSinks } from "@episodekit/monitor";
import { kindOfRunAt } from "@episodekit/reader/follow";
import { Alerts } from "../alerts/alerts.ts";
import { beforeWork, PushConfigError } from "../errors.ts";
import { checkOutputs } from "../outputs.ts";
import { openMonitor } from "../push-run.ts";
import { defaultStateFolder } from "../state.ts";
import type { WatchOptions, WatchResult } from "../types.ts";
import { watchJob } from "./with-job.ts";
import { watchWithoutJob } from "./without-job.ts";

/**
 * Runs a command on this process's stdin, stdout and stderr, and delivers the runs that it writes at or under `path` as
 * they grow. Each ends as the job did. Meanwhile this process's signals go to the job. It rejects with a
 * `PushConfigError` before the job starts, and never after.
 *
 * With an empty command it follows the runs that are there or appear, until the files of each show that it has finished.
 */
export async function watch(path: string, command: readonly string[], options: WatchOptions): Promise<WatchResult> {
  if (command[0] === "") throw new PushConfigError("There is no command to run.");
  const checked = { ...options, loaded: await beforeWork(() => checkWatch(path, options)) };
  const alerts = await beforeWork(() => new Alerts(checked));
  return command.length === 0 ? watchWithoutJob(path, alerts, checked) : watchJob(path, command, alerts, checked);
}

async function checkWatch(path: string, options: WatchOptions): Promise<LoadedSink[]> {
  if (path === "-" || path === "") throw new PushConfigError("Name the folder that the job writes to.");
  const loaded = await loadSinks(options.sinks, options);
  checkOutputs(loaded, [path]);
  // What kind of run a job makes is known beforehand only when it goes on with one.
  const kind = await kindOfRunAt(path).catch(() => undefined);
  if (kind) for (const one of loaded) one.sink.checkKind?.(kind, one.options);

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
