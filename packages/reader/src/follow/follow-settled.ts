import { Reading } from "../episodes/reading.ts";
import { METRICS_FILES, rowsOf } from "../read-metrics.ts";
import { readConfig } from "../runs/config.ts";
import { listed, runFile } from "../runs/layout.ts";
import type { MetricsItem, ReadItem, SavedRun } from "../types.ts";
import { Follower, type FollowerOptions, type Look } from "./follower.ts";
import { RunProgress } from "./progress.ts";
import { Schedule } from "./schedule.ts";
import { Tail } from "./tail.ts";

export interface FollowSettledOptions extends Omit<FollowerOptions, "follow" | "asArrived"> {
  /**
   * Is asked once `ended` has aborted. True says that a writer may still be at work, so the reading ends without the
   * episodes that are not settled, unless the run's files show that it has finished.
   */
  readonly mayChange?: () => boolean;
  /** Is told how many episodes were left out for that reason, if any were. */
  readonly onUnsettled?: (count: number) => void;
  /** Also ends the reading once the run's files show that it has finished. */
  readonly untilFinished?: boolean;
  /** Also gives the rows of metrics. */
  readonly metrics?: boolean;
  /** Waits between looks at the run. By default it polls. */
  readonly schedule?: Pick<Schedule, "wait">;
}

/**
 * Reads a run as it grows, and gives each episode just as a reading of the finished run with `asArrived` will. It never
 * gives one to which more may be added. It throws `RunRewritten` when a resume changes what it has read.
 */
export async function* followSettled(
  run: SavedRun,
  options: FollowSettledOptions,
): AsyncGenerator<ReadItem | MetricsItem> {
  if (run.source) {
    throw new TypeError(`${run.label} is another tool's log, which cannot be followed. Read it once it is finished.`);
  }
  const { signal, ended, untilFinished, schedule = new Schedule(run.path) } = options;
  const config = await readConfig(run);
  if (config.problem) yield config.problem;
  const reading = new Reading(config.context, options);
  const follower = new Follower(run, config, reading, options);
  const progress = new RunProgress(run);
  const metrics = new Map(options.metrics ? METRICS_FILES.map((name) => [name, new Tail("reread")]) : []);
  const wake = AbortSignal.any([signal, ended].filter((one) => one !== undefined));
  let finished = false;
  try {
    for (let looks = 1; !signal?.aborted; looks++) {
      const last = ended?.aborted === true || (finished && untilFinished === true);
      const final: boolean = ended?.aborted ? !options.mayChange?.() || (await progress.hasFinished()) : finished;
      const { files, changed, whole }: Look = yield* follower.look({ final });
      // A run that seemed finished, and has changed since, is being written after all.
      const isOver = final && whole && !signal?.aborted && (ended?.aborted || !changed);
      if (isOver) {
        yield* follower.flush();
        yield* follower.orphans();
      }
      for (const [name, tail] of metrics) {
        const file = listed(runFile(run, name));
        if (!file || !(tail.hasChanged(file) || (final && tail.unfinished))) continue;
        for await (const records of tail.read(file, { signal, final })) yield* records.flatMap(rowsOf);
      }
      if (last && (isOver || (whole && !final))) break;
      // A file's last episode can wait for the next look, which shows whether it has more lines.
      if (looks > 1 && !signal?.aborted) options.onCaughtUp?.();
      finished = (untilFinished || follower.waiting > 0) && (await progress.isFinished(files));
      await schedule.wait(files, changed || looks === 1 || (finished && !isOver), wake);
    }
    if (ended?.aborted && follower.waiting > 0) options.onUnsettled?.(follower.waiting);
  } finally {
    await reading.close();
  }
}
