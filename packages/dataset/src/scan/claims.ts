import { crc32 } from "node:zlib";
import type { RawRecord, Reading } from "@episodekit/reader/internal";
import type { Batch } from "./batch.ts";
import type { Item } from "./block.ts";

const ID_KEY = Buffer.from('"id":');
const ID_VALUE = /^ ?"([^"\\]+)"/;
const MAX_ID_BYTES = 140;

/**
 * What an episode takes from the rest of its run: the annotations and copies that are filed under its ids, and its
 * turn among identical records. An entry from a worker or the index is right if it assumed what is due to it now.
 */
export class Claims {
  readonly #reading: Reading;
  readonly #occurrences: Map<string, number>;

  constructor(reading: Reading, occurrences: Map<string, number>) {
    this.#reading = reading;
    this.#occurrences = occurrences;
  }

  /** Stands for the unclaimed updates of these ids. */
  updatesKey(ids: readonly string[]): number {
    if (this.#reading.updates.size === 0) return 0;
    return [...new Set(ids)].reduce((sum, id) => sum + this.#keyOf(id), 0);
  }

  #keyOf(id: string): number {
    const updates = this.#reading.updates.peek(id);
    const places = updates.map(({ file, offset, line, checksum }) => `${file.name} ${offset} ${line} ${checksum}`);
    return updates.length === 0 ? 0 : 1 + crc32(places.join());
  }

  /** Takes for these items what reading their records would have. Takes nothing, and is false, if any assumed wrongly. */
  settle(items: readonly Item<unknown>[]): boolean {
    const { updates, store } = this.#reading;
    const claimed = new Set<string>();
    const counts = new Map<string, number>();
    for (const item of items) {
      if (item.type === "problem") continue;
      const due = updates.size === 0 ? 0 : this.updatesKey(item.ids.filter((id) => !claimed.has(id)));
      if (item.updatesKey !== due) return false;
      if (due !== 0) for (const id of item.ids) claimed.add(id);
      for (const [hash, before] of item.derived) {
        if (before !== (counts.get(hash) ?? this.#occurrences.get(hash) ?? 0)) return false;
        counts.set(hash, before + 1);
      }
    }
    for (const update of updates.claim([...claimed])) store.discard(update);
    for (const [hash, count] of counts) this.#occurrences.set(hash, count);
    return true;
  }

  /** The updates that these records are likely to claim, found without parsing them. */
  async foresee(records: readonly RawRecord[]): Promise<Batch["updates"]> {
    const found = new Map<string, NonNullable<ReturnType<Batch["updates"]["get"]>>>();
    if (this.#reading.updates.size === 0) return found;
    for (const { bytes } of records) {
      for (let at = bytes.indexOf(ID_KEY); at >= 0; at = bytes.indexOf(ID_KEY, at + 1)) {
        const id = ID_VALUE.exec(bytes.toString("latin1", at + ID_KEY.length, at + MAX_ID_BYTES))?.[1] ?? "";
        const key = found.has(id) ? 0 : this.#keyOf(id);
        if (key !== 0) found.set(id, { key, records: await this.#reading.peekUpdates(id) });
      }
    }
    return found;
  }
}
