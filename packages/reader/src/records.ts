import { stringifyExact } from "@episodekit/schema";
import { errorCode, errorMessage } from "@episodekit/utils";
import { type Chunks, fileChunks, tap } from "./bytes/chunks.ts";
import { decode } from "./bytes/decode.ts";
import { Unreadable } from "./bytes/unreadable.ts";
import { type Frame, Framer, type FramerOptions } from "./framing/frames.ts";
import { MAX_RECORD_BYTES } from "./limits.ts";
import type { RunFile } from "./runs/layout.ts";
import type { ProblemItem, ReadOptions } from "./types.ts";

/** A record that has been found in a file, and not yet parsed. */
export interface RawRecord extends Frame {
  readonly file: RunFile;
  /** Its bytes stand in the file at its offset, with nothing to decode. */
  readonly plain: boolean;
  /** Its `fault` is that the file could not be read, from here on. */
  readonly fileFault?: boolean;
  /** Its `fault` as a source's reading reported it, with its own file and line. */
  readonly problem?: ProblemItem;
  /** How many identical records came before it, once that has been counted. Derived ids depend on it. */
  readonly before?: number;
  /** The task of a classic row whose `id` does not name it. */
  readonly taskIndex?: number | undefined;
}

export interface RecordOptions extends ReadOptions, Pick<FramerOptions, "onPage"> {
  /** The bytes, if they are not to be read from the file's path. */
  readonly chunks?: Chunks;
  /** A plain and outermost record to begin at. */
  readonly start?: Pick<Frame, "offset" | "line">;
  /** Is shown the file's bytes as they are stored, from `start` on. */
  readonly onChunk?: (chunk: Buffer) => void;
}

/** A file's records, a batch for each chunk. What stops the file is its last record, with a `fault`. */
export async function* readRecords(file: RunFile, options: RecordOptions): AsyncGenerator<RawRecord[]> {
  if (file.conversion) return yield* file.conversion.records(file, options);
  const { start, maxRecordBytes = MAX_RECORD_BYTES, onBytes, onChunk, onPage, signal } = options;
  const framer = new Framer({ maxRecordBytes, start, onPage });
  let plain = false;
  // Spelled out, because a spread here costs more than finding the line did.
  const placed = (frames: Frame[]) =>
    frames.map(({ bytes, offset, line, fault, last, outermost }) => ({
      bytes,
      offset,
      line,
      fault,
      last,
      outermost,
      file,
      plain,
    }));
  try {
    const stored = tap(options.chunks ?? fileChunks(file.path, start?.offset), (chunk) => {
      onBytes?.(chunk.length);
      onChunk?.(chunk);
    });
    const decoded = start ? undefined : await decode(stored, options.maxDecompressedBytes);
    if (decoded?.format === "parquet") {
      await decoded.chunks[Symbol.asyncIterator]().return?.();
      yield* parquetRecords(file, decoded.plain && !options.chunks, options);
      return;
    }
    plain = !options.chunks && (decoded?.plain ?? true);
    for await (const chunk of decoded?.chunks ?? stored) {
      if (signal?.aborted) return;
      yield placed(framer.push(chunk));
    }
    yield placed(framer.end());
  } catch (error) {
    if (signal?.aborted) return;
    const unfinished = error instanceof Unreadable ? error.cut : errorCode(error) === "ENOENT";
    const fault = error instanceof Unreadable ? error.message : `cannot be read: ${errorMessage(error)}`;
    yield [{ ...framer.abandon(fault), last: unfinished, file, plain, fileFault: true }];
  }
}

async function* parquetRecords(file: RunFile, onDisk: boolean, options: ReadOptions): AsyncGenerator<RawRecord[]> {
  if (!options.parquet) throw new Unreadable("this file is Parquet, which needs the `parquet` option");
  if (!onDisk) throw new Unreadable("Parquet cannot be read from a stream or through compression: give a plain file");
  let line = 1;
  try {
    for await (const row of options.parquet(file.path)) {
      if (options.signal?.aborted) return;
      yield [{ bytes: Buffer.from(stringifyExact(row)), offset: line, line: line++, file, plain: false }];
    }
  } catch (error) {
    const fault = `not a readable Parquet file of training rows: ${errorMessage(error)}`;
    yield [{ bytes: Buffer.alloc(0), offset: line, line, file, plain: false, fileFault: true, fault }];
  }
}

/** The problem of a record that has a `fault`. */
export function faultProblem(record: RawRecord): ProblemItem {
  if (record.problem) return record.problem;
  const code = record.fileFault ? "unreadable-file" : record.last ? "cut-short" : "unreadable";
  return problemAt(record, { code, message: record.fault ?? "" });
}

export function problemAt(
  { file, line, bytes }: RawRecord,
  {
    code,
    path = "",
    message,
    looksLike,
  }: Pick<ProblemItem, "code" | "message"> & Partial<Pick<ProblemItem, "path" | "looksLike">>,
): ProblemItem {
  // A copy, so that a problem that is kept does not keep its whole chunk.
  return {
    type: "problem",
    file: file.label,
    line,
    code,
    path,
    message,
    ...(looksLike !== undefined && { looksLike }),
    ...(bytes.length > 0 && { bytes: Buffer.from(bytes) }),
  };
}
