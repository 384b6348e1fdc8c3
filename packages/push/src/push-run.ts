import { createMonitor, type LoadedSink, type Monitor, readStatus } from "@episodekit/monitor";
import type { SavedRun } from "@episodekit/reader";
import { allEnvironments } from "@episodekit/reader/follow";
import type { End, Run } from "@episodekit/sink";
import { usableCores } from "@episodekit/utils/cores";
import { deliver } from "./deliver.ts";
import { beforeWork } from "./errors.ts";
import { feed } from "./feed.ts";
import { unopenedReport } from "./refusals.ts";
import { RunSource, type SourceOptions } from "./source.ts";
import { noteModel, spoolFolder } from "./state.ts";
import type { PushOptions, PushResult } from "./types.ts";
import { anyOf, unlessAborted } from "./waiting.ts";
import { warner } from "./warnings.ts";

/** How often a followed run's sinks are checked for one that can now be given what it missed. */
const RECOVERY_CHECK_MS = 5000;

export type Ending = Partial<Pick<End, "status" | "error">>;

export interface RunOptions extends SourceOptions {
  readonly loaded: readonly LoadedSink[];
  /** How the run ended, given whether it made all its steps. Undefined leaves it open. */
  readonly endOf?: (madeAllSteps: boolean | undefined) => Ending | undefined;
  /** Called once the spool has been opened, and so `fresh` and `retry` have had their effect. */
  readonly onOpen?: (monitor: Monitor, dir: string) => void;
}

/** The result for a run of which nothing was sent. */
export const emptyResult = (name: string): PushResult => ({
  name,
  state: null,
  episodes: 0,
  filtered: 0,
  rejected: 0,
  nonFinite: 0,
  redaction: null,
  sinks: [],
  complete: false,
  unsent: false,
  alreadyDelivered: false,
});

/** Reads one run into its spool, and delivers it. Undefined if it was stopped before it began. */
export async function pushRun(saved: SavedRun, options: RunOptions): Promise<PushResult | undefined> {
  const { signal = anyOf(), follow } = options;
  const source = new RunSource(saved, options);
  const items = source.items();
  try {
    // A stream is known by its first episode. Any other run is identified first, while it is what was found.
    const known = saved.path === "-" ? undefined : await spoolFolder(saved, undefined, options);
    const first = (await unlessAborted(items.next(), signal))?.value || undefined;
    if (signal.aborted) return undefined;
    const dir = known ?? (await spoolFolder(saved, first?.type === "episode" ? first.episode : undefined, options));
    // No remote run is made for nothing. While following, the first episodes may still be waiting for annotations.
    const empty = follow ? first === undefined : first?.type !== "episode";
    if (empty && (options.fresh || !(await readStatus(dir)))) return nothingToPush(saved, source, options);

    const { name, kind, model, config } = saved;
    const named = options.run?.environments ?? (await allEnvironments(saved, { signal, parquet: options.parquet }));
    if (signal.aborted) return undefined;
    const kept = named.filter((id) => options.onlyEnvironments?.includes(id));
    const environments = kept.length > 0 ? kept : named;
    const monitor = await openMonitor(dir, { name, kind, model, environments, config }, options);
    options.onOpen?.(monitor, dir);
    await noteModel(dir, saved);
    async function* all() {
      if (first) yield first;
      yield* follow && saved.path !== "-" ? untilASinkRecovers(items, monitor) : items;
    }
    let ending: Ending | undefined;
    const endingNow = () =>
      (options.endOf ?? endOfPush(options))(source.steps && source.steps.made >= source.steps.max);
    const result = await deliver(monitor, dir, options, {
      source,
      feed: () => feed(monitor, all(), signal),
      end(overdue) {
        ending = endingNow();
        if (ending) warnIfShort(monitor, source, ending, options);
        return ending && monitor.finish({ ...ending, signal: overdue });
      },
    });
    return { ...result, path: saved.label, status: (ending ?? (options.keepOpen ? undefined : endingNow()))?.status };
  } finally {
    // Not awaited: a silent stream would hold it up.
    items.return(undefined).catch(() => {});
  }
}

/** Without a status, the monitor keeps an end that it holds already, such as the `failed` of a watched job. */
const endOfPush =
  ({ follow, status }: PushOptions) =>
  (): Ending | undefined =>
    follow ? undefined : { status };

function warnIfShort(monitor: Monitor, { steps }: RunSource, { status }: Ending, options: RunOptions): void {
  const completes = status === "completed" || (!status && !monitor.report().sinks.every((sink) => sink.finished));
  if (!steps || steps.made >= steps.max || options.status || !completes) return;
  const message = `${monitor.run.name} stopped after ${steps.made} of its ${steps.max} steps (max_steps), and is being marked completed. For such a run, use --status failed, --status cancelled or --keep-open.`;
  warner(options)({ code: "short_run", message });
}

/** Throws once a sink that was left behind has caught up, since only a new reading can give it what it missed. */
async function* untilASinkRecovers<T>(items: AsyncIterable<T>, monitor: Monitor): AsyncGenerator<T> {
  const check = () => {
    const { sinks } = monitor.report();
    const sink = sinks.find((one) => one.left_behind > 0 && one.pending === 0 && one.state === "delivering");
    if (sink) throw new Error(`${sink.name} has missed ${sink.left_behind} episodes`);
  };
  let checkAt = 0;
  for await (const item of items) {
    yield item;
    if (performance.now() < checkAt) continue;
    checkAt = performance.now() + RECOVERY_CHECK_MS;
    check();
  }
  check();
}

function nothingToPush({ name, label }: SavedRun, source: RunSource, options: RunOptions): PushResult {
  const { filtered, rejected, fault } = source;
  const sinks = options.loaded.map(unopenedReport);
  return {
    ...emptyResult(name),
    path: label,
    filtered,
    rejected,
    sinks,
    complete: rejected === 0 && !fault,
    inputFault: fault,
  };
}

export function openMonitor(dir: string, described: Partial<Run>, options: PushOptions): Promise<Monitor> {
  const { name = described.name, model = described.model, environments = described.environments } = options.run ?? {};
  const { sinks, cwd, builtins, redact, backoff, timeoutMs, deadlineMs, maxSpoolBytes, fresh, retry } = options;
  const passedOn = { sinks, cwd, builtins, redact, backoff, timeoutMs, deadlineMs, maxSpoolBytes, fresh, retry };
  const run = { ...described, name, model, environments };
  // A run that is followed has a job beside it, which needs the cores more.
  const cores = options.follow ? undefined : usableCores();
  return beforeWork(() =>
    createMonitor({ ...passedOn, dir, run, cores, whenFull: "wait", onWarning: warner(options) }),
  );
}
