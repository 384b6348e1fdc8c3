import { createReadStream } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { parseEpisode } from "@episodekit/schema";
import { findRuns, recordsOf } from "./find-runs.ts";
import type { ReadItem, ReadOptions, SavedRun } from "./types.ts";

/** The episodes and problems of one run, in the order in which they were written. */
export async function* readRun(run: SavedRun, options: ReadOptions = {}): AsyncGenerator<ReadItem> {
  const name = run.path === "-" ? "" : await recordsOf(run.path);
  const file = join(run.label, name);
  const input = run.path === "-" ? process.stdin : createReadStream(join(run.path, name));
  const occurrences = new Map<string, number>();
  let line = 0;
  for await (const text of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
    if (options.signal?.aborted) return;
    line++;
    options.onBytes?.(Buffer.byteLength(text) + 1);
    if (text.trim() === "") continue;
    const result = parseEpisode(text, { exact: options.exact, occurrences });
    if (!result.ok) {
      yield { type: "problem", file, line, ...result.problem, bytes: Buffer.from(text) };
      continue;
    }
    const work = result.episode.run?.work;
    const kind = work?.type === "train" ? "train" : "eval";
    yield { type: "episode", episode: result.episode, file, line, kind, step: work?.step };
  }
}

/** The episodes and problems of every run at these paths, one run after another. */
export async function* readEpisodes(paths: readonly string[], options: ReadOptions = {}): AsyncGenerator<ReadItem> {
  for (const run of await findRuns(paths)) yield* readRun(run, options);
}
