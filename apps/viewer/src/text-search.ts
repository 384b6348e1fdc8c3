import { episodeFilter } from "@episodekit/aggregates";
import type { ReadItem } from "@episodekit/reader";
import type { Episode } from "@episodekit/schema";
import type { Entry, RunIndex } from "./run-index.ts";

/**
 * Looks for text in a run's messages, which are not in memory. It reads the run again in one pass, as far as it is
 * asked to, because fetching each episode by itself is slow, and for a compressed file quadratic.
 */
export class TextSearch {
  readonly #index: RunIndex;
  readonly #hasText: (episode: Episode) => boolean;
  readonly #verdicts = new Map<string, boolean>();
  #items: AsyncGenerator<ReadItem> | undefined;

  constructor(index: RunIndex, text: string) {
    this.#index = index;
    this.#hasText = episodeFilter({ text });
    this.#items = index.readAgain();
  }

  /** Whether the episode has the text, or undefined if the deadline came first. Ask once for each entry, in order. */
  async matches(entry: Entry, deadline: number): Promise<boolean | undefined> {
    while (this.#items && !this.#verdicts.has(entry.location)) {
      if (performance.now() > deadline) return undefined;
      const { done, value: item } = await this.#items.next();
      if (done) this.#items = undefined;
      else if (item.type === "episode") this.#verdicts.set(item.location, this.#hasText(item.episode));
    }
    const verdict = this.#verdicts.get(entry.location);
    this.#verdicts.delete(entry.location);
    // What came after the pass is fetched by itself. One that a resumed run has since dropped has no text left.
    return verdict ?? this.#index.episode(entry).then(this.#hasText, () => false);
  }

  async close(): Promise<void> {
    await this.#items?.return(undefined);
  }
}
