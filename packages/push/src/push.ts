import { createMonitor, findSpools, type LoadedSink, loadSinks, readStatus } from "@episodekit/monitor";
import { findRuns, type SavedRun, type Source } from "@episodekit/reader";
import { errorMessage } from "@episodekit/schema/internal";
import type { Run } from "@episodekit/sink";
import { deliver } from "./deliver.ts";
import { beforeWork, PushConfigError } from "./errors.ts";
import { feed, feedMetrics, unlessAborted } from "./feed.ts";
import { checkOutputs, withSubfolders } from "./outputs.ts";
import { RunSource } from "./source.ts";
import { defaultStateFolder, isSpool, spoolFolder } from "./state.ts";
import type { PushOptions, PushResult } from "./types.ts";

/**
 * Delivers each run in these files, folders or streams to the sinks, as a remote run of its own, and ends it. The same
 * call again resumes, and sends only what is missing. It rejects with a `PushConfigError` if it cannot start. An outage
 * or a bad record is no error: see each result's `complete`.
 * @since 1.1.0
 */
export async function push(
  sources: Source | SavedRun | readonly (Source | SavedRun)[],
  options: PushOptions,
): Promise<PushResult[]> {
  const { state = defaultStateFolder() } = options;
  const sinks = await beforeWork(() => loadSinks(options.sinks, options));
  const given = [sources].flat();
  const paths = given.filter((source): source is Source => !isSavedRun(source));
  const runs = [...given.filter(isSavedRun), ...(await beforeWork(() => findRuns(paths, options)))];
  if (runs.length > 1 && options.follow) throw new PushConfigError("--follow takes one run, and there are several.");
  if (runs.length > 1 && (await isSpool(state))) {
    throw new PushConfigError(`${state} holds the state of one run, and there are several. Choose another --state.`);
  }
  checkOutputs(sinks, [...paths.filter((path) => typeof path === "string"), ...runs.map((run) => run.label)]);
  await options.onRuns?.(runs);
  const entries = runs.length > 1 ? withSubfolders(options.sinks, sinks) : options.sinks;
  return inTurn(runs, options, (run) => pushRun(run, state, sinks, { ...options, sinks: entries }));
}

/**
 * Delivers what the state folder still holds for these sinks, and any end that was intended. It reads no run.
 * @since 1.1.0
 */
export async function pushPending(options: Omit<PushOptions, "fresh" | "follow">): Promise<PushResult[]> {
  const { state = defaultStateFolder() } = options;
  const loaded = await beforeWork(() => loadSinks(options.sinks, options));
  const dirs = await beforeWork(() => findSpools(state));
  if (dirs.length === 0) throw new PushConfigError(`Nothing has been pushed with the state in ${state}. Name a PATH.`);

  const spools = dirs.map((name) => ({ name }));
  const results = await inTurn(spools, options, async ({ name: dir }) => {
    // Any other sink would only get an empty run: what it lacks can come only from the run's PATH.
    const known = (await beforeWork(() => readStatus(dir)))?.sinks ?? [];
    const sinks = options.sinks.filter((_, index) =>
      known.some(({ id }) => id === loaded[index]?.id || id === loaded[index]?.formerId),
    );
    if (sinks.length === 0) return undefined;
    const monitor = await openMonitor(dir, {}, { ...options, sinks });
    return deliver(monitor, dir, options, { end: (signal) => monitor.drain({ signal }) });
  });
  if (results.length > 0 || options.signal?.aborted) return results;
  throw new PushConfigError(
    `No run in ${state} has been pushed to these sinks. Name its PATH, or see episodekit status.`,
  );
}

const isSavedRun = (source: Source | SavedRun): source is SavedRun =>
  typeof source !== "string" && !(Symbol.asyncIterator in source);

const NOTHING = { state: null, episodes: 0, rejected: 0, sinks: [], unsent: false, alreadyDelivered: false };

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
      return { ...NOTHING, name: run.name, complete: false, error: errorMessage(error) };
    });
    if (!result) continue;
    results.push(result);
    await onResult?.(result);
  }
  return results;
}

async function pushRun(saved: SavedRun, state: string, sinks: readonly LoadedSink[], options: PushOptions) {
  const { signal = new AbortController().signal } = options;
  const source = new RunSource(saved, options);
  const episodes = source.episodes();
  const first: Awaited<ReturnType<typeof episodes.next>> | undefined = await unlessAborted(episodes.next(), signal);
  if (signal.aborted) return undefined;
  const dir = await spoolFolder(state, saved, first?.value);
  // No remote run is made for nothing.
  if (first?.done && (options.fresh || !(await readStatus(dir)))) return nothingToPush(saved, source, sinks);

  const { name, kind, model, environments, config } = saved;
  const monitor = await openMonitor(dir, { name, kind, model, environments, config }, options);
  return deliver(monitor, dir, options, {
    source,
    async feed() {
      if (first?.value) await feed(monitor, first.value, episodes, signal);
      // Last, because the Platform takes only so many rows a minute, and episodes would wait behind them.
      const wanted = options.metrics !== false && saved.kind === "train" && !signal.aborted;
      if (wanted) await feedMetrics(monitor, source.metrics());
    },
    end: (overdue) => monitor.finish({ status: "completed", signal: overdue }),
  });
}

function nothingToPush({ name }: SavedRun, { rejected }: RunSource, loaded: readonly LoadedSink[]): PushResult {
  const account = { url: null, delivered: 0, pending: 0, set_aside: 0, skipped: 0, dropped: 0, left_behind: 0 };
  const backlog = { pending_metrics: 0, dropped_metrics: 0, backlog_bytes: 0, backlog_age_ms: 0 };
  const idle = { ...account, ...backlog, state: "delivering", last_success: null } as const;
  const sinks = loaded.map(({ id, sink }) => ({ id, name: sink.name, ...idle, finished: false, problem: null }));
  return { ...NOTHING, name, rejected, sinks, complete: rejected === 0 };
}

function openMonitor(dir: string, described: Partial<Run>, options: PushOptions) {
  const { name = described.name, model = described.model, environments = described.environments } = options.run ?? {};
  const run = { ...described, name, model, environments };
  return beforeWork(() => createMonitor({ ...options, dir, run, whenFull: "wait" }));
}
