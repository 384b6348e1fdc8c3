// The two forms of an Inspect log, each as a header and its samples.
import type { LogPath } from "@episodekit/reader";
import { type Fields, fields } from "@episodekit/recorder/messages";
import { errorMessage } from "@episodekit/utils";
import { Archive } from "./archive.ts";

export interface InspectLog {
  readonly header: Fields;
  samples(): AsyncIterable<{ readonly value?: unknown; readonly problem?: string; readonly line: number }>;
  close(): void;
}

export async function openLog(file: LogPath): Promise<InspectLog> {
  if (!(await file.head()).startsWith("PK")) {
    const { members, items } = await file.withList("samples");
    // Inspect writes the header first. If it has been moved, the log was recognised by being read whole.
    const header = fields(fields(members).eval ? members : await file.first());
    return { header, samples: items, close() {} };
  }
  const archive = await Archive.open(file.path);
  try {
    // An unfinished log has only what it started with.
    const header = await archive.json(archive.entries.has("header.json") ? "header.json" : "_journal/start.json");
    return { header: fields(header), samples: () => samplesOf(archive), close: () => archive.close() };
  } catch (error) {
    archive.close();
    throw error;
  }
}

const SAMPLE_ENTRY = /^(samples\/.*_epoch_\d+)(?:\.json|\/(sample|metadata)\.json|\/(\w+)\/(\d+)\.json)$/s;

async function* samplesOf(archive: Archive) {
  const samples = new Map<string, RegExpExecArray[]>();
  for (const name of archive.entries.keys()) {
    const match = SAMPLE_ENTRY.exec(name);
    const prefix = match?.[1];
    if (prefix) samples.get(prefix)?.push(match) ?? samples.set(prefix, [match]);
  }
  let line = 0;
  for (const [prefix, entries] of samples) {
    line++;
    const whole = `${prefix}.json`;
    yield await (archive.entries.has(whole) ? archive.json(whole) : joinChunks(archive, prefix, entries)).then(
      (value) => ({ value, line }),
      (error) => ({ problem: errorMessage(error), line }),
    );
  }
}

/** A large sample, whose lists are stored in chunks that are named by their first index, as one that is stored whole. */
async function joinChunks(archive: Archive, prefix: string, entries: readonly RegExpExecArray[]): Promise<Fields> {
  async function list(name: string): Promise<unknown[]> {
    const chunks = entries.filter((entry) => entry[3] === name).sort((a, b) => Number(a[4]) - Number(b[4]));
    let all: unknown[] = [];
    for (const chunk of chunks) {
      if (Number(chunk[4]) !== all.length) throw new Error(`${chunk[0]}: the chunk before it is missing`);
      all = all.concat(await archive.json(chunk[0]));
    }
    return all;
  }
  const { message_refs, ...shell } = fields(await archive.json(`${prefix}/sample.json`));
  const metadata = `${prefix}/metadata.json`;
  const pool = await list("messages");
  return {
    ...shell,
    metadata: archive.entries.has(metadata) ? await archive.json(metadata) : {},
    messages: inRanges(pool, message_refs),
    events: await list("events"),
    events_data: { messages: pool },
    attachments: { ...(await list("attachments")) },
  };
}

/** The items in these half-open ranges. */
export function inRanges<Item>(pool: readonly Item[], ranges: unknown): Item[] {
  return Array.isArray(ranges) ? ranges.flatMap(([start, end]) => pool.slice(start, end)) : [];
}
