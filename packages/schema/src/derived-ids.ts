import { isRawObject, merge, type RawObject } from "./exact/raw.ts";
import type { Episode } from "./model/episode.ts";
import { contentHash } from "./task-hash.ts";

const lacksId = (record: unknown) => isRawObject(record) && (record.id == null || record.id === "");

/**
 * Gives an id to an episode, and to each trace, that has none. It derives from the record as it was read
 * (`source`) and from how many identical records came before, which `occurrences` counts. So it is the
 * same on every read, and differs for two identical rows.
 */
export function withDerivedIds(episode: RawObject, source: RawObject, occurrences?: Map<string, number>): RawObject {
  if (!lacksId(episode) && !tracesOf(episode).some(lacksId)) return episode;
  const content = contentHash(source).slice(0, 32);
  const before = occurrences?.get(content) ?? 0;
  occurrences?.set(content, before + 1);
  return withIds(episode, (place) => contentHash([content, before, place]).slice(0, 32));
}

/** Stands for an id that was not written while an episode is validated. */
const PLACEHOLDER = "\0no id";

export const withPlaceholderIds = (episode: RawObject): RawObject => withIds(episode, () => PLACEHOLDER);

/** Changes each placeholder to "", in place. */
export function clearPlaceholderIds(episode: Episode): void {
  for (const record of [episode, ...episode.traces]) if (record.id === PLACEHOLDER) Object.assign(record, { id: "" });
}

const tracesOf = ({ traces }: RawObject): unknown[] => (Array.isArray(traces) ? traces : []);

function withIds(episode: RawObject, idAt: (place: string | number) => string): RawObject {
  const identify = (record: unknown, place: string | number) =>
    lacksId(record) ? merge(record as RawObject, { id: idAt(place) }) : record;
  const identified = identify(episode, "episode") as RawObject;
  const traces = tracesOf(episode);
  return traces.some(lacksId) ? { ...identified, traces: traces.map(identify) } : identified;
}
