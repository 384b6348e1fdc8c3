import { isRawObject, type RawObject } from "./exact/raw.ts";
import { contentHash } from "./task-hash.ts";

const lacksId = (record: unknown) => isRawObject(record) && (record.id == null || record.id === "");

/**
 * Gives an id to an episode, and to each trace, that has none. It derives from the record as it was read
 * (`source`) and from how many identical records came before, which `occurrences` counts. So it is the
 * same on every read, and differs for two identical rows.
 */
export function withDerivedIds(episode: RawObject, source: RawObject, occurrences?: Map<string, number>): RawObject {
  const traces: unknown[] = Array.isArray(episode.traces) ? episode.traces : [];
  if (!lacksId(episode) && !traces.some(lacksId)) return episode;

  const content = contentHash(source).slice(0, 32);
  const before = occurrences?.get(content) ?? 0;
  occurrences?.set(content, before + 1);

  const identify = (record: unknown, place: string | number) =>
    lacksId(record) ? { ...(record as RawObject), id: contentHash([content, before, place]).slice(0, 32) } : record;
  const identified = identify(episode, "episode") as RawObject;
  return traces.length > 0 ? { ...identified, traces: traces.map(identify) } : identified;
}
