import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { isRecord } from "@episodekit/utils";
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

export interface TailOptions extends ReadOptions {
  /** Leaves for later the records that were begun after the file was listed. */
  readonly asListed?: boolean;
  /** The writer has gone, so a record that it left unfinished is given as it is. */
  readonly final?: boolean;
}

/** Something that had been read is no longer in the run: it was deleted, cut or replaced, as by a resume. */
export class RunRewritten extends Error {
  constructor(file: string) {
    super(`${file} was removed or rewritten while it was being read`);
  }
}

const digestOf = (record: RawRecord) => hash("sha1", record.fault ?? record.bytes, "base64");

/** A record that its writer may still be writing. */
const isUnfinished = (record: RawRecord) =>
  record.last === true && (record.fault !== undefined || !isRecord(tryParse(record.bytes)));

/** A record's offset is in the decoded text, which is the listed file's own even if that has been sealed since. */
const isPastListing = (record: RawRecord, file: ListedFile) =>
  record.offset >= file.size && (record.plain || /\d\.jsonl$/.test(file.path));

/** Gives each record of a changing file once. No file stays open: each reading finds the last record again. */
export class Tail {
  /** The file ends in a record that has not been given. */
  unfinished = false;
  /** The file went between its listing and its reading, as a chunk does when it is sealed. */
  missed = false;

  #listed: ListedFile | undefined;
  #last: Mark | undefined;
  /** How often each record has been given, by its digest. */
  readonly #given: Map<string, number> | undefined;
  #toPassOver = new Map<string, number>();

  /** After a rewrite, `reread` gives the records that are new, and `throw` throws `RunRewritten`. */
  constructor(onRewrite: "reread" | "throw") {
    if (onRewrite === "reread") this.#given = new Map();
  }

  hasChanged({ inode, size, modifiedMs }: ListedFile): boolean {
    const listed = this.#listed;
    return this.missed || inode !== listed?.inode || size !== listed.size || modifiedMs !== listed.modifiedMs;
  }

  /** Whether this listing shows by itself that the file was replaced or cut. Compressing it does not count. */
  isReplacedBy({ path, inode, size }: ListedFile): boolean {
    return path === this.#listed?.path && (inode !== this.#listed.inode || size < this.#listed.size);
  }

  async *read(file: ListedFile, options: TailOptions): AsyncGenerator<RawRecord[]> {
    if (this.isReplacedBy(file)) this.#startOver(file);
    else if (this.#last && file.path !== this.#listed?.path) this.#last = { ...this.#last, seekable: false };
    this.#listed = file;
    if (yield* this.#readOn(file, options)) return;
    this.#startOver(file);
    yield* this.#readOn(file, options);
  }

  /** Returns false, having given nothing, if the last record is not where it was. */
  async *#readOn(file: ListedFile, options: TailOptions): AsyncGenerator<RawRecord[], boolean> {
    let expected = this.#last;
    this.unfinished = this.missed = false;
    for await (const records of readRecords(file, { ...options, start: expected?.seekable ? expected : undefined })) {
      const fresh: RawRecord[] = [];
      for (const record of records) {
        this.missed = record.fault !== undefined && record.last === true && !existsSync(file.path);
        if (this.missed || (!expected && options.asListed && isPastListing(record, file))) {
          yield fresh;
          return true;
        }
        if (expected && record.offset < expected.offset) continue;
        this.unfinished = !options.final && isUnfinished(record);
        if (this.unfinished) continue;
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
    else this.#given?.set(digest, (this.#given.get(digest) ?? 0) + 1);
    return known === 0;
  }

  #startOver(file: ListedFile): void {
    if (!this.#given) throw new RunRewritten(file.label);
    this.#last = undefined;
    this.#toPassOver = new Map(this.#given);
  }
}
