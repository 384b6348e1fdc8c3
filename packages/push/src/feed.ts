import { setImmediate } from "node:timers/promises";
import type { Monitor } from "@episodekit/monitor";
import type { EpisodeItem, MetricsItem } from "@episodekit/reader";
import { stringifyEpisode } from "@episodekit/schema";

/** How far reading may run ahead of the spool, in characters. */
const WINDOW = 2 * 1024 * 1024;
const METRICS_ROW_SIZE = 8192;
/** A batch takes dozens of turns of the event loop to deliver, so long turns would leave the sinks idle. */
const TURN_MS = 1;

/** Logs every item. Calls overlap, so that many small episodes share a write, but only up to a window. */
export async function feed(monitor: Monitor, items: AsyncIterable<EpisodeItem | MetricsItem>, signal: AbortSignal) {
  let earlier: Promise<unknown> | undefined;
  let latest: Promise<unknown> | undefined;
  let ahead = 0;
  let turnEnds = 0;
  for await (const item of items) {
    if (signal.aborted) return;
    latest =
      item.type === "episode"
        ? monitor.log(item.episode, { step: item.step, kind: item.kind })
        : // With the present as its time, a row would be a new one at every push.
          monitor.logMetrics(item.values, { step: item.step, time: item.time ?? 0 });
    if (performance.now() >= turnEnds) {
      await setImmediate();
      turnEnds = performance.now() + TURN_MS;
    }
    ahead += item.type === "episode" ? (item.bytes ?? stringifyEpisode(item.episode)).length : METRICS_ROW_SIZE;
    if (ahead < WINDOW / 2) continue;
    await earlier;
    earlier = latest;
    ahead = 0;
  }
  await latest;
}
