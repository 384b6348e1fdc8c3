import {
  createMonitor,
  findSpools,
  type LoadedSink,
  loadSinks,
  type Monitor,
  type MonitorOptions,
  readStatus,
  type SinkEntry,
  type Warning,
} from "@episodekit/monitor";
import type { SavedRun } from "@episodekit/reader";
import type { Run } from "@episodekit/sink";
import { counted } from "../../accounts.ts";
import { EXIT, StartError, starting } from "../../exit.ts";
import { type Input, openInput } from "../../input.ts";
import { catchInterrupt, type Interrupt } from "../../interrupt.ts";
import { spoolSinks } from "../../jetstream.ts";
import { warn } from "../../output.ts";
import { showProgress } from "../../progress.ts";
import { builtinSinks, checkOutputs } from "../../sinks.ts";
import { userStateFolder } from "../../state.ts";
import type { PushFlags } from "./flags.ts";
import { conclude } from "./outcome.ts";
import { describeSource, feed, feedMetrics, spoolFolder, unlessAborted } from "./source.ts";

/** `status` lists them all. */
const MAX_SET_ASIDE_SHOWN = 20;

interface Push {
  readonly flags: PushFlags;
  readonly entries: readonly SinkEntry[];
  readonly sinks: readonly LoadedSink[];
  readonly state: string;
  readonly interrupt: Interrupt;
  readonly severalRuns?: boolean;
}

export async function run(paths: readonly string[], flags: PushFlags): Promise<void> {
  const entries = [...(flags.sink ?? []), ...(await spoolSinks(flags))];
  if (entries.length === 0) throw new StartError("Say where to deliver, with --sink or --spool.");
  const sinks = await starting(() => loadSinks(entries, { builtins: builtinSinks(flags) }));
  const push = { flags, entries, sinks, state: flags.state ?? userStateFolder(), interrupt: catchInterrupt() };
  try {
    await (paths.length > 0 ? pushPaths(paths, push) : drainState(push));
  } finally {
    // A sink that hangs may hold a socket or a timer, and stdin may still be open.
    process.stdout.write("", () => setTimeout(() => process.exit(), 500).unref());
  }
}

async function pushPaths(paths: readonly string[], push: Push): Promise<void> {
  const { flags, interrupt } = push;
  const input = await openInput(paths, flags, { follow: flags.follow, signal: interrupt.signal, progress: false });
  if (input.runs.length > 1 && flags.follow) throw new StartError("--follow takes one run, and there are several.");
  if (input.runs.length > 1 && (await starting(() => findSpools(push.state)).catch(() => []))[0] === push.state) {
    throw new StartError(`${push.state} holds the state of one run, and there are several. Choose another --state.`);
  }
  checkOutputs(push.sinks, paths);
  await inTurn(input.runs, push, (saved) => pushRun(saved, input, { ...push, severalRuns: input.runs.length > 1 }));
}

/** One of several that cannot start does not stop the rest. */
async function inTurn<T>(runs: readonly T[], { interrupt }: Push, pushOne: (run: T) => Promise<void>): Promise<void> {
  for (const one of runs) {
    if (interrupt.signal.aborted) return;
    await pushOne(one).catch((error) => {
      if (runs.length === 1) throw error;
      warn(`episodekit: ${error.message}`);
      process.exitCode ||= EXIT.incomplete;
    });
  }
}

async function pushRun(saved: SavedRun, input: Input, push: Push): Promise<void> {
  const { flags, interrupt } = push;
  const rejectedBefore = input.rejected;
  const items = input.read(saved)[Symbol.asyncIterator]();
  const first = (await unlessAborted(items.next(), interrupt.signal))?.value;
  if (interrupt.signal.aborted) return;
  const dir = await spoolFolder(push.state, saved, first);
  if (!first && (flags.fresh || !(await readStatus(dir)))) {
    // No remote run is made for nothing.
    const nothing = { url: null, delivered: 0, pending: 0, set_aside: 0, skipped: 0, dropped: 0, left_behind: 0 };
    const sinks = push.sinks.map(({ id, sink }) => ({
      id,
      name: sink.name,
      ...nothing,
      finished: false,
      problem: null,
    }));
    const outcome = { name: saved.name, state: null, episodes: 0, rejected: input.rejected - rejectedBefore, sinks };
    return conclude(outcome, { before: [], ending: false }, flags);
  }

  const monitor = await open({ dir, sinks: push.entries, fresh: flags.fresh }, describeSource(saved, first), push);
  await deliver(monitor, dir, push, {
    fraction: () => input.fraction,
    rejected: () => input.rejected - rejectedBefore,
    async feed() {
      if (first) await feed(monitor, first, items, interrupt.signal);
      // Last, because the Platform takes only so many rows a minute, and episodes would wait behind them.
      const wanted = flags.metrics && saved.kind === "train" && !interrupt.signal.aborted;
      if (wanted) await feedMetrics(monitor, input.readMetrics(saved));
    },
    end: (signal) => monitor.finish({ status: "completed", signal }),
  });
}

async function drainState(push: Push): Promise<void> {
  const { flags, state } = push;
  const needsPath = flags.fresh ? "--fresh" : flags.follow && "--follow";
  if (needsPath) throw new StartError(`${needsPath} needs a PATH.`);
  const dirs = await starting(() => findSpools(state));
  if (dirs.length === 0) throw new StartError(`Nothing has been pushed with the state in ${state}. Name a PATH.`);

  let matched = false;
  await inTurn(dirs, push, async (dir) => {
    // Any other sink would only get an empty run: what it lacks can come only from the run's PATH.
    const known = (await starting(() => readStatus(dir)))?.sinks ?? [];
    const sinks = push.entries.filter((_, index) => known.some(({ id }) => id === push.sinks[index]?.id));
    if (sinks.length === 0) return;
    matched = true;
    const monitor = await open({ dir, sinks }, {}, push);
    await deliver(monitor, dir, push, { end: (signal) => monitor.drain({ signal }) });
  });
  if (!matched && !process.exitCode) {
    throw new StartError(`No run in ${state} has been pushed to these sinks. Name its PATH, or see episodekit status.`);
  }
}

function open(
  options: Pick<MonitorOptions, "dir" | "sinks" | "fresh">,
  described: Partial<Run>,
  { flags, severalRuns }: Push,
) {
  const { name = described.name, model = described.model, env: environments = described.environments } = flags;
  let setAside = 0;
  const onWarning = ({ code, message }: Warning) => {
    if (code !== "set_aside" || ++setAside <= MAX_SET_ASIDE_SHOWN) warn(message);
  };
  return starting(() =>
    createMonitor({
      ...options,
      run: { ...described, name, model, environments },
      builtins: builtinSinks({ json: flags.json, severalRuns }),
      redact: flags.redact && {},
      retry: flags.retry,
      deadlineMs: flags.deadline * 1000,
      maxSpoolBytes: flags.maxSpool && flags.maxSpool * 2 ** 20,
      whenFull: "wait",
      onWarning,
    }),
  );
}

interface Work {
  readonly feed?: () => Promise<unknown>;
  readonly fraction?: () => number | undefined;
  readonly rejected?: () => number;
  readonly end: (signal: AbortSignal) => Promise<unknown>;
}

async function deliver(monitor: Monitor, dir: string, { flags, interrupt }: Push, work: Work): Promise<void> {
  const before = monitor.report().sinks;
  const stopProgress = showProgress(() => {
    const { summary, sinks } = monitor.report();
    const pending = Math.max(0, ...sinks.map((sink) => sink.pending));
    const read = work.fraction ? work.fraction() : 1;
    const text = `${counted(summary.episodes, "episode")}, ${pending.toLocaleString("en")} pending`;
    return { fraction: read && read * (1 - pending / Math.max(1, summary.episodes)), text };
  });
  let ending = false;
  try {
    if (work.feed) await unlessAborted(work.feed(), interrupt.signal);
    // Only an input that was read to its end may finish a run.
    ending = !flags.keepOpen && !flags.follow && !interrupt.signal.aborted;
    if (ending) await work.end(interrupt.overdue);
  } finally {
    await monitor.close({ deadlineMs: flags.deadline * 1000, signal: interrupt.overdue });
    stopProgress();
  }
  const { summary, sinks, rejected } = monitor.report();
  const outcome = {
    name: monitor.run.name,
    state: dir,
    episodes: summary.episodes,
    rejected: rejected + (work.rejected?.() ?? 0),
    sinks,
  };
  // With no input there may be no end to send, and then only a problem shows that one is still owed.
  ending &&= work.feed !== undefined || sinks.some(({ problem }) => problem !== null);
  await conclude(outcome, { before, ending }, flags);
}
