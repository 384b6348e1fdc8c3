import type { SetAside } from "@episodekit/monitor";
import type { Objects } from "./objects.ts";
import type { SinkRecord } from "./records.ts";

/** A description has to fit in a message. */
const MAX_REASON_CHARACTERS = 4096;

/** An episode that a sink refused. */
export interface SetAsideObject extends Omit<SetAside, "file"> {
  readonly sink: string;
  /** The object store, and the object in it that holds the episode as one line of JSONL. */
  readonly bucket: string;
  readonly object: string;
}

const prefixOf = (sink: string) => `set-aside/${sink}/`;

export function putSetAside(
  objects: Objects,
  sink: string,
  episode: Omit<SetAside, "file"> & { readonly position: number },
  line: Uint8Array,
) {
  const { position, id, kind, step, reason } = episode;
  const description = JSON.stringify({ id, kind, step, reason: reason.slice(0, MAX_REASON_CHARACTERS) });
  return objects.put(prefixOf(sink) + position, line, description);
}

export async function listSetAside(objects: Objects, { sink, progress }: SinkRecord): Promise<SetAsideObject[]> {
  if (progress.settled.set_aside === 0) return [];
  const prefix = prefixOf(sink);
  return (await objects.list(prefix))
    .filter(({ name }) => Number(name.slice(prefix.length)) <= progress.cursor)
    .map(({ bucket, name, description = "{}" }) => ({ sink, ...JSON.parse(description), bucket, object: name }));
}
