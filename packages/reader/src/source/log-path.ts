import { readdirSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { errorMessage } from "@episodekit/utils";
import { type Chunks, fileChunks, peek } from "../bytes/chunks.ts";
import { decode } from "../bytes/decode.ts";
import { readSpan } from "../bytes/spans.ts";
import { faultOf } from "../episodes/parser.ts";
import { splitLine } from "../episodes/split-line.ts";
import { MAX_RECORD_BYTES } from "../limits.ts";
import { problemAt, type RawRecord, readRecords } from "../records.ts";
import type { Place } from "../runs/candidates.ts";
import { statsOf } from "../runs/disk.ts";
import { inOrder, type RunFile } from "../runs/layout.ts";
import type { ProblemItem, ReadOptions } from "../types.ts";
import { parseLogJson, tryParse } from "../values.ts";
import type { LogPath, LogRecord } from "./contract.ts";

const HEAD_BYTES = 4096;
const RECORDS_TO_TRY = 16;
const BYTES_TO_TRY = 64 << 20;

export interface LogContext extends Pick<ReadOptions, "maxRecordBytes" | "maxDecompressedBytes"> {
  /** The run's folder, which no path may leave. */
  readonly root: string;
  readonly onProblem?: (problem: ProblemItem) => void;
}

/** The folder that a run's other paths start from: the run itself, or the folder of its file. */
export const folderOf = (path: string) => (statsOf(path)?.isDirectory() ? path : dirname(path));

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** What a source is given of a file or folder. */
export class DiskPath implements LogPath {
  readonly path: string;
  readonly label: string;
  readonly name: string;
  named = false;
  holdsEpisodes = async () => false;
  readonly #context: LogContext;
  #head: Promise<string> | undefined;
  #first: Promise<unknown> | undefined;
  #names: string[] | undefined;

  constructor({ path, label }: Place, context: LogContext) {
    [this.path, this.label, this.name, this.#context] = [path, label, basename(path), context];
  }

  get exists(): boolean {
    return statsOf(this.path) !== undefined;
  }

  get names(): readonly string[] | undefined {
    if (!this.#names && statsOf(this.path)?.isDirectory()) this.#names = readdirSync(this.path).sort(inOrder);
    return this.#names;
  }

  head(): Promise<string> {
    this.#head ??= this.#readHead().catch(() => "");
    return this.#head;
  }

  async #readHead(): Promise<string> {
    // Opening a named pipe would wait for a writer.
    if (!statsOf(this.path)?.isFile()) return "";
    const stored = readSpan(this.path, 0, HEAD_BYTES);
    if (/^\s*[{[]/.test(stored.toString("latin1"))) return stored.toString();
    const decoded = await decode(fileChunks(this.path)).catch(() => undefined);
    if (!decoded) return stored.toString("latin1");
    const { head, chunks } = await peek(decoded.chunks, HEAD_BYTES);
    await chunks[Symbol.asyncIterator]().return?.();
    return decoded.format === "text" ? new TextDecoder().decode(head) : head.toString("latin1");
  }

  first(): Promise<unknown> {
    this.#first ??= this.#readFirst();
    return this.#first;
  }

  async #readFirst(): Promise<unknown> {
    if (!statsOf(this.path)?.isFile()) return undefined;
    let tried = 0;
    for await (const records of readRecords(this.#file, { maxRecordBytes: BYTES_TO_TRY })) {
      for (const { bytes } of records) {
        const value = tryParse(bytes);
        if (value !== undefined || ++tried === RECORDS_TO_TRY) return value;
      }
    }
    return undefined;
  }

  async *records({ quiet = false } = {}): AsyncGenerator<LogRecord> {
    for await (const records of readRecords(this.#file, this.#context)) {
      for (const record of records) yield* this.#parse(record, quiet);
    }
  }

  async withList(key: string): Promise<{ members: unknown; items(): AsyncIterable<LogRecord> }> {
    const { members, start } = await findList(await this.#text(), key, this.#context);
    return { members, items: () => this.#itemsFrom(start) };
  }

  async *#itemsFrom(start: { offset: number; line: number } | undefined): AsyncGenerator<LogRecord> {
    if (!start) return;
    const chunks = skipBytes(await this.#text(), start.offset);
    for await (const records of readRecords(this.#file, { ...this.#context, chunks, start })) {
      for (const record of records) {
        // The members that follow the list are framed as if they stood alone.
        if (record.outermost) return;
        yield* this.#parse(record);
      }
    }
  }

  #parse(record: RawRecord, quiet = false): LogRecord[] {
    let problem = faultOf(record);
    try {
      if (!problem) return [{ value: parseLogJson(record.bytes.toString()), line: record.line }];
    } catch (error) {
      const pieces = splitLine(record);
      if (pieces) return pieces.flatMap((piece) => this.#parse(piece, quiet));
      const code = record.last ? "cut-short" : "invalid-json";
      problem = problemAt(record, { code, message: `not valid JSON: ${errorMessage(error)}` });
    }
    if (!quiet) this.#context.onProblem?.(problem);
    return [];
  }

  at(name: string): DiskPath {
    const isFolder = statsOf(this.path)?.isDirectory();
    const path = resolve(isFolder ? this.path : dirname(this.path), name);
    if (!isInside(this.#context.root, path)) throw new Error(`${name} is outside the log's folder, so it is not read`);
    return new DiskPath({ path, label: join(this.label, relative(this.path, path)) }, this.#context);
  }

  linked(name: string): DiskPath {
    const target = this.at(name);
    if (!target.exists || isInside(this.#context.root, realpathSync(target.path))) return target;
    throw new Error(`${name} links to a place outside the log's folder, so it is not read`);
  }

  get #file(): RunFile {
    return { name: "", path: this.path, label: this.label, role: "episodes" };
  }

  async #text(): Promise<Chunks> {
    return (await decode(fileChunks(this.path), this.#context.maxDecompressedBytes)).chunks;
  }
}

/** Finds where an object's own list `key` opens. That is the first such key after which the object could be closed. */
async function findList(chunks: Chunks, key: string, { maxRecordBytes = MAX_RECORD_BYTES }: LogContext) {
  const opening = new RegExp(String.raw`"${key}"\s*:\s*\[`, "g");
  const parse = (latin1: string) => tryParse(Buffer.from(latin1.replace(/^\xef\xbb\xbf/, ""), "latin1"));
  let text = "";
  for await (const chunk of chunks) {
    const from = Math.max(0, text.length - HEAD_BYTES);
    const recent = text.slice(from) + chunk.toString("latin1");
    text += chunk.toString("latin1");
    for (const match of recent.matchAll(opening)) {
      const before = text.slice(0, from + match.index + match[0].length - 1);
      const members = parse(`${before}[]}`);
      if (members) return { members, start: { offset: before.length, line: before.split("\n").length } };
    }
    if (text.length > maxRecordBytes) throw new Error(`longer than the limit of ${maxRecordBytes} bytes`);
  }
  const members = parse(text);
  if (members === undefined) throw new Error(`not valid JSON, or cut short before its "${key}"`);
  return { members, start: undefined };
}

async function* skipBytes(chunks: Chunks, count: number): Chunks {
  let left = count;
  for await (const chunk of chunks) {
    if (left < chunk.length) yield chunk.subarray(Math.max(0, left));
    left -= chunk.length;
  }
}
