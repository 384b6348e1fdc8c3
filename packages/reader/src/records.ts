import { stringifyExact } from "@episodekit/schema";
import { type Chunks, counted, fileChunks } from "./bytes/chunks.ts";
import { decode } from "./bytes/decode.ts";
import { codeOf, messageOf, Unreadable } from "./bytes/unreadable.ts";
import { type Frame, Framer } from "./framing/frames.ts";
import { MAX_RECORD_BYTES } from "./limits.ts";
import type { RunFile } from "./runs/layout.ts";
import type { ProblemItem, ReadOptions } from "./types.ts";

/** A record that has been found in a file, and not yet parsed. */
export interface RawRecord extends Frame {
  readonly file: RunFile;
  /** Its bytes stand in the file at its offset, with nothing to decode. */
  readonly plain: boolean;
  /** How many identical records came before it, once that has been counted. Derived ids depend on it. */
  readonly before?: number;
}

export interface RecordOptions extends ReadOptions {
  /** The bytes, if they are not to be read from the file's path. */
  readonly chunks?: Chunks;
  /** A plain and outermost record to begin at. */
  readonly start?: Pick<Frame, "offset" | "line">;
}

/** A file's records, a batch for each chunk. What stops the file is its last record, with a `fault`. */
export async function* readRecords(file: RunFile, options: RecordOptions): AsyncGenerator<RawRecord[]> {
  const { start, maxRecordBytes = MAX_RECORD_BYTES, onBytes = () => {}, signal } = options;
  const framer = new Framer({ maxRecordBytes, start });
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
    const stored = options.chunks ?? fileChunks(file.path, start?.offset);
    const decoded = start ? undefined : await decode(counted(stored, onBytes), options.maxDecompressedBytes);
    if (decoded?.format === "parquet") {
      await decoded.chunks[Symbol.asyncIterator]().return?.();
      yield* parquetRecords(file, decoded.plain && !options.chunks, options);
      return;
    }
    plain = !options.chunks && (decoded?.plain ?? true);
    for await (const chunk of decoded?.chunks ?? counted(stored, onBytes)) {
      if (signal?.aborted) return;
      yield placed(framer.push(chunk));
    }
    yield placed(framer.end());
  } catch (error) {
    if (signal?.aborted) return;
    const unfinished = error instanceof Unreadable ? error.cut : codeOf(error) === "ENOENT";
    const fault = error instanceof Unreadable ? error.message : `cannot be read: ${messageOf(error)}`;
    yield placed([{ ...framer.abandon(fault), last: unfinished }]);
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
    const fault = `not a readable Parquet file of training rows: ${messageOf(error)}`;
    yield [{ bytes: Buffer.alloc(0), offset: line, line, file, plain: false, fault }];
  }
}

export function problemAt({ file, line, bytes }: RawRecord, message: string, path = ""): ProblemItem {
  // A copy, so that a problem that is kept does not keep its whole chunk.
  return {
    type: "problem",
    file: file.label,
    line,
    path,
    message,
    ...(bytes.length > 0 && { bytes: Buffer.from(bytes) }),
  };
}
