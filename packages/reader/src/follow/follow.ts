import type { ReadItem, ReadOptions, SavedRun } from "../types.ts";
import { followSettled } from "./follow-settled.ts";
import { RunRewritten } from "./tail.ts";

/** Reads a run as it grows. After a resume that rewrites it, it reads it again and gives only what is new. */
export async function* follow(run: SavedRun, options: ReadOptions): AsyncGenerator<ReadItem> {
  const given = new Set<string>();
  for (;;) {
    const givenBefore = new Set(given);
    // Every reading counts the rows without an id from the same start, and so derives the same ids.
    const occurrences = new Map(options.occurrences);
    try {
      for await (const item of followSettled(run, { ...options, occurrences })) {
        if (item.type === "metrics") continue;
        const key = item.type === "episode" ? item.episode.id : `${item.file}:${item.line}:${item.message}`;
        given.add(key);
        if (!givenBefore.has(key)) yield item;
      }
      for (const [hash, count] of occurrences) options.occurrences?.set(hash, count);
      return;
    } catch (error) {
      if (!(error instanceof RunRewritten)) throw error;
    }
  }
}
