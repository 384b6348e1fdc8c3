import type { RawRecord } from "../records.ts";
import type { ProblemItem } from "../types.ts";
import { tryParse } from "../values.ts";
import type { Parser, Part } from "./parser.ts";
import type { Shelf, Shelved } from "./shelf.ts";
import { groupSiblings, mayHaveSiblings, sharedId } from "./siblings.ts";
import { WrongFile } from "./wrong-file.ts";

/** The parts of one episode, or a problem. */
export type Found = Part[] | ProblemItem;

/**
 * Turns one file's records into episodes. Where an episode is spread over several records, its last one can be
 * anywhere, so from the first such record on the file is only indexed, and `rest` gives its episodes.
 */
export class FileEpisodes {
  readonly #parser: Parser;
  readonly #shelf: Shelf;
  readonly #wrongFile = new WrongFile();
  /** By the episode id that they share, or else each under a key of its own. */
  readonly #waiting = new Map<string | symbol, Shelved[]>();

  constructor(parser: Parser, shelf: Shelf) {
    this.#parser = parser;
    this.#shelf = shelf;
  }

  add(record: RawRecord): Found[] {
    if (this.#waiting.size > 0) {
      this.#wait(record);
      return [];
    }
    const found: Found[] = [];
    for (const part of this.#parser.parse(record)) {
      if (part.type === "problem") {
        found.push(...this.#wrongFile.problem(part));
        continue;
      }
      found.push(...this.#wrongFile.episode());
      if (mayHaveSiblings(part) && sharedId(tryParse(part.record.bytes))) this.#wait(part.record);
      else found.push([part]);
    }
    return found;
  }

  /** What has been waiting for the end of the file. While that still grows, its newest episode waits on. */
  async *rest({ growing = false } = {}): AsyncGenerator<Found> {
    yield* this.#wrongFile.end();
    for (const [key, shelved] of this.#waiting) {
      if (growing && this.#waiting.size === 1) return;
      this.#waiting.delete(key);
      const parsed = (await this.#shelf.take(shelved)).flatMap((record) => this.#parser.parse(record));
      yield* parsed.filter((part) => part.type === "problem");
      yield* groupSiblings(parsed.filter((part) => part.type === "part"));
    }
  }

  #wait(record: RawRecord): void {
    const key = sharedId(tryParse(record.bytes)) ?? Symbol();
    const siblings = this.#waiting.get(key) ?? [];
    siblings.push(this.#shelf.put(record));
    this.#waiting.set(key, siblings);
  }
}
