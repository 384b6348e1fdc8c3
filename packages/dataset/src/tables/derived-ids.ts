import { range } from "@episodekit/aggregates/tables";
import { groupBy } from "@episodekit/utils";
import type { Origins } from "./origins.ts";

/** Rows without an id that may be identical, and how many of them have been counted. */
interface Lookalikes {
  readonly rows: number[];
  readonly counts: Map<string | undefined, number>;
  counted: number;
}

/**
 * An id that was not written is derived from a hash of its record and the number of identical records before it. That
 * hash costs more than reading the record, so it is taken only where two rows have the same `likeness`.
 */
export class DerivedIds {
  readonly #origins: Origins;
  readonly #hashRecord: (row: number) => Promise<string | undefined>;
  readonly #lookalikes = new Map<number, Lookalikes>();
  readonly #hashes = new Map<string, string | undefined>();
  readonly #before = new Map<number, number>();
  #rowsSorted = 0;

  constructor(origins: Origins, hashRecord: (row: number) => Promise<string | undefined>) {
    this.#origins = origins;
    this.#hashRecord = hashRecord;
  }

  /** How many identical records came before that of a row. */
  async countBefore(row: number): Promise<number> {
    const { derived, likeness } = this.#origins.columns.episodes;
    for (; this.#rowsSorted <= row; this.#rowsSorted++) {
      if (!derived[this.#rowsSorted]) continue;
      const key = likeness[this.#rowsSorted] as number;
      const group: Lookalikes = this.#lookalikes.get(key) ?? { rows: [], counts: new Map(), counted: 0 };
      if (group.rows.push(this.#rowsSorted) === 1) this.#lookalikes.set(key, group);
    }
    const group = this.#lookalikes.get(likeness[row] as number) as Lookalikes;
    if (group.rows[0] === row) return 0;
    while (!this.#before.has(row)) {
      const next = group.rows[group.counted] as number;
      const hash = await this.#hash(next);
      const before = group.counts.get(hash) ?? 0;
      this.#before.set(next, before);
      group.counts.set(hash, before + 1);
      group.counted++;
    }
    return this.#before.get(row) as number;
  }

  /** For each row without an id, in their order, something that is equal for copies of a record in different files. */
  async fingerprints(fileOf: (row: number) => string): Promise<Map<number, string>> {
    const { derived, likeness } = this.#origins.columns.episodes;
    const withoutId = range(0, this.#origins.sizes.episodes).filter((row) => derived[row]);
    const fingerprints = new Map(withoutId.map((row) => [row, ""]));
    for (const rows of groupBy(withoutId, (row) => likeness[row]).values()) {
      const differ = (of: (row: number) => string) => rows.some((row) => of(row) !== of(rows[0] as number));
      const needsHash = differ(fileOf) && differ((row) => this.#bytesKey(row));
      for (const row of rows) fingerprints.set(row, (needsHash && (await this.#hash(row))) || this.#bytesKey(row));
    }
    return fingerprints;
  }

  /** Equal for records of the same bytes. */
  #bytesKey(row: number): string {
    const { likeness, checksum } = this.#origins.columns.episodes;
    return `${likeness[row]} ${checksum[row]}`;
  }

  async #hash(row: number): Promise<string | undefined> {
    const key = this.#bytesKey(row);
    if (!this.#hashes.has(key)) this.#hashes.set(key, await this.#hashRecord(row));
    return this.#hashes.get(key);
  }
}
