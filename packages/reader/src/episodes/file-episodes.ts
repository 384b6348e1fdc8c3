import type { RawRecord } from "../records.ts";
import type { ProblemItem } from "../types.ts";
import { tryParse } from "../values.ts";
import { isNumberedRow, NumberedRows } from "./numbered-rows.ts";
import type { ParsedRecord, Parser } from "./parser.ts";
import type { RecordStore, StoredRecord } from "./record-store.ts";
import { groupSiblings, mayHaveSiblings, sharedId } from "./siblings.ts";
import { WrongFile } from "./wrong-file.ts";

/** The parts of one episode, or a problem. */
export type Found = ParsedRecord[] | ProblemItem;

const isSibling = (part: ParsedRecord): boolean =>
  mayHaveSiblings(part) && sharedId(tryParse(part.record.bytes)) !== undefined;

/**
 * Turns one file's records into episodes. Where an episode is spread over several records, its last one can be
 * anywhere, so from the first such record on the file is only indexed, and `rest` gives its episodes. The same
 * goes for classic rows whose tasks only the whole file tells.
 */
export class FileEpisodes {
  readonly #parser: Parser;
  readonly #store: RecordStore;
  readonly #rows: NumberedRows;
  readonly #wrongFile = new WrongFile();
  /** By the episode id that they share, or else each under a key of its own. */
  readonly #waiting = new Map<string | symbol, StoredRecord[]>();

  constructor(parser: Parser, store: RecordStore, examples?: number) {
    this.#parser = parser;
    this.#store = store;
    this.#rows = new NumberedRows(store, examples);
  }

  /** Whether records wait for `rest`. From then on, every record must go through `add`. */
  get waiting(): boolean {
    return this.#waiting.size > 0 || this.#rows.found;
  }

  /** Whether nothing is held back, so that a new `FileEpisodes` could go on from here after one call of `skip`. */
  get resumable(): boolean {
    return !this.waiting && this.#wrongFile.ruledOut;
  }

  /** In place of `add`, for a record that is known to be a whole episode. Returns the problems that come before it. */
  skip(): ProblemItem[] {
    return this.#wrongFile.episode();
  }

  add(record: RawRecord): Found[] {
    if (this.waiting) {
      if (this.#rows.found) this.#rows.add(record);
      else this.#wait(record);
      return [];
    }
    const found: Found[] = [];
    for (const part of this.#parser.parse(record)) {
      if (part.type === "problem") {
        found.push(...this.#wrongFile.problem(part));
        continue;
      }
      found.push(...this.#wrongFile.episode());
      if (this.#rows.found || isNumberedRow(part)) this.#rows.add(part.record);
      else if (isSibling(part)) this.#wait(part.record);
      else found.push([part]);
    }
    return found;
  }

  /** What has been waiting for the end of the file. While that still grows, its newest episode waits on. */
  async *rest({ growing = false } = {}): AsyncGenerator<Found> {
    yield* this.#wrongFile.end();
    for await (const record of this.#rows.take()) {
      if ("type" in record) yield record;
      else yield* this.#parser.parse(record).map((part) => (part.type === "part" ? [part] : part));
    }
    for (const [key, stored] of this.#waiting) {
      if (growing && this.#waiting.size === 1) return;
      this.#waiting.delete(key);
      const parsed = (await this.#store.take(stored)).flatMap((record) => this.#parser.parse(record));
      yield* parsed.filter((part) => part.type === "problem");
      yield* groupSiblings(parsed.filter((part) => part.type === "part"));
    }
  }

  #wait(record: RawRecord): void {
    const key = sharedId(tryParse(record.bytes)) ?? Symbol();
    const siblings = this.#waiting.get(key) ?? [];
    siblings.push(this.#store.put(record));
    this.#waiting.set(key, siblings);
  }
}
