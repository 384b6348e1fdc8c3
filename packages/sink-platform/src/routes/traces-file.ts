import { createHash } from "node:crypto";
import { type RunInfo, stringifyEpisode, toEpisode } from "@episodekit/schema";
import type { EpisodeBatch } from "@episodekit/sink";
import { storable } from "../json-text.ts";
import { ParallelGzip } from "./gzip.ts";
import { type Rejection, reasonOf, tooLarge, withoutImages } from "./prepare.ts";
import { stamper } from "./stamp.ts";

const MAX_LINE_BYTES = 64 * 2 ** 20;
/** How much is stamped in one turn of the event loop, and compressed as one part. */
const PART_BYTES = 2 ** 20;
const NEWLINE = 0x0a;

export interface TracesFile {
  /** Absent if every episode was rejected. */
  readonly content?: { readonly gzipped: readonly Buffer[]; readonly digest: string };
  /** How many of its episodes have a trace. */
  readonly traced: number;
  readonly rejected: readonly Rejection[];
}

/** A batch as the JSONL file that Traces takes. Its digest is the SHA-256 of the uncompressed lines. */
export async function tracesFile(
  batch: EpisodeBatch,
  remote: RunInfo,
  { dropImages, signal }: { readonly dropImages: boolean; readonly signal: AbortSignal },
): Promise<TracesFile> {
  const stamp = stamper(remote);
  const gzip = new ParallelGzip();
  const hash = createHash("sha256");
  const rejected: Rejection[] = [];
  let [episodes, traced, pendingBytes] = [0, 0, 0];
  let pending: Buffer[] = [];

  async function flush() {
    const part = storable(Buffer.concat(pending, pendingBytes));
    [pending, pendingBytes] = [[], 0];
    hash.update(part);
    await gzip.add(part);
    signal.throwIfAborted();
  }

  function add(line: Buffer) {
    const { pieces, traces } = stamp(dropImages ? lineWithoutImages(line) : line);
    const bytes = pieces.reduce((sum, piece) => sum + piece.length, 0);
    if (bytes - 1 > MAX_LINE_BYTES) throw tooLarge("the episode", bytes - 1, MAX_LINE_BYTES);
    episodes++;
    if (traces > 0) traced++;
    for (const piece of pieces) pending.push(piece);
    pendingBytes += bytes;
  }

  for (const line of linesOf(batch.jsonl())) {
    try {
      add(line);
    } catch (error) {
      rejected.push({ episodeId: idOf(line), reason: reasonOf(error) });
    }
    if (pendingBytes >= PART_BYTES) await flush();
  }
  if (pendingBytes > 0) await flush();
  const content = episodes > 0 ? { gzipped: await gzip.end(), digest: hash.digest("hex") } : undefined;
  return { content, traced, rejected };
}

/** Each line with its line end. */
function* linesOf({ buffer, byteOffset, byteLength }: Uint8Array): Generator<Buffer> {
  const jsonl = Buffer.from(buffer, byteOffset, byteLength);
  for (let start = 0, end = 0; start < jsonl.length; start = end) {
    end = jsonl.indexOf(NEWLINE, start) + 1 || jsonl.length;
    yield jsonl.subarray(start, end);
  }
}

/** Without validation: a redaction hook may have left the rest of the line invalid. */
const idOf = (line: Buffer) => (JSON.parse(line.toString()) as { id: string }).id;

const lineWithoutImages = (line: Buffer) =>
  Buffer.from(`${stringifyEpisode(withoutImages(toEpisode(line.toString())))}\n`);
