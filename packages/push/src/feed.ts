import { setImmediate } from "node:timers/promises";
import type { Monitor } from "@episodekit/monitor";
import type { EpisodeItem, MetricsItem } from "@episodekit/reader";
import { stringifyEpisode } from "@episodekit/schema";

/** How far reading may run ahead of the spool, in characters. */
const WINDOW = 2 * 1024 * 1024;
/** A batch takes dozens of turns of the event loop to deliver, so long turns would leave the sinks idle. */
const TURN_MS = 1;

/** Logs every item. Calls overlap, so that many small episodes share a write, but only up to a window. */
export async function feed(
  monitor: Monitor,
  first: EpisodeItem,
  rest: AsyncIterator<EpisodeItem>,
  signal: AbortSignal,
) {
  let earlier: Promise<unknown> | undefined;
  let ahead = 0;
  let turnEnds = 0;
  for (let item: EpisodeItem | undefined = first; item && !signal.aborted; item = (await rest.next()).value) {
    const { episode, step, kind } = item;
    const logged = monitor.log(episode, { step, kind });
    if (performance.now() >= turnEnds) {
      await setImmediate();
      turnEnds = performance.now() + TURN_MS;
    }
    ahead += stringifyEpisode(episode).length;
    if (ahead < WINDOW / 2) continue;
    await earlier;
    earlier = logged;
    ahead = 0;
  }
}

export async function feedMetrics(monitor: Monitor, rows: AsyncIterable<MetricsItem>): Promise<void> {
  // With the present as its time, a row would be a new one at every push.
  for await (const { values, step, time = 0 } of rows) await monitor.logMetrics(values, { step, time });
}

/** The promise's value, or undefined as soon as `signal` aborts. */
export function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const onAbort = () => resolve(undefined);
    if (signal.aborted) onAbort();
    signal.addEventListener("abort", onAbort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", onAbort));
  });
}
