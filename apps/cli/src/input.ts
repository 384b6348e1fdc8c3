import type { Dataset, DatasetOptions, EpisodesOptions, Filter } from "@episodekit/dataset";
import type { EpisodeItem, ProblemItem, SavedRun } from "@episodekit/reader";
import { type Command, InvalidArgumentError } from "commander";
import { EXIT } from "./exit.ts";
import { collect } from "./options.ts";
import { describeNonFinite, warn } from "./output.ts";
import { showProgress } from "./progress.ts";
import { openRejects, refuseToOverwrite, refuseToShare } from "./rejects.ts";
import { keepHeapSmall, tuneCompiler } from "./tune-v8.ts";

/** From this much input on, the garbage that V8 would let grow is a large part of the memory. */
const LARGE_INPUT_BYTES = 512 << 20;

/** The values of the flags that `addInputFlags` and `addFilterFlags` declare. */
export interface InputFlags extends Filter, Omit<DatasetOptions, "onProblem"> {
  readonly rejects?: string;
  readonly source?: readonly string[];
}

/** Adds the flags of a command that asks a dataset. This file is light enough for a `command.ts`. */
export function addInputFlags(command: Command): Command {
  return addScanFlags(addRejectsFlag(command));
}

/** The input flags of a command that reads whole episodes, on one thread and with no index. */
export function addRejectsFlag(command: Command): Command {
  return addSourceFlag(command).option("--rejects <file>", "keep the lines that could not be read in this file");
}

export function addSourceFlag(command: Command): Command {
  const description = "read another tool's log with ./mine.mjs, or give a built-in source options: NAME[,key=value...]";
  return command.option("--source <spec>", description, collect);
}

/** Adds the flags for how a dataset is read. No result depends on them. */
export function addScanFlags(command: Command): Command {
  return command
    .option("--threads <n>", "read with at most this many threads (default: one for each core)", parseThreads)
    .option("--no-index", "neither use nor write the index in ~/.cache/episodekit");
}

function parseThreads(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Expected a whole number from 1.");
}

export interface InputOptions extends Pick<EpisodesOptions, "exact" | "includeDuplicates" | "includeSuperseded"> {
  /** The value of `--out`. It is refused if writing there would change an input or the rejects. */
  readonly out?: string;
  /** Whether to name the files that lie in a run's folder and are not read. By default only at a terminal. */
  readonly noteUnread?: boolean;
  /** Takes each problem in place of stderr. */
  readonly onProblem?: (problem: ProblemItem) => unknown;
}

/** Iterate it for the episodes of every run in turn, call `read` for one run at a time, or `ask` the dataset. */
export interface Input extends AsyncIterable<EpisodeItem> {
  readonly runs: readonly SavedRun[];
  /** How many problems there have been so far, over all runs. */
  readonly rejected: number;
  /** How many episodes the filters have left out so far, over all runs. */
  readonly filtered: number;
  /** Says how many numbers of the input became null, if any did. */
  noteNonFinite(): void;
  /** Says how many duplicates and superseded episodes were left out, and how many labels matched none. */
  noteLeftOut(): void;
  /** Shows the progress bar while `question` runs. */
  ask<Answer>(question: (dataset: Dataset) => Promise<Answer>): Promise<Answer>;
  read(run: SavedRun): AsyncIterable<EpisodeItem>;
}

/**
 * Opens a command's PATHs as a dataset. A problem goes to stderr, is kept under `--rejects`, and makes the exit
 * status 1.
 */
export async function openInput(
  paths: readonly string[],
  flags: InputFlags,
  {
    out = "-",
    noteUnread = process.stderr.isTTY,
    onProblem = (problem) => warn(formatProblem(problem)),
    ...options
  }: InputOptions = {},
): Promise<Input> {
  const { leftOutWarnings, openDataset, prepareFilter } = await import("@episodekit/dataset");
  tuneCompiler();
  // Bad filters are refused before any file is written.
  await prepareFilter(flags);
  const dataset = await openDataset(paths, { ...flags, sources: flags.source, onProblem: reject });
  const { runs } = dataset;
  if (noteUnread) noteUnreadFiles(runs);
  if (out !== "-") {
    await refuseToOverwrite(out, "--out", runs);
    if (flags.rejects !== undefined) await refuseToShare(out, flags.rejects);
    for (const file of [flags.labels ?? []].flat()) await refuseToShare(out, file, "--labels");
  }
  const keep = flags.rejects === undefined ? undefined : await openRejects(flags.rejects, runs, flags.labels);

  async function reject(problem: ProblemItem): Promise<void> {
    process.exitCode ||= EXIT.incomplete;
    keep?.(problem);
    await onProblem(problem);
  }

  const size = runs.some((run) => run.path === "-") ? 0 : runs.reduce((n, run) => n + run.size, 0);
  if (size >= LARGE_INPUT_BYTES) keepHeapSmall();
  const fraction = () => (size > 0 ? dataset.progress.bytes / size : undefined);
  const text = () => `${dataset.progress.episodes.toLocaleString("en")} episodes`;
  const showBar = () => showProgress(() => ({ fraction: fraction(), text: text() }));

  async function* read(chosen: readonly SavedRun[]): AsyncGenerator<EpisodeItem> {
    const hideBar = showBar();
    try {
      yield* dataset.episodes({ ...flags, ...options, runs: chosen });
    } finally {
      hideBar();
    }
  }

  return {
    runs,
    get rejected() {
      return dataset.progress.rejected;
    },
    get filtered() {
      return dataset.progress.filtered;
    },
    noteNonFinite() {
      if (dataset.progress.nonFinite > 0) warn(describeNonFinite(dataset.progress.nonFinite));
    },
    noteLeftOut() {
      const { duplicates, superseded, unmatchedLabels } = dataset.progress;
      for (const note of leftOutWarnings({ duplicates, superseded, unmatched_labels: unmatchedLabels })) warn(note);
    },
    ask: (question) => question(dataset).finally(showBar()),
    read: (run) => read([run]),
    [Symbol.asyncIterator]: () => read(runs),
  };
}

export function noteUnreadFiles(runs: readonly SavedRun[]): void {
  for (const file of runs.flatMap((run) => run.unread ?? [])) {
    warn(`${file} also holds episodes. It is not part of its folder's run, and is read only if you name it.`);
  }
}

/** A problem as `file:line: field: cause`. */
export function formatProblem({ file, line, path, message }: ProblemItem): string {
  return `${file}:${line}: ${path === "" ? "" : `${path}: `}${message}`;
}
