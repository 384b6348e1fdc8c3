import type { Chunks } from "./bytes/chunks.ts";
import type { Found } from "./episodes/file-episodes.ts";
import { Reading } from "./episodes/reading.ts";
import { follow } from "./follow/follow.ts";
import { type RecordOptions, readRecords } from "./records.ts";
import { AsArrived } from "./runs/as-arrived.ts";
import { readConfig } from "./runs/config.ts";
import { pipes } from "./runs/describe.ts";
import { findRuns } from "./runs/find-runs.ts";
import { listFiles, type RunFile, runFile } from "./runs/layout.ts";
import type { Input, ReadItem, ReadOptions, SavedRun } from "./types.ts";

/** The episodes and problems of every run that `findRuns` finds in these inputs, one run after another. */
export async function* readEpisodes(
  inputs: Input | readonly Input[],
  options: ReadOptions = {},
): AsyncGenerator<ReadItem> {
  const runs = await findRuns(inputs, options);
  if (options.follow && runs.length > 1)
    throw new TypeError(`Only one run can be followed, and there are ${runs.length}.`);
  const { occurrences = new Map() } = options;
  for (const run of runs) yield* readRun(run, { ...options, occurrences });
}

/**
 * The episodes and problems of one run, in the order in which they were written, each episode once and whole.
 * Bad input is never thrown: it is an item, and the reading goes on.
 */
export async function* readRun(run: SavedRun, options: ReadOptions = {}): AsyncGenerator<ReadItem> {
  if (options.follow && run.path !== "-") return yield* follow(run, options);
  const config = await readConfig(run);
  if (config.problem) yield config.problem;
  const reading = new Reading(config.context, options);
  try {
    const { files, chunks } = await openFiles(run, options.signal);
    const asArrived = options.asArrived ? AsArrived.of(run, config, reading) : undefined;
    yield* readFiles(files, reading, { ...options, chunks }, asArrived);
  } finally {
    await reading.close();
  }
}

/** The files that one reading of a run goes through. A stream is one file, whose bytes are `chunks`. */
export async function openFiles(run: SavedRun, signal?: AbortSignal): Promise<{ files: RunFile[]; chunks?: Chunks }> {
  const pipe = pipes.get(run);
  if (pipe) return { files: [runFile(run, "")], chunks: pipe.read(signal) };
  if (run.path === "-")
    throw new TypeError("A stream can be read only through the very object that `findRuns` returned.");
  const files = await listFiles(run);
  // A file that has gone since it was found is then reported, by the attempt to open it.
  return { files: files.length === 0 && run.size > 0 ? [runFile(run, "")] : files };
}

async function* readFiles(
  files: readonly RunFile[],
  reading: Reading,
  options: RecordOptions,
  asArrived: AsArrived | undefined,
): AsyncGenerator<ReadItem> {
  const { signal } = options;
  const itemsOf = (found: Found) => (Array.isArray(found) ? reading.whole(found) : [found]);

  for (const file of files.filter(({ role }) => role !== "episodes")) {
    for await (const records of readRecords(file, options))
      yield* records.flatMap((record) => (asArrived?.isEpochMark(record) ? [] : reading.updates.add(record)));
  }

  for (const file of files.filter(({ role }) => role === "episodes")) {
    const episodes = reading.file();
    for await (const records of readRecords(file, options)) {
      for (const record of records) {
        if (signal?.aborted) return;
        for (const found of episodes.add(record)) {
          const items = itemsOf(asArrived ? await asArrived.firstCopy(found) : found);
          for (const item of Array.isArray(items) ? items : await items) yield item;
        }
      }
    }
    for await (const found of episodes.rest()) {
      if (signal?.aborted) return;
      yield* await itemsOf(found);
    }
  }

  for (const [, updates] of reading.updates.unclaimed()) {
    if (signal?.aborted) return;
    yield* await reading.orphans(updates);
  }
}
