import type { RecordContext } from "@episodekit/schema";
import { problemAt, type RawRecord } from "../records.ts";
import type { ReadItem, ReadOptions } from "../types.ts";
import { AnnotationArrays } from "./annotation-arrays.ts";
import { annotationIn, assemble } from "./assemble.ts";
import { FileEpisodes } from "./file-episodes.ts";
import { Parser, type Part } from "./parser.ts";
import { Shelf, type Shelved } from "./shelf.ts";
import { idsOf, Updates } from "./updates.ts";

/** What the files of one run share while it is read. */
export class Reading {
  readonly parser: Parser;
  readonly shelf = new Shelf();
  readonly updates = new Updates(this.shelf);
  readonly #arrays = new AnnotationArrays();

  constructor(context: RecordContext, options: ReadOptions) {
    this.parser = new Parser(context, options);
  }

  file(): FileEpisodes {
    return new FileEpisodes(this.parser, this.shelf);
  }

  /** The episode of these parts, with all that is known to add to it. It is a promise only if there is any. */
  whole(parts: readonly Part[], claimed: readonly Shelved[] = []): ReadItem[] | Promise<ReadItem[]> {
    const updates = this.updates.size > 0 ? [...claimed, ...this.updates.claim(idsOf(parts))] : claimed;
    if (updates.length === 0) return assemble(parts, [], this.parser);
    return this.shelf
      .take(updates)
      .then(async (records) => assemble(parts, await this.#arrays.attach(records), this.parser));
  }

  async close(): Promise<void> {
    this.shelf.close();
    await this.#arrays.close();
  }

  /**
   * What updates that no episode claimed come to. Copies in `effective` are then all there is of their episode.
   * An annotation has nothing to add to, which means that an episode is missing.
   */
  async orphans(updates: readonly Shelved[]): Promise<ReadItem[]> {
    const items: ReadItem[] = [];
    const later: RawRecord[] = [];
    let first: Part | undefined;
    for (const record of await this.shelf.take(updates)) {
      if (first) {
        later.push(record);
      } else if (record.file.role === "annotations") {
        const result = annotationIn(record);
        items.push("problem" in result ? result.problem : problemAt(record, "the run has no such trace", "trace_id"));
      } else {
        const part = this.parser.parseOne(record);
        if (part.type === "part") first = part;
        else items.push(part);
      }
    }
    return first ? [...items, ...assemble([first], later, this.parser)] : items;
  }
}
