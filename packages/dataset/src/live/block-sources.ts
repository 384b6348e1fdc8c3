import { type EpisodeItem, readRun, type SavedRun } from "@episodekit/reader";
import { parseLocation } from "@episodekit/reader/internal";
import type { Episode } from "@episodekit/schema";
import { openDiskStorage } from "../cache/disk-storage.ts";
import { stampOfRuns } from "../cache/stamp.ts";
import { MemoryStorage } from "../cache/storage.ts";
import { type Digested, type DigestSettings, digestJob } from "../questions/digest-job.ts";
import { Block, type Item } from "../scan/block.ts";
import { scan } from "../scan/scan.ts";
import { Source, type SourceOptions } from "../source.ts";
import type { BlockSource } from "./follower.ts";

const ITEMS_PER_BLOCK = 256;

/** Blocks from threads and the index that the command shares. A search, or a run without one, has an index in memory. */
export function scanned(run: SavedRun, settings: DigestSettings, options: SourceOptions): BlockSource {
  const source = new Source([run], options);
  const job = source.digestJob(settings);
  const memory = new MemoryStorage();
  const shared = options.index !== false && settings.text === undefined;
  // Nobody waits at the page for signals, so this thread takes the place of one worker and its memory.
  const background = !settings.signals;
  const storageOf = () => (shared && openDiskStorage([run], job)) || memory;
  return {
    stamp: () => stampOfRuns([run]),
    async *blocks(signal, onBytes) {
      for await (const { block } of scan([run], job, {
        ...source.options,
        background,
        storageOf,
        signal,
        onBytes,
      })) {
        yield block;
      }
    },
  };
}

/** Blocks from one pass of the serial reader, with digests and signals of what `transform` makes of each episode. */
export function transformed(
  run: SavedRun,
  transform: (item: EpisodeItem) => Episode,
  { rules, parquet }: SourceOptions,
): BlockSource {
  const job = digestJob({ rules, signals: true });
  function toItem(item: EpisodeItem): Item<Digested> {
    const { line, generation, nonFinite = 0 } = item;
    const value = job.map({ ...item, episode: transform(item) }, run);
    const location = parseLocation(item.location);
    return { type: "episode", location, line, generation, nonFinite, ids: [], updatesKey: 0, derived: [], value };
  }
  return {
    stamp: async () => "once",
    async *blocks(signal, onBytes) {
      const items: Item<Digested>[] = [];
      let file = "";
      for await (const item of readRun(run, { parquet, signal, onBytes })) {
        if (item.file !== file || items.length >= ITEMS_PER_BLOCK) yield new Block(file, { items: items.splice(0) });
        file = item.file;
        items.push(item.type === "problem" ? item : toItem(item));
      }
      yield new Block(file, { items });
    },
  };
}
