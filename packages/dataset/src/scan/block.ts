import type { ProblemItem } from "@episodekit/reader";
import { type Assembled, idsOf, type Location } from "@episodekit/reader/internal";
import { decodeRows, encodeRows } from "./columns.ts";

/** What a job made of one episode, with the episode's place and all else that the result depends on. */
export interface Entry<Value> {
  readonly type: "episode";
  readonly location: Location;
  readonly line: number;
  readonly generation: string;
  readonly nonFinite: number;
  /** The ids that its annotations and copies are filed under. */
  readonly ids: readonly string[];
  /** Stands for the annotations and copies that it was made with. 0 if there were none. */
  readonly updatesKey: number;
  /** For each record whose ids were derived: the hash of its content, and how many such records came before it. */
  readonly derived: readonly (readonly [hash: string, before: number])[];
  readonly value: Value;
}

export type Item<Value> = Entry<Value> | ProblemItem;

export function toEntry<Value>(episode: Assembled, updatesKey: number, value: Value): Entry<Value> {
  const { location, line, generation, nonFinite = 0, parts } = episode;
  const derived: [string, number][] = [];
  for (const { contentHash, record } of parts) if (contentHash) derived.push([contentHash, record.before ?? 0]);
  return { type: "episode", location, line, generation, nonFinite, ids: idsOf(parts), updatesKey, derived, value };
}

/** Consecutive items of one file. It holds them as objects or as columns, and makes the other form when asked. */
export class Block<Value> {
  /** The label of the file. */
  readonly file: string;
  #items: readonly Item<Value>[] | undefined;
  #bytes: Uint8Array | undefined;

  constructor(file: string, content: { items?: readonly Item<Value>[]; bytes?: Uint8Array | undefined }) {
    this.file = file;
    this.#items = content.items;
    this.#bytes = content.bytes;
  }

  get items(): readonly Item<Value>[] {
    // The file may have been named by another path when the bytes were stored.
    this.#items ??= (decodeRows(this.bytes) as Item<Value>[]).map((item) =>
      item.type === "problem" ? { ...item, file: this.file } : item,
    );
    return this.#items;
  }

  get bytes(): Uint8Array {
    this.#bytes ??= encodeRows(this.#items ?? []);
    return this.#bytes;
  }
}
