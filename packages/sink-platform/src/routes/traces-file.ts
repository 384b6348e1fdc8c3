import { createHash } from "node:crypto";
import { pipeline } from "node:stream/promises";
import { setImmediate } from "node:timers/promises";
import { createGzip } from "node:zlib";
import { type RunInfo, stringifyEpisode, toEpisode } from "@episodekit/schema";
import { errorMessage } from "@episodekit/utils";
import { storable } from "../json-text.ts";
import { type Rejection, tooLarge, withoutImages } from "./prepare.ts";
import { stamper } from "./stamp.ts";

const MAX_LINE_BYTES = 64 * 2 ** 20;
/** How much is stamped in one turn of the event loop. */
const SLICE_BYTES = 2 ** 19;
const NEWLINE = 0x0a;

export interface TracesFile {
  /** Absent if every episode was rejected. */
  readonly content?: { readonly gzipped: readonly Buffer[]; readonly digest: string };
  /** How many of its episodes have a trace. */
  readonly traced: number;
  readonly rejected: readonly Rejection[];
}

/** Episodes as the JSONL file that Traces takes. Its digest is the SHA-256 of the uncompressed lines. */
export async function tracesFile(
  episodes: { jsonl(): Uint8Array },
  remote: RunInfo,
  { dropImages, signal }: { readonly dropImages: boolean; readonly signal: AbortSignal },
): Promise<TracesFile> {
  const stamp = stamper(remote);
  const hash = createHash("sha256");
  const rejected: Rejection[] = [];
  let [kept, traced] = [0, 0];

  function piecesOf(line: Buffer): readonly Buffer[] {
    try {
      const { pieces, traces } = stamp(dropImages ? lineWithoutImages(line) : line);
      const bytes = pieces.reduce((sum, piece) => sum + piece.length, 0);
      if (bytes - 1 > MAX_LINE_BYTES) throw tooLarge("the episode", bytes - 1, MAX_LINE_BYTES);
      kept++;
      if (traces > 0) traced++;
      return pieces;
    } catch (error) {
      rejected.push({ episodeId: idOf(line), reason: errorMessage(error) });
      return [];
    }
  }

  async function* slices() {
    for (const slice of splitLines(episodes.jsonl(), SLICE_BYTES)) {
      await setImmediate();
      const stamped = storable(Buffer.concat(splitLines(slice).flatMap(piecesOf)));
      await setImmediate();
      hash.update(stamped);
      yield stamped;
    }
  }

  // With room for several slices, the next is stamped while zlib's thread works on this one.
  const options = { level: 1, chunkSize: SLICE_BYTES, writableHighWaterMark: 4 * SLICE_BYTES };
  const gzipped: Buffer[] = [];
  async function collect(chunks: AsyncIterable<Buffer>) {
    for await (const chunk of chunks) gzipped.push(chunk);
  }
  await pipeline(slices, createGzip(options), collect, { signal });
  return { content: kept > 0 ? { gzipped, digest: hash.digest("hex") } : undefined, traced, rejected };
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
export const idOf = (line: Uint8Array) => (JSON.parse(new TextDecoder().decode(line)) as { id: string }).id;

const lineWithoutImages = (line: Buffer) =>
  Buffer.from(`${stringifyEpisode(withoutImages(toEpisode(line.toString())))}\n`);
