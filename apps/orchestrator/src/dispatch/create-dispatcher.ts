import type { Episode } from "@episodekit/schema";
import type { RunContext } from "../context.ts";
import { Dispatcher, type GroupSource } from "./dispatcher.ts";
import { FailureWatch } from "./failure-watch.ts";
import type { Group } from "./group.ts";
import { stamp } from "./provenance.ts";
import { runEpisode } from "./run-episode.ts";

interface Options {
  readonly source: GroupSource;
  /** The least that the ramp lets through at once. */
  readonly burst: number;
  /** If this many episodes fail, the first ones sent, the run stops. */
  readonly failureSample: number;
  liveVersion?(): number;
  /** Sees each episode as soon as it has finished, however long it then waits to be taken. */
  onFinished?(episode: Episode, group: Group): void;
}

/** Enough episodes that one bad task cannot stop a run. */
export const failureSample = (groupSizes: readonly number[]) => Math.max(16, 3 * Math.max(...groupSizes));

/** A dispatcher under the run's limits, whose episodes arrive checked and stamped. */
export function createDispatcher(context: RunContext, options: Options): Dispatcher {
  const { config, progress, clock } = context;
  const watch = new FailureWatch(options.failureSample);
  return new Dispatcher({
    source: options.source,
    clock,
    concurrency: config.concurrency,
    pace: {
      burst: config.ramp ? Math.max(options.burst, Math.floor(config.concurrency / 10)) : Number.POSITIVE_INFINITY,
      spacingMs: config.episodes_per_minute ? 60_000 / config.episodes_per_minute : 0,
    },
    async runEpisode(group, signal) {
      const judge = watch.sending();
      progress.inFlight++;
      const episode = await runEpisode(context, group, signal).finally(() => progress.inFlight--);
      signal.throwIfAborted();
      progress.episodes++;
      if (!episode.ok) progress.failed++;
      const hopeless = judge(episode);
      // After this episode has been queued, so that it is logged with the others.
      if (hopeless) clock.after(0, () => context.fail(hopeless));
      const stamped = stamp(episode, group, context.run, options.liveVersion?.() ?? 0);
      try {
        options.onFinished?.(stamped, group);
      } catch (error) {
        context.fail(error);
      }
      return stamped;
    },
  });
}
