import type { Episode } from "@episodekit/schema";
import { readSpan } from "./bytes/spans.ts";
import { AnnotationArrays } from "./episodes/annotation-arrays.ts";
import { assemble } from "./episodes/assemble.ts";
import { type Location, parseLocation, type Span } from "./episodes/location.ts";
import { Parser, type ParserOptions } from "./episodes/parser.ts";
import { readRun } from "./read-run.ts";
import { type RawRecord, readRecords } from "./records.ts";
import { readConfig } from "./runs/config.ts";
import { findFile, type ListedFile, listFiles } from "./runs/layout.ts";
import type { DecodeOptions, SavedRun } from "./types.ts";

/**
 * The episode that `readRun` gave with this `location`. A plain file is read at that place alone, and any other up
 * to it. If the file has been rewritten, the run is searched. Rejects if the episode is no longer there.
 */
export async function readAt(run: SavedRun, location: string, options: DecodeOptions = {}): Promise<Episode> {
  if (run.path === "-") throw new TypeError("A stream cannot be read again. Save it to a file first.");
  return episodeFetcher(run, options)(parseLocation(location));
}

/** It looks for the config and for each file once, however many records an episode has there. */
function episodeFetcher(run: SavedRun, options: ParserOptions & DecodeOptions) {
  const config = readConfig(run);
  const files = new Map<string, ListedFile | undefined>();
  const fileNamed = (name: string) => files.get(name) ?? files.set(name, findFile(run, name)).get(name);

  return async ([id, partSpans, updateSpans]: Location): Promise<Episode> => {
    if (run.source && files.size === 0) for (const file of await listFiles(run)) files.set(file.name, file);
    const parser = new Parser((await config).context, options);
    const spans = [...partSpans, ...updateSpans];
    const records = await Promise.all(spans.map((span) => recordAt(fileNamed(span[0]), span, options)));
    if (records.every((record) => record !== undefined)) {
      const parts = records.slice(0, partSpans.length).map((record) => parser.parseOne(record));
      if (parts.every((part) => part.type === "part")) {
        const arrays = new AnnotationArrays();
        const updates = await arrays.attach(records.slice(partSpans.length)).finally(() => arrays.close());
        const item = assemble(parts, updates, parser).at(-1);
        const applied = item?.type === "episode" && item.location[2].length === updates.length;
        if (applied && item.episode.id === id) return item.episode;
      }
    }

    for await (const item of readRun(run, options)) {
      if (item.type === "episode" && item.episode.id === id) return item.episode;
    }
    throw new Error(`${run.label} no longer holds episode ${id}.`);
  };
}

async function recordAt(
  file: ListedFile | undefined,
  span: Span,
  options: DecodeOptions,
): Promise<RawRecord | undefined> {
  const [name, offset, length, line, wasPlain, before, taskIndex] = span;
  if (!file) return undefined;
  const place = { file, offset, line, before, taskIndex };
  // A chunk may have been compressed since.
  if (wasPlain && (name === "" || file.path.endsWith(".jsonl")) && offset + length <= file.size) {
    return { ...place, plain: true, bytes: readSpan(file.path, offset, length) };
  }
  for await (const records of readRecords(file, options)) {
    const found = records.find((record) => record.offset >= offset);
    if (found) return found.offset === offset ? { ...place, plain: false, bytes: found.bytes } : undefined;
  }
  return undefined;
}
