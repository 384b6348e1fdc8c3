import type { EpisodeItem, MetricsItem, ProblemItem, ReadOptions, SavedRun } from "@episodekit/reader";
import type { Command } from "commander";
import { EXIT, starting } from "./exit.ts";
import { type FilterFlags, openFilter } from "./filters.ts";
import { warn } from "./output.ts";
import { showProgress } from "./progress.ts";
import { openRejects, refuseToOverwrite, refuseToShare } from "./rejects.ts";

/** The values of the flags that `addInputFlags` and `addFilterFlags` declare. */
export interface InputFlags extends FilterFlags {
  readonly rejects?: string;
}

/** Adds the flags that every command that reads episodes shares. This file is light enough for a `command.ts`. */
export function addInputFlags(command: Command): Command {
  return command.option("--rejects <file>", "keep the lines that could not be read in this file");
}

export interface InputOptions extends Pick<ReadOptions, "exact" | "follow" | "settleMs" | "signal"> {
  /** False draws no bar, for a command that draws its own from `fraction`. */
  readonly progress?: boolean;
  /** Whether to name the files that lie in a run's folder and are not read. By default only at a terminal. */
  readonly noteUnread?: boolean;
  /** Takes each problem in place of stderr. */
  readonly onProblem?: (problem: ProblemItem) => unknown;
}

/** Iterate it for the episodes of every run in turn, or call `read` for one run at a time. */
export interface Input extends AsyncIterable<EpisodeItem> {
  readonly runs: readonly SavedRun[];
  /** How many problems there have been so far, over all runs. */
  readonly rejected: number;
  /** How many episodes the filters have left out so far, over all runs. */
  readonly filtered: number;
  /** The share of all the runs' bytes that has been read, if their size is known. */
  readonly fraction: number | undefined;
  /** The runs in one of the paths. */
  runsIn(path: string): readonly SavedRun[];
  /** Runs that go into one output need one map of `occurrences`, or a row that they share gets the same id twice. */
  read(run: SavedRun, occurrences?: Map<string, number>): AsyncIterable<EpisodeItem>;
  readMetrics(run: SavedRun): AsyncIterable<MetricsItem>;
  /** Throws a `StartError` if writing to this path, the value of `flag`, would change an input or the rejects. */
  refuseToOverwrite(path: string, flag: string): Promise<void>;
}

/**
 * Opens a command's PATHs. One that holds no run is a `StartError`. A problem goes to stderr, is counted,
 * is kept under `--rejects`, and makes the exit status 1. An episode that the filters leave out is only counted.
 */
export async function openInput(
  paths: readonly string[],
  flags: InputFlags,
  {
    progress = true,
    noteUnread = process.stderr.isTTY,
    onProblem = (problem) => warn(formatProblem(problem)),
    ...options
  }: InputOptions = {},
): Promise<Input> {
  const { findRuns, readMetrics, readRun } = await import("@episodekit/reader");
  const wanted = await openFilter(flags);
  const found = new Map<string, SavedRun[]>();
  for (const path of new Set(paths)) found.set(path, await starting(() => findRuns(path, { parquet })));
  const runs = distinct([...found.values()].flat());
  if (noteUnread) noteUnreadFiles(runs);
  const keep = flags.rejects === undefined ? undefined : await openRejects(flags.rejects, runs);
  const size = options.follow || runs.some((run) => run.path === "-") ? 0 : runs.reduce((n, run) => n + run.size, 0);
  const count = { bytes: 0, episodes: 0, rejected: 0, filtered: 0 };
  const fraction = () => (size > 0 ? count.bytes / size : undefined);
  const onBytes = (bytes: number) => {
    count.bytes += bytes;
  };

  async function reject(problem: ProblemItem): Promise<void> {
    count.rejected++;
    process.exitCode ||= EXIT.incomplete;
    keep?.(problem);
    await onProblem(problem);
  }

  async function* read(
    chosen: readonly SavedRun[],
    occurrences = new Map<string, number>(),
  ): AsyncGenerator<EpisodeItem> {
    const text = () => `${count.episodes.toLocaleString("en")} episodes`;
    const stop = progress ? showProgress(() => ({ fraction: fraction(), text: text() })) : undefined;
    try {
      for (const run of chosen) {
        for await (const item of readRun(run, { ...options, occurrences, onBytes, parquet })) {
          if (item.type === "episode") {
            count.episodes++;
            if (!wanted || wanted(item.episode, item)) yield item;
            else count.filtered++;
          } else {
            await reject(item);
          }
        }
      }
    } finally {
      stop?.();
    }
  }

  return {
    runs,
    get rejected() {
      return count.rejected;
    },
    get filtered() {
      return count.filtered;
    },
    get fraction() {
      return fraction();
    },
    runsIn: (path) => found.get(path) ?? [],
    read: (run, occurrences) => read([run], occurrences),
    async *readMetrics(run) {
      for await (const item of readMetrics(run, options)) {
        if (item.type === "metrics") yield item;
        else await reject(item);
      }
    },
    async refuseToOverwrite(path, flag) {
      await refuseToOverwrite(path, flag, runs);
      if (flags.rejects !== undefined) await refuseToShare(path, flag, flags.rejects);
    },
    [Symbol.asyncIterator]: () => read(runs),
  };
}

export function noteUnreadFiles(runs: readonly SavedRun[]): void {
  for (const file of runs.flatMap((run) => run.unread ?? [])) {
    warn(`${file} also holds episodes. It is not part of its folder's run, and is read only if you name it.`);
  }
}

/** A run that two paths lead to is read once. */
function distinct(runs: readonly SavedRun[]): SavedRun[] {
  const paths = new Set<string>();
  return runs.filter(({ path }) => path === "-" || (!paths.has(path) && paths.add(path)));
}

/** Training rows, for the reader to make episodes of. The libraries load only when a file turns out to be Parquet. */
export async function* parquet(path: string): AsyncGenerator<unknown> {
  const [{ readParquet }, { trainingColumns }] = await Promise.all([
    import("@episodekit/parquet"),
    import("@episodekit/samples"),
  ]);
  yield* readParquet(path, trainingColumns);
}

/** A problem as `file:line: field: cause`. */
export function formatProblem({ file, line, path, message }: ProblemItem): string {
  return `${file}:${line}: ${path === "" ? "" : `${path}: `}${message}`;
}
