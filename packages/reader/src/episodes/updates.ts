import type { Episode } from "@episodekit/schema";
import type { RawRecord } from "../records.ts";
import type { ProblemItem } from "../types.ts";
import { member, textAt, tryParse } from "../values.ts";
import { annotationIn } from "./assemble.ts";
import { Parser } from "./parser.ts";
import type { Shelf, Shelved } from "./shelf.ts";
import { sharedId } from "./siblings.ts";

/** How upstream begins these records. Reading the id from there saves parsing half a run before its first episode. */
const COPY_HEAD = /^\{"id": ?"([\w-]+)", ?"env":/;
const ANNOTATION_HEAD = /^\{"version": ?\d+, ?"trace_id": ?"([\w-]+)"/;

export interface Update extends Shelved {
  /** It says that the trace has been used, so nothing more is needed to call its episode settled. */
  readonly settles: boolean;
}

/** The copies in `effective` and the annotations, by the id of the episode or trace that they add to. */
export class Updates {
  readonly #shelf: Shelf;
  readonly #byId = new Map<string, Update[]>();
  /** It counts apart from the run's parser, so that a copy with no id derives the same one as its original. */
  readonly #parser = new Parser({}, { exact: false });

  constructor(shelf: Shelf) {
    this.#shelf = shelf;
  }

  get size(): number {
    return this.#byId.size;
  }

  /** Returns the problems, if it cannot tell what the record adds to. */
  add(record: RawRecord): ProblemItem[] {
    const head = record.fault ? "" : record.bytes.toString("latin1", 0, 160);
    if (record.file.role === "annotations") {
      const id = ANNOTATION_HEAD.exec(head)?.[1];
      const result = id === undefined ? annotationIn(record) : { annotation: { trace_id: id } };
      if ("problem" in result) return [result.problem];
      this.#keep(result.annotation.trace_id, record, record.bytes.includes('"effective"'));
      return [];
    }

    const id = COPY_HEAD.exec(head)?.[1] ?? (record.fault ? undefined : writtenId(tryParse(record.bytes)));
    if (id !== undefined) {
      this.#keep(id, record, true);
      return [];
    }
    return this.#parser.parse(record).flatMap((part) => {
      if (part.type === "problem") return part;
      this.#keep(part.episode.traces[0]?.id ?? part.episode.id, part.record, true);
      return [];
    });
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

  #keep(id: string, record: RawRecord, settles: boolean): void {
    const updates = this.#byId.get(id) ?? [];
    // The one plain chunk of a live run's annotations is about to be compressed.
    updates.push({ ...this.#shelf.put(record, { fileMayGo: record.file.role === "annotations" }), settles });
    this.#byId.set(id, updates);
  }
}

/** Every id that an update to these parts of an episode may be filed under. */
export function idsOf(parts: readonly { episode: Episode }[]): string[] {
  return parts.flatMap(({ episode }) => [episode.id, ...episode.traces.map((trace) => trace.id)]);
}

function writtenId(record: unknown): string | undefined {
  const isEpisodeOrTrace = (member(record, "traces") ?? member(record, "nodes")) !== undefined;
  return isEpisodeOrTrace ? (sharedId(record) ?? textAt(record, "id")) : undefined;
}
