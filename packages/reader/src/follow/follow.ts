import type { Reading } from "../episodes/reading.ts";
import type { RunConfig } from "../runs/config.ts";
import type { ListedFile } from "../runs/layout.ts";
import type { ReadItem, ReadOptions, SavedRun } from "../types.ts";
import { Follower } from "./follower.ts";
import { Schedule } from "./schedule.ts";

/** A trainer's step takes minutes, and the run is silent for some of them. */
const SETTLE_MS = 10 * 60_000;
/** With no sign of a trainer, an episode waits only for a copy that is being written with it. */
const UNTRAINED_SETTLE_MS = 2000;

/** Reads a run as it grows, until the signal aborts. Every episode is given in the end, settled or not. */
export async function* follow(
  run: SavedRun,
  config: RunConfig,
  reading: Reading,
  options: ReadOptions,
): AsyncGenerator<ReadItem> {
  const { signal = new AbortController().signal } = options;
  const follower = new Follower(run, config, reading, options);
  const schedule = new Schedule(run.path);
  for (let looks = 1; !signal.aborted; looks++) {
    const { files, changed } = yield* follower.look();
    yield* follower.release(cutoffMs(files, config, options));
    // Only when all is still is it sure that a copy's original is not about to be read.
    if (!changed && !signal.aborted) yield* follower.orphans();
    // A file's last episode can wait for the next look, which shows whether it has more lines.
    if (looks > 1 && !signal.aborted) options.onCaughtUp?.();
    await schedule.wait(files, changed || looks === 1, signal);
  }
  yield* follower.flush();
}

/** Episodes that have waited since this time stop waiting. */
function cutoffMs(files: readonly ListedFile[], config: RunConfig, { settleMs }: ReadOptions): number {
  const trains = config.kind === "train" || files.some((file) => file.role !== "episodes");
  if (!trains && settleMs === undefined) return Date.now() - UNTRAINED_SETTLE_MS;
  const silent = settleMs === 0 || files.every((file) => Date.now() - file.modifiedMs >= (settleMs ?? SETTLE_MS));
  return silent ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY;
}
