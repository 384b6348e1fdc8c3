import { isRawObject, type RawObject } from "../exact/raw.ts";

/**
 * One pure step from an older shape towards the model. It recognises a shape and never a version number,
 * because upstream reused version 1 for several layouts. Once it has run, it no longer applies.
 */
export interface Adapter {
  readonly id: string;
  applies(record: RawObject): boolean;
  upgrade(record: RawObject): RawObject;
}

/** Lifts a step on one trace to a step on the episode that holds it. */
export function onEachTrace({ id, applies, upgrade }: Adapter): Adapter {
  const matches = (trace: unknown): trace is RawObject => isRawObject(trace) && applies(trace);
  return {
    id,
    applies: (episode) => Array.isArray(episode.traces) && episode.traces.some(matches),
    upgrade: (episode) => ({
      ...episode,
      traces: (episode.traces as unknown[]).map((trace) => (matches(trace) ? upgrade(trace) : trace)),
    }),
  };
}
