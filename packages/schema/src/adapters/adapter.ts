import { mapList } from "@episodekit/utils";
import { isRawObject, type RawObject } from "../exact/raw.ts";

/** What a run's folder and configs know. It only fills what an older record lacks, and never overrides. */
export interface RecordContext {
  /** The environment's id. */
  readonly env?: string;
  readonly model?: string;
  readonly runId?: string;
  readonly runName?: string;
  /** What the record was dispatched for. It is work of a training run only if there is a `step` too. */
  readonly kind?: "train" | "eval";
  readonly step?: number;
  /** The task of a classic row whose `id` does not name it. Only the row's place in its file can tell. */
  readonly taskIndex?: number;
}

/**
 * One pure step from an older shape towards the model. It recognises a shape and never a version number,
 * because upstream reused version 1 for several layouts. Once it has run, it no longer applies.
 */
export interface Adapter {
  readonly id: string;
  /** Asked of every line that is read, so it must be cheap. */
  applies(record: RawObject): boolean;
  /** Names the generation that this shape marks. The first adapter to name one decides. */
  generation?(record: RawObject): string;
  upgrade(record: RawObject, context: RecordContext): RawObject;
}

/** Lifts a step on one trace to a step on the episode that holds it. */
export function onEachTrace({ id, applies, upgrade }: Omit<Adapter, "generation">): Adapter {
  const matches = (trace: unknown): trace is RawObject => isRawObject(trace) && applies(trace);
  return {
    id,
    applies: (episode) => Array.isArray(episode.traces) && episode.traces.some(matches),
    upgrade: (episode, context) => ({
      ...episode,
      traces: mapList(episode.traces as unknown[], (trace) => (matches(trace) ? upgrade(trace, context) : trace)),
    }),
  };
}
