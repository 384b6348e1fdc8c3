import type { Episode } from "@episodekit/schema";
import { readSpan } from "./bytes/spans.ts";
import { AnnotationArrays } from "./episodes/annotation-arrays.ts";
import { assemble } from "./episodes/assemble.ts";
import { parseLocation, type Span } from "./episodes/location.ts";
import { Parser } from "./episodes/parser.ts";
import { readRun } from "./read-run.ts";
import { type RawRecord, readRecords } from "./records.ts";
import { readConfig } from "./runs/config.ts";
import { findFile } from "./runs/layout.ts";
import type { DecodeOptions, SavedRun } from "./types.ts";

/**
 * The episode that `readRun` gave with this `location`. A plain file is read at that place alone, and any other up
 * to it. If the file has been rewritten, the run is searched. Rejects if the episode is no longer there.
 */
export async function readAt(run: SavedRun, location: string, options: DecodeOptions = {}): Promise<Episode> {
  if (run.path === "-") throw new TypeError("A stream cannot be read again. Save it to a file first.");
  const [id, partSpans, updateSpans] = parseLocation(location);

  const records = await Promise.all([...partSpans, ...updateSpans].map((span) => recordAt(run, span, options)));
  if (records.every((record) => record !== undefined)) {
    const parser = new Parser((await readConfig(run)).context, options);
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
}

async function recordAt(run: SavedRun, span: Span, options: DecodeOptions): Promise<RawRecord | undefined> {
  const [name, offset, length, line, wasPlain, before, taskIndex] = span;
  const file = await findFile(run, name);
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
