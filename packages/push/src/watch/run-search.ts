import type { SavedRun } from "@episodekit/reader";
import type { ActiveRun, ActiveRuns } from "@episodekit/reader/follow";
import { errorMessage } from "@episodekit/utils";
import type { RunHealth } from "../alerts/run-health.ts";
import { followRun } from "../follow-run.ts";
import { withSubfolders } from "../outputs.ts";
import { emptyResult, type RunOptions } from "../push-run.ts";
import type { PushResult } from "../types.ts";
import { pause } from "../waiting.ts";
import { warner } from "../warnings.ts";
import { uploaderNotice } from "./notices.ts";

const SEARCH_MS = 250;
const MAX_SEARCH_MS = 60_000;

/** Gives the runs that each search finds, often none. Once `until` aborts it searches one last time. It never throws. */
export async function* searches(
  active: ActiveRuns,
  until: AbortSignal,
  options: RunOptions,
): AsyncGenerator<ActiveRun[]> {
  let failure: string | undefined;
  for (let [last, found] = [false, 0]; !last; ) {
    last = until.aborted;
    const began = performance.now();
    const runs = await active.next({ last }).catch((error) => {
      const message = `Runs cannot be looked for: ${errorMessage(error)}`;
      if (message !== failure) warner(options)({ code: "reading_again", message });
      failure = message;
      return [];
    });
    found += runs.length;
    // A large tree is searched less often, and still less once the first run is found.
    const pauseMs = (performance.now() - began) * (found === 0 ? 50 : 200);
    yield runs;
    await pause(Math.max(found === 0 ? SEARCH_MS : 4 * SEARCH_MS, Math.min(MAX_SEARCH_MS, pauseMs)), until);
  }
}

export interface Context {
  readonly active: ActiveRuns;
  /** Only the first run may have a file sink's folder to itself. */
  readonly isFirst: boolean;
  /** Undefined for a run that is no longer being written, of which nobody needs telling. */
  readonly health: RunHealth | undefined;
  /** Aborts when whoever waits for the watcher cannot wait for a last examination of the run. */
  readonly interrupted: AbortSignal;
}

/** Follows one of the runs that were found. It never rejects. */
export async function deliverRun(run: ActiveRun, context: Context, options: RunOptions): Promise<PushResult> {
  const { active, isFirst, health, interrupted } = context;
  const warn = warner(options);
  let saved: SavedRun | undefined;
  const result = await followRun(run, {
    ...options,
    sinks: withSubfolders(options.sinks, options.loaded, { onlyIfTaken: isFirst }),
    locate: () => active.search(),
    onFound(found) {
      const notice = health && !saved && uploaderNotice(found);
      if (notice) warn(notice);
      saved = found;
    },
    onOpen: (monitor, dir) => saved && health?.opened(saved, monitor, dir),
    onWarning(warning) {
      warn(warning);
      if (warning.code === "stopped" && warning.sink) health?.sinkStopped(warning.sink, warning.message);
    },
  });
  await health?.close(interrupted);
  if (result && (!options.signal?.aborted || result.sinks.some((sink) => sink.finished))) return result;
  // Delivery was stopped before the run's end, so a part of it may be unread, even though nothing is pending.
  const status = options.keepOpen ? undefined : options.endOf?.(undefined)?.status;
  return { ...emptyResult(run.label), path: run.label, status, ...result, complete: false, unsent: true };
}
