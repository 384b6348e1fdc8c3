import { createHash } from "node:crypto";
import { pipeline } from "node:stream/promises";
import { setImmediate } from "node:timers/promises";
import { createGzip } from "node:zlib";
import { type RunInfo, stringifyEpisode, toEpisode } from "@episodekit/schema";
import { errorMessage } from "@episodekit/utils";
import { storable } from "../json-text.ts";
import { type Rejection, tooLarge, withoutImages } from "./prepare.ts";
import { type Stamped, stamper } from "./stamp.ts";

const MAX_LINE_BYTES = 64 * 2 ** 20;
/** How much is stamped in one turn of the event loop. */
const SLICE_BYTES = 2 ** 19;
const NEWLINE = 0x0a;

export interface StampedLines {
  readonly lines: readonly Stamped[];
  readonly rejected: readonly Rejection[];
}

export interface TracesFile {
  readonly gzipped: readonly Buffer[];
  /** The SHA-256 of the uncompressed lines. */
  readonly digest: string;
}

/** Episodes as the lines that Traces takes. */
export async function stampLines(jsonl: Uint8Array, remote: RunInfo, dropImages: boolean): Promise<StampedLines> {
  const stamp = stamper(remote);
  const lines: Stamped[] = [];
  const rejected: Rejection[] = [];
  for (const slice of splitLines(jsonl, SLICE_BYTES)) {
    await setImmediate();
    for (const line of splitLines(slice)) {
      try {
        const stamped = stamp(dropImages ? lineWithoutImages(line) : line);
        const bytes = sizeOf(stamped) - 1;
        if (bytes > MAX_LINE_BYTES) throw tooLarge("the episode", bytes, MAX_LINE_BYTES);
        lines.push(stamped);
      } catch (error) {
        rejected.push({ episodeId: idOf(line), reason: errorMessage(error) });
      }
    }
  }
  return { lines, rejected };
}

const sizeOf = ({ pieces }: Stamped) => pieces.reduce((sum, piece) => sum + piece.length, 0);

export async function tracesFile(lines: readonly Stamped[], signal: AbortSignal): Promise<TracesFile> {
  const hash = createHash("sha256");
  async function* slices() {
    for (const slice of splitLines(Buffer.concat(lines.flatMap(({ pieces }) => pieces)), SLICE_BYTES)) {
      await setImmediate();
      const bytes = storable(slice);
      hash.update(bytes);
      yield bytes;
    }
  }

  // With room for several slices, the next is hashed while zlib's thread works on this one.
  const options = { level: 1, chunkSize: SLICE_BYTES, writableHighWaterMark: 4 * SLICE_BYTES };
  const gzipped: Buffer[] = [];
  async function collect(chunks: AsyncIterable<Buffer>) {
    for await (const chunk of chunks) gzipped.push(chunk);
  }
  await pipeline(slices, createGzip(options), collect, { signal });
  return { gzipped, digest: hash.digest("hex") };
}

/** Cuts JSONL after a line end, each time that a piece has `minBytes`. By default, each line is a piece. */
export function splitLines({ buffer, byteOffset, byteLength }: Uint8Array, minBytes = 1): Buffer[] {
  const jsonl = Buffer.from(buffer, byteOffset, byteLength);
  const pieces: Buffer[] = [];
  for (let start = 0, end = 0; start < jsonl.length; start = end) {
    end = jsonl.indexOf(NEWLINE, start + minBytes - 1) + 1 || jsonl.length;
    pieces.push(jsonl.subarray(start, end));
  }
  return pieces;
}

/** Without validation: a redaction hook may have left the rest of the line invalid. */
const idOf = (line: Uint8Array) => (JSON.parse(new TextDecoder().decode(line)) as { id: string }).id;

const lineWithoutImages = (line: Buffer) =>
  Buffer.from(`${stringifyEpisode(withoutImages(toEpisode(line.toString())))}\n`);
