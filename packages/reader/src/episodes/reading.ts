import { problemAt, type RawRecord } from "../records.ts";
import type { RunContext } from "../runs/config.ts";
import type { ProblemItem, ReadItem } from "../types.ts";
import { type Assembled, annotationIn, assemble, toItem } from "./assemble.ts";
import { FileEpisodes } from "./file-episodes.ts";
import { type ParsedRecord, Parser, type ParserOptions } from "./parser.ts";
import { RecordStore, type StoredRecord } from "./record-store.ts";
import { idsOf, Updates } from "./updates.ts";

type Items = (Assembled | ProblemItem)[];

const MISSING_TRACE = { code: "missing-trace", path: "trace_id", message: "the run has no such trace" } as const;

/** What the files of one run share while it is read. */
export class Reading {
  readonly parser: Parser;
  readonly store = new RecordStore();
  readonly updates = new Updates(this.store);
  readonly #examples: number | undefined;

  constructor(context: RunContext, options: ParserOptions) {
    this.parser = new Parser(context, options);
    this.#examples = context.examples;
  }

  file(): FileEpisodes {
    return new FileEpisodes(this.parser, this.store, this.#examples);
  }

  /** The episode of these parts, with all that is known to add to it. It is a promise only if there is any. */
  assemble(parts: readonly ParsedRecord[], claimed: readonly StoredRecord[] = []): Items | Promise<Items> {
    const updates = this.updates.size > 0 ? [...claimed, ...this.updates.claim(idsOf(parts))] : claimed;
    if (updates.length === 0) return assemble(parts, [], this.parser);
    return this.store.take(updates).then((records) => assemble(parts, records, this.parser));
  }

  /** `assemble`, as the items that users get. */
  whole(parts: readonly ParsedRecord[], claimed?: readonly StoredRecord[]): ReadItem[] | Promise<ReadItem[]> {
    const items = this.assemble(parts, claimed);
    return Array.isArray(items) ? items.map(toItem) : items.then((all) => all.map(toItem));
  }

  close(): Promise<void> {
    return this.store.close();
  }

  /** `assembleOrphans`, as the items that users get. */
  async orphans(updates: readonly StoredRecord[]): Promise<ReadItem[]> {
    return (await this.assembleOrphans(updates)).map(toItem);
  }

  /**
   * What updates that no episode claimed come to. Copies in `effective` are then all there is of their episode.
   * An annotation has nothing to add to, which means that an episode is missing.
   */
  async assembleOrphans(updates: readonly StoredRecord[]): Promise<Items> {
    const items: Items = [];
    const later: RawRecord[] = [];
    let first: ParsedRecord | undefined;
    for (const record of await this.store.take(updates)) {
      if (first) {
        later.push(record);
      } else if (record.file.role === "annotations") {
        const result = annotationIn(record);
        items.push("problem" in result ? result.problem : problemAt(record, MISSING_TRACE));
      } else {
        const part = this.parser.parseOne(record);
        if (part.type === "part") first = part;
        else items.push(part);
      }
    }
    return first ? [...items, ...assemble([first], later, this.parser)] : items;
  }
}
