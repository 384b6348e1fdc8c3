import type { Episode } from "./model/episode.ts";

/**
 * Whether a reward or a metric is named by a number. JavaScript moves such keys to the front, and rewards are summed in
 * written order, so the record must be read exactly even if the caller did not ask.
 */
export function scoresNeedOrder({ traces }: Episode): boolean {
  return traces.some(({ rewards, metrics }) => startsWithNumber(rewards) || startsWithNumber(metrics));
}

function startsWithNumber(map: object): boolean {
  for (const key in map) return /^\d+$/.test(key);
  return false;
}
