import { crc32 } from "node:zlib";
import type { Episode } from "@episodekit/schema";
import type { RawRecord } from "../records.ts";
import type { ProblemItem } from "../types.ts";
import { member, textAt, tryParse } from "../values.ts";
import { annotationIn } from "./assemble.ts";
import { Parser } from "./parser.ts";
import type { RecordStore, StoredRecord } from "./record-store.ts";
import { sharedId } from "./siblings.ts";
import { splitLine } from "./split-line.ts";

/** How upstream begins these records. Reading the id from there saves parsing half a run before its first episode. */
const COPY_HEAD = /^\{"id": ?"([\w-]+)", ?"env":/;
const ANNOTATION_HEAD = /^\{"version": ?\d+, ?"trace_id": ?"([\w-]+)"/;

const ANNOTATION_START = Buffer.from('{"version"');

export interface Update extends StoredRecord {
  /** The CRC-32 of its bytes, which tells whether an episode that was indexed with it is still the same. */
  checksum: number;
}

/** The copies in `effective` and the annotations, by the id of the episode or trace that they add to. */
export class Updates {
  readonly #store: Pick<RecordStore, "put">;
  readonly #byId = new Map<string, Update[]>();
  /** It counts apart from the run's parser, so that a copy with no id derives the same one as its original. */
  readonly #parser = new Parser({}, { exact: false });

  constructor(store: Pick<RecordStore, "put">) {
    this.#store = store;
  }

  get size(): number {
    return this.#byId.size;
  }

  /** Returns the problems, if it cannot tell what the record adds to. */
  add(record: RawRecord): ProblemItem[] {
    // Only the start of most records is looked at here, which would not show that the line holds two.
    const mayHoldTwo = record.file.role === "annotations" && record.bytes.includes(ANNOTATION_START, 1);
    const pieces = mayHoldTwo && tryParse(record.bytes) === undefined ? splitLine(record) : undefined;
    return pieces ? pieces.flatMap((piece) => this.#addOne(piece)) : this.#addOne(record);
  }

  #keep(id: string, record: RawRecord): [] {
    // The one plain chunk of a live run's annotations is about to be compressed.
    const update = this.#store.put(record, { fileMayGo: record.file.role === "annotations" }) as Update;
    update.checksum = crc32(record.bytes);
    const earlier = this.#byId.get(id);
    if (earlier) earlier.push(update);
    else this.#byId.set(id, [update]);
    return [];
  }

  #addOne(record: RawRecord): ProblemItem[] {
    const head = record.fault ? "" : record.bytes.toString("latin1", 0, 160);
    if (record.file.role === "annotations") {
      const id = ANNOTATION_HEAD.exec(head)?.[1];
      const result = id === undefined ? annotationIn(record) : { annotation: { trace_id: id } };
      return "problem" in result ? [result.problem] : this.#keep(result.annotation.trace_id, record);
    }

    const id = COPY_HEAD.exec(head)?.[1] ?? (record.fault ? undefined : writtenId(tryParse(record.bytes)));
    if (id !== undefined) return this.#keep(id, record);
    return this.#parser
      .parse(record)
      .flatMap((part) =>
        part.type === "problem" ? part : this.#keep(part.episode.traces[0]?.id ?? part.episode.id, part.record),
      );
  }

  peek(id: string): readonly Update[] {
    return this.#byId.get(id) ?? [];
  }

  /** Removes and returns what adds to the episode with these ids. */
  claim(ids: readonly string[]): Update[] {
    return ids.flatMap((id) => {
      const updates = this.#byId.get(id) ?? [];
      this.#byId.delete(id);
      return updates;
    });
  }

  /** Removes and returns, by id, what no episode has claimed. */
  unclaimed(): [string, Update[]][] {
    const rest = [...this.#byId];
    this.#byId.clear();
    return rest;
  }
}

/** Every id that an update to these parts of an episode may be filed under. */
export function idsOf(parts: readonly { episode: Episode }[]): string[] {
  const ids: string[] = [];
  for (const { episode } of parts) {
    ids.push(episode.id);
    for (const trace of episode.traces) ids.push(trace.id);
  }
  return ids;
}

function writtenId(record: unknown): string | undefined {
  const isEpisodeOrTrace = (member(record, "traces") ?? member(record, "nodes")) !== undefined;
  return isEpisodeOrTrace ? (sharedId(record) ?? textAt(record, "id")) : undefined;
}
