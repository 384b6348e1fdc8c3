import { transcode } from "node:buffer";
import { asBuffer } from "@episodekit/reader/internal";
import { MAX_REQUEST_BYTES, SampleBuilder } from "@episodekit/samples";
import { stringifyEpisode, toEpisode } from "@episodekit/schema";
import type { Format } from "./format.ts";

/** Only an id and an index come before it in a sample, and inside a string the quote would be escaped. */
const ROLLOUT_KEY = Buffer.from('"rollout_number":');
const NEWLINE = Buffer.from("\n");
const CHUNK_BYTES = 1 << 20;

/** A shorter row fits in a request whatever its number, and however Python spells it. */
const SURELY_FITS = MAX_REQUEST_BYTES / 8;

/** An episode's rows, written as the first attempt at its task, since a thread cannot know how many came before. */
interface Draft {
  readonly task: string;
  readonly rows: readonly Uint8Array[];
  /** In place of a row that a few more digits might take over the limit: the episode's line, to write it from again. */
  readonly episode?: string;
}

/** Most rows fit in this. Allocating a buffer for each would make the garbage collector run far more often. */
const utf16 = Buffer.allocUnsafeSlow(1 << 20);

/** Up to four times as fast as `Buffer.from` on long text that is not all Latin-1. */
function toUtf8(text: string): Buffer {
  const fits = text.length * 2 <= utf16.length;
  return transcode(
    fits ? utf16.subarray(0, utf16.write(text, "utf16le")) : Buffer.from(text, "utf16le"),
    "utf16le",
    "utf8",
  );
}

/** A finished row is the pieces of its line. */
export const samples: Format<Draft, readonly Uint8Array[]> = {
  reading: "exact",
  rows:
    (settings, onNote) =>
    ({ episode }) => {
      const builder = new SampleBuilder({ rules: settings.rules, upstream: settings.upstream, onNote });
      const rows = builder.add(episode);
      const [task] = Object.keys(builder.toJSON().rollouts);
      if (task === undefined) return [];
      const large = rows.some((row) => row.whole && row.json.length > SURELY_FITS);
      if (large) return [{ task, rows: [], episode: stringifyEpisode(episode) }];
      return [{ task, rows: rows.map((row) => toUtf8(row.json)) }];
    },

  async *choose(drafts, settings, onNote) {
    const attempts = new Map<string, number>();
    for await (const { task, rows, episode } of drafts) {
      const before = attempts.get(task) ?? 0;
      attempts.set(task, before + 1);
      for (const row of rows.map(asBuffer)) {
        const digit = row.indexOf(ROLLOUT_KEY) + ROLLOUT_KEY.length;
        yield [row.subarray(0, digit), Buffer.from(String(before + 1)), row.subarray(digit + 1)];
      }
      if (episode === undefined) continue;
      const builder = SampleBuilder.from({ version: 1, rollouts: { [task]: before } }, { ...settings, onNote });
      for (const row of builder.add(toEpisode(episode))) yield [toUtf8(row.json)];
    }
  },

  async *encode(rows) {
    const pieces: Uint8Array[] = [];
    let size = 0;
    for await (const row of rows) {
      pieces.push(...row, NEWLINE);
      for (const piece of row) size += piece.length;
      if (size < CHUNK_BYTES) continue;
      yield Buffer.concat(pieces.splice(0));
      size = 0;
    }
    if (pieces.length > 0) yield Buffer.concat(pieces);
  },
};
