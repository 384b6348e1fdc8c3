// Writes the lines of training data: each once, split by task if some are held out, and so that `datasets` loads them.

import { type Extent, TempFile } from "@episodekit/reader/internal";
import { patch, stringifyExact } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
import type { OnNote, Output, Settings } from "../format.ts";
import { encodeLines } from "../lines.ts";
import type { Line } from "./line.ts";
import { ColumnShapes } from "./shapes.ts";

/** `datasets` infers a JSON Lines file's columns from this much, and fails on a later row that has another shape. */
const INFERRED_BYTES = 10 * 2 ** 20;

type StoredLine = Extent & Pick<Line, "shape" | "lot">;

export async function* withoutRepeats(lines: AsyncIterable<Line>, onNote: OnNote): AsyncGenerator<Line> {
  const seen = new Set<string>();
  for await (const line of lines) {
    if (seen.has(line.digest)) {
      onNote("repeated-row");
      continue;
    }
    seen.add(line.digest);
    for (const note of line.notes) onNote(note);
    yield line;
  }
}

export async function* writeLines(lines: AsyncIterable<Line>, { holdout }: Settings, output: Output) {
  const file = new TempFile();
  try {
    const stored: StoredLine[] = [];
    const shapes = new Map<string, string>();
    for await (const { text, shape, lot } of lines) {
      // Lines share one copy of each shape.
      if (!shapes.has(shape)) shapes.set(shape, shape);
      stored.push({ ...file.append(text), shape: shapes.get(shape) as string, lot });
    }
    const cut = holdout === undefined ? 0 : lotToCutAt(stored, holdout);
    const held = stored.filter(({ lot }) => lot < cut);
    const kept = stored.filter(({ lot }) => lot >= cut);
    yield* encodeLines(inLoadableOrder(kept, file));
    output.onNote("held-out", held.length);
    if (holdout !== undefined) await output.writeHoldout?.(encodeLines(inLoadableOrder(held, file)));
  } finally {
    file.close();
  }
}

/** Lots below the fraction are held out. The cut moves only if that would leave one side without a task. */
function lotToCutAt(lines: readonly StoredLine[], fraction: number): number {
  const lots = [...new Set(lines.map(({ lot }) => lot))].sort((a, b) => a - b);
  return lots.length < 2 ? 0 : Math.min(Math.max(fraction, lots[1] as number), lots.at(-1) as number);
}

/** The lines in their order, but for those with a new shape, which come first if `datasets` would miss one. */
function* inLoadableOrder(lines: readonly StoredLine[], file: TempFile): Generator<string> {
  const columns = new ColumnShapes();
  const novel = new Set(lines.filter(({ shape }) => columns.add(shape)));
  const lastNovel = lines.findLastIndex((line) => novel.has(line));
  // Each line may gain a line end and an empty list of images.
  const bytesBefore = lines.slice(0, lastNovel).reduce((bytes, { length }) => bytes + length + 16, 0);
  const ordered = bytesBefore < INFERRED_BYTES ? lines : [...novel, ...lines.filter((line) => !novel.has(line))];

  for (const [index, line] of ordered.entries()) {
    let text = file.read(line).toString();
    // A missing column would load as `None`, which TRL cannot take for a list of images.
    if (columns.has("images") && !line.shape.includes('"images":')) text = `${text.slice(0, -1)},"images":[]}`;
    yield index === 0 ? withTextKept(text, columns) : text;
  }
}

/** One null field on one message makes `datasets` keep each message of that column whole, so that text stays text. */
function withTextKept(line: string, columns: ColumnShapes): string {
  const row = parseExact(line) as Record<string, readonly { readonly content?: unknown }[]>;
  const changes = Object.entries(row)
    .filter(([name, value]) => columns.hasAmbiguousContent(name) || (Array.isArray(value) && hasOnlyDates(value)))
    .map(([name, messages]) => [name, messages.with(-1, { ...messages.at(-1), name: null } as object)]);
  return changes.length > 0 ? stringifyExact(patch(row, Object.fromEntries(changes))) : line;
}

/** A column whose every text reads as a date would load as timestamps. */
const hasOnlyDates = (messages: readonly { readonly content?: unknown }[]) =>
  messages.length > 0 && messages.every(({ content }) => /^\d{4}-\d\d-\d\d/.test(String(content)));
