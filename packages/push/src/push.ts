import { findSpools, loadSinks } from "@episodekit/monitor";
import { findRuns, type Input, type SavedRun } from "@episodekit/reader";
import { errorMessage } from "@episodekit/utils";
import { deliver } from "./deliver.ts";
import { beforeWork, PushConfigError } from "./errors.ts";
import { followRun, hasEpisode } from "./follow-run.ts";
import { checkOutputs, withSubfolders } from "./outputs.ts";
import { emptyResult, openMonitor, pushRun } from "./push-run.ts";
import { checkStateFits, defaultStateFolder, knownSinks } from "./state.ts";
import type { PushOptions, PushResult } from "./types.ts";
import { anyOf, pause } from "./waiting.ts";
import { warner } from "./warnings.ts";

const WAIT_FOR_RUN_MS = 500;

/**
 * Delivers each run in these files, folders or streams to the sinks, as a remote run of its own, and ends it. The same
 * call again resumes, and sends only what is missing. It rejects with a `PushConfigError` if it cannot start. An outage
 * or a bad record is no error: see each result's `complete`.
 */
export async function push(
  inputs: Input | SavedRun | readonly (Input | SavedRun)[],
  options: PushOptions,
): Promise<PushResult[]> {
  const { state = defaultStateFolder(), follow } = options;
  const loaded = await beforeWork(() => loadSinks(options.sinks, options));
  const given = [inputs].flat();
  const paths = given.filter((input): input is Input => !isSavedRun(input));
  checkOutputs(
    loaded,
    given.flatMap((input) => (isSavedRun(input) ? input.label : typeof input === "string" ? input : [])),
  );
  const found = await (follow ? waitForRuns(paths, options) : beforeWork(() => findRuns(paths, options)));
  const runs = [...given.filter(isSavedRun), ...found];
  if (runs.length > 1 && follow) throw new PushConfigError("--follow takes one run, and there are several.");
  if (follow && runs[0]?.source)
    throw new PushConfigError("Another tool's log cannot be followed. Push it again to send what has been added.");
  await checkStateFits(state, runs.length);
  await options.onRuns?.(runs);
  const each = { ...options, loaded, sinks: runs.length > 1 ? withSubfolders(options.sinks, loaded) : options.sinks };
  return inTurn(runs, options, (run) => (follow && run.path !== "-" ? followRun(run, each) : pushRun(run, each)));
}

/**
 * Delivers what the state folder still holds for these sinks, and any end that was intended. It reads no run.
 * With `status`, `state` must be the folder of one run, which is then ended.
 */
export async function pushPending(options: Omit<PushOptions, "fresh" | "follow">): Promise<PushResult[]> {
  const { state = defaultStateFolder() } = options;
  const loaded = await beforeWork(() => loadSinks(options.sinks, options));
  const dirs = await beforeWork(() => findSpools(state));
  if (dirs.length === 0) throw new PushConfigError(`Nothing has been pushed with the state in ${state}. Name a PATH.`);

  const { status } = options;
  if (status && dirs[0] !== state) {
    throw new PushConfigError(
      "--status needs a PATH, or a --state that is the folder of one run: see episodekit status.",
    );
  }

  const spools = dirs.map((name) => ({ name }));
  const results = await inTurn(spools, options, async ({ name: dir }) => {
    // Any other sink would only get an empty run: what it lacks can come only from the run's PATH.
    const known = await beforeWork(() => knownSinks(dir, loaded));
    const sinks = options.sinks.filter((_, index) => known[index]);
    if (sinks.length === 0) return undefined;
    const monitor = await openMonitor(dir, {}, { ...options, sinks });
    return deliver(monitor, dir, options, {
      end: (signal) => (status ? monitor.finish({ status, signal }) : monitor.drain({ signal })),
    });
  });
  if (results.length > 0 || options.signal?.aborted) return results;
  throw new PushConfigError(
    `No run in ${state} has been pushed to these sinks. Name its PATH, or see episodekit status.`,
  );
}

const isSavedRun = (input: Input | SavedRun): input is SavedRun =>
  typeof input !== "string" && !(Symbol.asyncIterator in input);

/** The runs, once one of them has an episode: only then is it known what kind of run it is, and of which model. */
async function waitForRuns(paths: readonly Input[], options: PushOptions): Promise<SavedRun[]> {
  const { signal = anyOf() } = options;
  for (let first = true; !signal.aborted; first = false) {
    const runs = await findRuns(paths, options).catch(() => undefined);
    const [run, other] = runs ?? [];
    if (runs && (!run || other || run.path === "-" || (await hasEpisode(run, options)))) return runs;
    if (first) warner(options)({ code: "waiting", message: `Waiting for a run in ${paths.join(", ")}.` });
    await pause(WAIT_FOR_RUN_MS, signal);
  }
  return [];
}

/** One of several runs that fails does not stop the rest. */
async function inTurn<T extends { readonly name: string }>(
  runs: readonly T[],
  { signal, onResult }: PushOptions,
  pushOne: (run: T) => Promise<PushResult | undefined>,
): Promise<PushResult[]> {
  const results: PushResult[] = [];
  for (const run of runs) {
    if (signal?.aborted) break;
    const result = await pushOne(run).catch((error): PushResult => {
      if (runs.length === 1) throw error;
      return { ...emptyResult(run.name), error: errorMessage(error) };
    });
    if (!result) continue;
    results.push(result);
    await onResult?.(result);
  }
  return results;
}
