import { type ParsedRecord, Parser } from "../episodes/parser.ts";
import { stampOfFile } from "../follow/stamp.ts";
import { readRecords } from "../records.ts";
import type { DecodeOptions, SavedRun } from "../types.ts";
import type { Place } from "./candidates.ts";
import { readConfig } from "./config.ts";
import { type ListedFile, listFiles } from "./layout.ts";

/** The records that hold a run's episodes. The first comes without the rest of the run being read. */
export async function* episodeRecords(run: Place, options: DecodeOptions = {}): AsyncGenerator<ParsedRecord> {
  const parser = new Parser((await readConfig(run)).context, options);
  for (const file of (await listFiles(run)).filter(({ role }) => role !== "annotations")) {
    for await (const records of readRecords(file, options)) {
      for (const record of records) yield* parser.parse(record).filter((part) => part.type === "part");
    }
  }
}

/** The ids of a run's episodes, some more than once. */
export async function* episodeIds(run: SavedRun, options: DecodeOptions = {}): AsyncGenerator<string> {
  for await (const { episode } of episodeRecords(run, options)) yield episode.id;
}

/**
 * Notes a run's files. What it returns tells whether they have since only been added to, or were `changed` in some
 * other way. A run that has shrunk since it was found has changed too.
 */
export async function snapshotOf(run: SavedRun): Promise<() => Promise<"same" | "grown" | "changed">> {
  const before = await listFiles(run);
  const hasShrunk = before.reduce((sum, file) => sum + file.size, 0) < run.size;
  return async () => {
    const now = new Map((await listFiles(run)).map((file) => [file.name, file]));
    const stamps = new Set([...now.values()].map(stampOfFile));
    const differing = before.filter((file) => !stamps.has(stampOfFile(file)));
    const hasGrown = ({ name, inode, size }: ListedFile) => {
      const file = now.get(name);
      return file?.inode === inode && file.size > size;
    };
    if (hasShrunk || !differing.every(hasGrown)) return "changed";
    return differing.length > 0 || now.size > before.length ? "grown" : "same";
  };
}
