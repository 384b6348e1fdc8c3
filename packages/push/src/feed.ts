import { setImmediate } from "node:timers/promises";
import type { Monitor } from "@episodekit/monitor";
import type { EpisodeItem, MetricsItem } from "@episodekit/reader";
import { stringifyEpisode } from "@episodekit/schema";

/** How far reading may run ahead of the spool. */
const WINDOW_BYTES = 8 * 1024 * 1024;
const METRICS_ROW_BYTES = 8192;
/** A batch takes dozens of turns of the event loop to deliver, so long turns would leave the sinks idle. */
const TURN_MS = 0.1;

/** Logs every item. Calls overlap, so that many episodes share a write, but only up to a window. */
export async function feed(monitor: Monitor, items: AsyncIterable<EpisodeItem | MetricsItem>, signal: AbortSignal) {
  const turns: { readonly logged: Promise<unknown>; readonly bytes: number }[] = [];
  let logged: Promise<unknown> | undefined;
  let [turnBytes, windowBytes, turnEnds] = [0, 0, 0];
  for await (const item of items) {
    if (signal.aborted) return;
    if (item.type === "episode") {
      // A text that was put together from pieces would wait as a thousand objects.
      const json = item.json ?? Buffer.from(stringifyEpisode(item.episode));
      logged = monitor.log(json, { step: item.step, kind: item.kind });
      turnBytes += json.length;
    } else {
      // With the present as its time, a row would be a new one at every push.
      logged = monitor.logMetrics(item.values, { step: item.step, time: item.time ?? 0, producer: item.producer });
      turnBytes += METRICS_ROW_BYTES;
    }
    if (performance.now() < turnEnds) continue;
    turns.push({ logged, bytes: turnBytes });
    windowBytes += turnBytes;
    turnBytes = 0;
    await setImmediate();
    while (windowBytes > WINDOW_BYTES) {
      const oldest = turns.shift();
      await oldest?.logged;
      windowBytes -= oldest?.bytes ?? windowBytes;
    }
    turnEnds = performance.now() + TURN_MS;
  }
  await logged;
}
