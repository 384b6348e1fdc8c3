import { Parser } from "../episodes/parser.ts";
import { stampOfFile } from "../follow/stamp.ts";
import { readRecords } from "../records.ts";
import type { DecodeOptions, SavedRun } from "../types.ts";
import { readConfig } from "./config.ts";
import { listFiles } from "./layout.ts";

/**
 * The ids of a run's episodes, some more than once. The first comes without the rest of the run being read.
 * @since 1.1.0
 */
export async function* episodeIds(run: SavedRun, options: DecodeOptions = {}): AsyncGenerator<string> {
  const parser = new Parser((await readConfig(run)).context, options);
  for (const file of (await listFiles(run)).filter(({ role }) => role !== "annotations")) {
    for await (const records of readRecords(file, options)) {
      for (const record of records) {
        for (const part of parser.parse(record)) if (part.type === "part") yield part.episode.id;
      }
    }
  }
}

/**
 * The size of a run's records now, and text that differs once any of them has been changed, added or removed.
 * @since 1.1.0
 */
export async function snapshotOf(run: SavedRun): Promise<{ size: number; stamp: string }> {
  const files = await listFiles(run);
  return { size: files.reduce((sum, file) => sum + file.size, 0), stamp: files.map(stampOfFile).join("\n") };
}
