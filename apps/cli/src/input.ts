import { type Dataset, type EpisodesOptions, leftOutWarnings, openDataset, prepareFilter } from "@episodekit/dataset";
import type { EpisodeItem, ProblemItem, SavedRun } from "@episodekit/reader";
import { EXIT } from "./exit.ts";
import { keepHeapSmall } from "./heap.ts";
import type { InputFlags } from "./input-flags.ts";
import { describeNonFinite, formatProblem, noteUnreadFiles, warn } from "./output.ts";
import { showProgress } from "./progress.ts";
import { openRejects, refuseToOverwrite, refuseToShare } from "./rejects.ts";

/** From this much input on, the garbage that V8 would let grow is a large part of the memory. */
const LARGE_INPUT_BYTES = 512 << 20;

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
