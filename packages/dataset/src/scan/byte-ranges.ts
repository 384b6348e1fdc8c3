import { closeSync, openSync, readSync } from "node:fs";
import { crc32 } from "node:zlib";
import type { DecodeOptions } from "@episodekit/reader";
import { type Chunks, type RawRecord, type RunFile, readRecords, readSpan } from "@episodekit/reader/internal";

const MAX_READ_BYTES = 1 << 20;
const MIN_READ_BYTES = 32 << 10;

/** A file of a run, with the size that it had when it was listed. */
export type SizedFile = RunFile & { readonly size: number };

/** The records of a file that start from byte `start` and before byte `end`, or before the end of the file. */
export interface ByteRange {
  readonly file: SizedFile;
  readonly start: number;
  readonly end: number | undefined;
}

/** The stored bytes that a reading went through. While they stay the same, so does what was made of them. */
export interface Checksum {
  length: number;
  crc: number;
  /** Whether the reading met the end of the file. */
  atEnd: boolean;
}

export interface RangeOptions extends Pick<DecodeOptions, "parquet"> {
  /** The bytes of a stream. */
  readonly chunks?: Chunks | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** Whether a file is JSON that needs no decoding, so that it can be read from the middle. False if it cannot be read. */
function isPlainText({ path, conversion }: RunFile): boolean {
  if (conversion) return false;
  try {
    return /^(\xef\xbb\xbf)?\s*\{[^\0]/.test(readSpan(path, 0, 16).toString("latin1"));
  } catch {
    return false;
  }
}

/**
 * Cuts a file, from `start` on, before lines that open a record. A file that cannot be cut is one range. Each range has a
 * cost of its own, so they grow to `longest` bytes, but are short at both ends: for a quick first result, and an even finish.
 */
export function* splitFile(file: SizedFile, start: number, rangeBytes: number, longest: number): Generator<ByteRange> {
  const canSplit = file.size - start > rangeBytes && isPlainText(file);
  for (let from: number | undefined = start; from !== undefined; ) {
    const length: number = Math.max(rangeBytes, Math.min(longest, from - start, Math.floor((file.size - from) / 8)));
    const end: number | undefined = canSplit ? nextOpeningLine(file, from + length) : undefined;
    yield { file, start: from, end };
    from = end;
  }
}

function nextOpeningLine({ path, size }: SizedFile, from: number): number | undefined {
  try {
    for (let offset = from; offset < size; offset += MIN_READ_BYTES) {
      const found = readSpan(path, offset, MIN_READ_BYTES + 1).indexOf("\n{");
      if (found >= 0) return offset + found + 1;
    }
  } catch {
    // Reading the rest of the file reports what is wrong with it.
  }
  return undefined;
}

/** Buffers that no reading is using. New ones would make V8 collect garbage every few megabytes. */
const spare: Buffer[] = [];

/**
 * The records of a file from the start of a range, which is on line 1. It goes on past the range's end for as long as
 * it is asked to, but never past byte `limit` of a plain file. Their bytes are good only until it is asked for more.
 */
export async function* recordsFrom(
  range: ByteRange,
  checksum: Checksum | undefined,
  options: RangeOptions,
  limit = Number.POSITIVE_INFINITY,
): AsyncGenerator<RawRecord[]> {
  const { file, start } = range;
  const onChunk = (chunk: Buffer) => {
    if (!checksum) return;
    checksum.length += chunk.length;
    checksum.crc = crc32(chunk, checksum.crc);
  };
  if (!options.chunks && isPlainText(file)) {
    const buffers = [0, 1].map(() => spare.pop() ?? Buffer.allocUnsafe(MAX_READ_BYTES));
    const chunks = readChunks(range, limit, checksum, buffers);
    try {
      for await (const records of readRecords(file, {
        ...options,
        chunks,
        onChunk,
        start: { offset: start, line: 1 },
      })) {
        for (const record of records) (record as { plain: boolean }).plain = true;
        yield records;
      }
    } finally {
      spare.push(...buffers);
    }
    return;
  }

  if (checksum) checksum.atEnd = true;
  let linesBefore: number | undefined;
  for await (const records of readRecords(file, { ...options, onChunk })) {
    // A range starts in the middle only if prime-rl has compressed its file since that was split.
    const own = start === 0 ? records : records.filter((record) => record.offset >= start || record.fileFault);
    linesBefore ??= start === 0 ? 0 : own[0] && own[0].line - 1;
    yield linesBefore ? own.map((record) => ({ ...record, line: record.line - (linesBefore as number) })) : own;
  }
}

/** Reads synchronously, because a thread has nothing else to do, and a trip to the I/O pool costs more than the read. */
async function* readChunks(
  { file, start, end = file.size }: ByteRange,
  limit: number,
  checksum: Checksum | undefined,
  buffers: Buffer[],
): Chunks {
  const descriptor = openSync(file.path, "r");
  try {
    for (let position = start; position < limit; ) {
      const length = Math.min(Math.max(Math.abs(end - position), MIN_READ_BYTES), MAX_READ_BYTES, limit - position);
      const buffer = buffers.reverse()[0] as Buffer;
      const count = readSync(descriptor, buffer, 0, length, position);
      if (count === 0) break;
      position += count;
      yield buffer.subarray(0, count);
    }
    if (checksum) checksum.atEnd = true;
  } finally {
    closeSync(descriptor);
  }
}

/** The checksum of `length` bytes of a file from `start`, or of as many as it has. */
export function checksumOf(path: string, start: number, length: number): Pick<Checksum, "length" | "crc"> {
  const checksum = { length: 0, crc: 0 };
  while (checksum.length < length) {
    const bytes = readSpan(path, start + checksum.length, Math.min(MAX_READ_BYTES, length - checksum.length));
    if (bytes.length === 0) break;
    checksum.length += bytes.length;
    checksum.crc = crc32(bytes, checksum.crc);
  }
  return checksum;
}
