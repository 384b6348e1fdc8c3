import { type ActiveRun, ActiveRuns, RunProgress } from "@episodekit/reader/follow";
import type { Alerts } from "../alerts/alerts.ts";
import { RunHealth } from "../alerts/run-health.ts";
import type { RunOptions } from "../push-run.ts";
import type { PushResult, WatchOptions, WatchResult } from "../types.ts";
import { anyOf } from "../waiting.ts";
import { warner } from "../warnings.ts";
import { deliverRun, searches } from "./run-search.ts";

/** An unfinished run that has been silent for this long is read once, and followed only when it is written again. */
const DORMANT_MS = 60 * 60_000;

/**
 * Follows every run at or under a path, and completes each when its files show that it has finished. Nothing else ends
 * a run: one that has stopped short may be waiting in a queue. It returns once all have ended, or `signal` aborts.
 */
export async function watchWithoutJob(
  path: string,
  alerts: Alerts,
  options: WatchOptions & RunOptions,
): Promise<WatchResult> {
  const { signal = anyOf() } = options;
  const active = new ActiveRuns(path);
  const results = new Map<string, Promise<PushResult>>();
  /** The runs that have not ended. */
  const open = new Set<ActiveRun>();
  const completed = () => (signal.aborted ? undefined : { status: options.status ?? ("completed" as const) });

  async function take(run: ActiveRun): Promise<void> {
    const context = { active, interrupted: signal, isFirst: results.size === 0 || [...results.keys()][0] === run.path };
    const deliver = (more: Partial<RunOptions>, live?: Alerts) => {
      const health = live && new RunHealth(run, live, warner(options));
      const result = deliverRun(run, { ...context, health }, { ...options, endOf: completed, ...more });
      results.set(run.path, result);
      return result;
    };
    for (const earlier of open) if (earlier.path === run.path) open.delete(earlier);
    const [progress, stamp] = [new RunProgress(run), await run.stamp()];
    // Old runs are read one at a time, since there may be hundreds.
    if (await progress.isFinished().catch(() => false)) {
      await deliver({ ended: AbortSignal.abort(), mayChange: () => false });
    } else if (progress.quietMs >= DORMANT_MS && !results.has(run.path)) {
      open.add(run);
      await deliver({ ended: AbortSignal.abort(), mayChange: () => true, endOf: () => undefined });
      active.release(run, stamp);
    } else {
      open.add(run);
      void deliver({ ended: anyOf(), untilFinished: true }, alerts).then(({ status, alreadyDelivered }) => {
        open.delete(run);
        if (status && !alreadyDelivered)
          void alerts.raise({ code: "ended", run: run.label, status, text: `${run.label} has done all its work.` });
      });
    }
  }

  let told = "";
  for await (const runs of searches(active, signal, options)) {
    for (const run of runs) if (!signal.aborted) await take(run);
    const awaited = [...[...open].map(({ label }) => label), ...active.launched];
    if (signal.aborted || (results.size > 0 && awaited.length === 0)) break;
    const message =
      awaited.length === 0
        ? `Waiting for a run in ${path}.`
        : `Following ${awaited.join(", ")}. A run ends when its files show that its work is done. Ctrl-C leaves it open.`;
    if (!told.includes(message) && (runs.length > 0 || told === "")) warner(options)({ code: "waiting", message });
    told = message;
  }
  const runs = await Promise.all(results.values());
  await alerts.close();
  return { exitCode: signal.aborted ? 130 : runs.every(({ complete }) => complete) ? 0 : 1, signal: null, runs };
}
