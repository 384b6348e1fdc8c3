import { findRuns, type SavedRun } from "@episodekit/reader";
import { episodeIds, RunRewritten } from "@episodekit/reader/follow";
import { errorMessage } from "@episodekit/utils";
import { PushConfigError } from "./errors.ts";
import { emptyResult, pushRun, type RunOptions } from "./push-run.ts";
import { ReadingTotal } from "./reading-total.ts";
import { divideSinks, withRefusals } from "./refusals.ts";
import { moveSpool } from "./state.ts";
import type { PushOptions, PushResult } from "./types.ts";
import { anyOf, pause } from "./waiting.ts";
import { warner } from "./warnings.ts";

const REREAD_MS = 200;
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 10 * 60_000;

export interface FollowOptions extends RunOptions {
  /** Brings the run's place up to date, if it may have been renamed. */
  readonly locate?: () => Promise<unknown>;
  /** Called with the run as it was found, before each reading of it. */
  readonly onFound?: (run: SavedRun) => void;
}

/**
 * Delivers a run as it grows, until `signal` or `ended` aborts. After a resume that rewrites the run, and after any
 * failure, it reads the run again from its start: the spool knows what has been sent.
 */
export async function followRun(
  place: Pick<SavedRun, "path" | "label">,
  options: FollowOptions,
): Promise<PushResult | undefined> {
  const { signal, ended } = options;
  const wake = anyOf(signal, ended);
  const reported = new Set<string>();
  const isNews = (key: string) => !reported.has(key) && reported.add(key);
  const total = new ReadingTotal();
  let { fresh, retry } = options;
  let retryMs = FIRST_RETRY_MS;
  let { path, label } = place;
  const find = async () => {
    await options.locate?.();
    if (place.path !== path) await moveSpool(total.result?.state ?? undefined, place.path, options);
    ({ path, label } = place);
    return (await findRuns(label, options).catch(() => [])).find((run) => run.path === path);
  };
  const attempt = async (follow: boolean) => {
    let saved = await find();
    // Only an episode shows whether a folder that was emptied goes on with its run, or holds another.
    while (follow && !wake.aborted && !(saved && (await hasEpisode(saved, options)))) {
      await pause(FIRST_RETRY_MS, wake);
      saved = await find();
    }
    if (!saved) throw new Error(`${label} no longer holds a run`);
    options.onFound?.(saved);
    // A job cannot be refused once it has started, and one sink's refusal must not cost the others its run.
    const { willing, refusing } = ended
      ? divideSinks(options.sinks, options.loaded, saved.kind)
      : { willing: {}, refusing: [] };
    for (const { id, name, problem } of refusing.filter(({ id }) => isNews(id))) {
      const message = `${name} will not get ${label}: ${problem}. Put this right, then push the run.`;
      warner(options)({ code: "stopped", sink: id, message });
    }
    const result = await pushRun(saved, {
      ...options,
      ...willing,
      fresh,
      retry,
      follow,
      onOpen(monitor, dir) {
        total.add(monitor, dir);
        fresh = retry = false;
        options.onOpen?.(monitor, dir);
      },
      onProblem: (problem) =>
        isNews(`${problem.file}:${problem.line}:${problem.message}`) && options.onProblem?.(problem),
    });
    return result && withRefusals({ ...result, ...(result.state !== null && total.result) }, refusing);
  };

  for (let first = true; ; first = false) {
    // Once the writer has gone, the run is an ordinary saved one.
    const last = ended?.aborted === true;
    try {
      return await attempt(!last);
    } catch (error) {
      // With no job beside it, there is no reason to outlast bad configuration.
      if (first && !ended && error instanceof PushConfigError) throw error;
      const reason = errorMessage(error);
      if (error instanceof RunRewritten) {
        await pause(REREAD_MS, wake);
      } else if (!last && !signal?.aborted) {
        const message = `${label} will be read again in ${retryMs / 1000} s: ${reason}`;
        warner(options)({ code: "reading_again", message });
        await pause(retryMs, wake);
        retryMs = Math.min(LAST_RETRY_MS, retryMs * 2);
      }
      if (!last && !signal?.aborted) continue;
      const status = options.keepOpen ? undefined : options.endOf?.(undefined)?.status;
      return { ...emptyResult(label), ...total.result, path: label, status, error: reason };
    }
  }
}

export async function hasEpisode(run: SavedRun, options: PushOptions): Promise<boolean> {
  for await (const _ of episodeIds(run, options)) return true;
  return false;
}
