import { Reading } from "../episodes/reading.ts";
import { METRICS_FILES, rowOf } from "../read-metrics.ts";
import { readConfig } from "../runs/config.ts";
import { listed, runFile } from "../runs/layout.ts";
import type { MetricsItem, ReadItem, SavedRun } from "../types.ts";
import { Follower, type FollowerOptions } from "./follower.ts";
import { Schedule } from "./schedule.ts";
import { Tail } from "./tail.ts";

export interface FollowSettledOptions extends Omit<FollowerOptions, "strict" | "follow" | "settleMs" | "onCaughtUp"> {
  /** Aborts when the run's writer has gone. Then all is settled, and the reading ends after what is there. */
  readonly ended?: AbortSignal;
  /** Also gives the rows of metrics. */
  readonly metrics?: boolean;
  /** Waits between looks at the run. By default it polls. */
  readonly schedule?: Pick<Schedule, "wait">;
}

/**
 * Reads a run as it grows, and gives each episode just as a plain reading of the finished run will. Unlike `readRun`
 * with `follow`, it never gives one to which more may be added, not even when `signal` aborts. It throws `RunRewritten`
 * when a resume changes what it has read.
 */
export async function* followSettled(
  run: SavedRun,
  options: FollowSettledOptions,
): AsyncGenerator<ReadItem | MetricsItem> {
  const { signal, ended, schedule = new Schedule(run.path) } = options;
  const config = await readConfig(run);
  if (config.problem) yield config.problem;
  const reading = new Reading(config.context, options);
  const follower = new Follower(run, config, reading, { ...options, strict: true });
  const metrics = new Map(options.metrics ? METRICS_FILES.map((name) => [name, new Tail("reread")]) : []);
  const wake = AbortSignal.any([signal, ended].filter((one) => one !== undefined));
  try {
    while (!signal?.aborted) {
      const final = ended?.aborted === true;
      const { files, changed, whole } = yield* follower.look({ final });
      if (final && whole && !signal?.aborted) {
        yield* follower.flush();
        yield* follower.orphans();
      }
      for (const [name, tail] of metrics) {
        const file = listed(runFile(run, name));
        if (!file || !(tail.hasChanged(file) || (final && tail.unfinished))) continue;
        for await (const records of tail.read(file, { signal, final })) yield* records.map(rowOf);
      }
      if (final && whole) return;
      await schedule.wait(files, changed, wake);
    }
  } finally {
    await reading.close();
  }
}
