import { hash } from "node:crypto";
import { isRecord } from "@episodekit/schema/internal";
import { type RawRecord, readRecords } from "../records.ts";
import type { ListedFile } from "../runs/layout.ts";
import type { ReadOptions } from "../types.ts";
import { tryParse } from "../values.ts";

interface Mark {
  readonly offset: number;
  readonly line: number;
  readonly digest: string;
  /** Reading can begin again right there. Otherwise it begins at the top, and passes over what came before. */
  readonly seekable: boolean;
}

const digestOf = (record: RawRecord) => hash("sha1", record.fault ?? record.bytes, "base64");

/** A record that its writer may still be writing. */
const isUnfinished = (record: RawRecord) =>
  record.last === true && (record.fault !== undefined || !isRecord(tryParse(record.bytes)));

/**
 * Gives each record of a changing file once. No file stays open: each reading finds the last record again, and if
 * that has moved, as when upstream resumes a run, the file is read anew and known records are passed over.
 */
export class Tail {
  /** The file has been replaced or rewritten at least once. */
  rewritten = false;

  #listed: ListedFile | undefined;
  #last: Mark | undefined;
  readonly #given = new Map<string, number>();
  #toPassOver = new Map<string, number>();

  hasChanged({ inode, size, modifiedMs }: ListedFile): boolean {
    return inode !== this.#listed?.inode || size !== this.#listed.size || modifiedMs !== this.#listed.modifiedMs;
  }

  async *read(file: ListedFile, options: ReadOptions): AsyncGenerator<RawRecord[]> {
    if (this.#listed && file.inode !== this.#listed.inode) this.#startOver();
    this.#listed = file;
    if (yield* this.#readOn(file, options)) return;
    this.#startOver();
    yield* this.#readOn(file, options);
  }

  /** Returns false, having given nothing, if the last record is not where it was. */
  async *#readOn(file: ListedFile, options: ReadOptions): AsyncGenerator<RawRecord[], boolean> {
    let expected = this.#last;
    for await (const records of readRecords(file, { ...options, start: expected?.seekable ? expected : undefined })) {
      const fresh: RawRecord[] = [];
      for (const record of records) {
        if ((expected && record.offset < expected.offset) || isUnfinished(record)) continue;
        const { offset, line } = record;
        const digest = digestOf(record);
        if (expected) {
          if (offset !== expected.offset || digest !== expected.digest) return false;
          expected = undefined;
          continue;
        }
        this.#last = { offset, line, digest, seekable: record.plain && record.outermost === true };
        if (this.#isNew(digest)) fresh.push(record);
      }
      yield fresh;
    }
    return expected === undefined || options.signal?.aborted === true;
  }

  #isNew(digest: string): boolean {
    const known = this.#toPassOver.get(digest) ?? 0;
    if (known > 0) this.#toPassOver.set(digest, known - 1);
    else this.#given.set(digest, (this.#given.get(digest) ?? 0) + 1);
    return known === 0;
  }

  #startOver(): void {
    this.rewritten = true;
    this.#last = undefined;
    this.#toPassOver = new Map(this.#given);
  }
}
