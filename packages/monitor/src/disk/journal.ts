import type { Stats } from "node:fs";
import { type FileHandle, stat } from "node:fs/promises";
import type { NewEnd, NewEpisode, NewMetrics, Position } from "../spool/contract.ts";
import { decodeLine, encodeLine } from "./checked-line.ts";
import { copyOpenFile, ifPresent, readAll, writeAll } from "./files.ts";
import type { LineLocation } from "./segments.ts";

export interface EpisodeEntry extends Omit<NewEpisode, "line" | "tally"> {
  /** The sinks that it is queued for. */
  readonly to: readonly string[];
  /** The sinks that had no room for it. */
  readonly dropped?: readonly string[];
  /** Absent if it is queued for no sink. */
  readonly place?: LineLocation;
  readonly tally?: NewEpisode["tally"];
  /** The position under which this episode had been set aside. */
  readonly retries?: Position;
  /** When it was logged, in epoch milliseconds. Release 1.0.0 did not write it. */
  readonly logged?: number;
}

/** The line of a queued episode was found damaged. */
interface LostEntry {
  readonly type: "lost";
  readonly to: readonly string[];
  readonly id: string;
  readonly at: Position;
}

/** A row of metrics that could not be queued for some sinks. */
interface DroppedRowEntry {
  readonly type: "dropped-row";
  readonly to: readonly [];
  readonly id: string;
  readonly dropped: readonly string[];
}

export type RecordEntry = EpisodeEntry | ((NewMetrics | NewEnd) & Pick<EpisodeEntry, "to" | "logged">);

export type JournalEntry = RecordEntry | LostEntry | DroppedRowEntry;

const CHUNK_BYTES = 64 * 1024;
const NEWLINE = 10;

/**
 * What has been logged, and for whom: a short checked line for each record. A record exists once its line is
 * whole, and its position is the offset at which that line ends. The journal outlives the episodes' own lines.
 */
export class Journal {
  #file: FileHandle;
  #inode: number;
  #length: number;
  #torn = false;

  constructor(file: FileHandle, { size, ino }: Stats) {
    this.#file = file;
    this.#length = size;
    this.#inode = ino;
  }

  get length(): number {
    return this.#length;
  }

  /** Each whole line past a position, a chunk at a time. A damaged one has no entry. */
  async *scan(after: Position): AsyncGenerator<Iterable<{ position: Position; entry: JournalEntry | undefined }>> {
    for (let start = after, size = CHUNK_BYTES; start < this.#length; ) {
      const wanted = Math.min(size, this.#length - start);
      const chunk = await readAll(this.#file, Buffer.allocUnsafe(wanted), start);
      const whole = chunk.lastIndexOf(NEWLINE) + 1;
      if (whole > 0) yield linesOf(chunk.subarray(0, whole), start);
      else if (chunk.length < size) return;
      else size *= 2;
      start += whole;
    }
  }

  /** Resolves to the entries' positions once they are safe from a power cut. Calls must not overlap. */
  async append(entries: readonly JournalEntry[]): Promise<Position[]> {
    if (entries.length === 0) return [];
    const lines = entries.map(encodeLine);
    if (this.#torn) await this.cut(this.#length);
    try {
      await writeAll(this.#file, Buffer.concat(lines), this.#length);
      await this.sync();
    } catch (error) {
      this.#torn = true;
      await this.cut(this.#length).catch(() => {});
      throw error;
    }
    return lines.map((line) => (this.#length += line.length));
  }

  /** Removes what follows the last whole line. */
  async cut(length: number): Promise<void> {
    await this.#file.truncate(length);
    this.#length = length;
    this.#torn = false;
  }

  /** Fills a journal that has lost its end with one damaged line, so that no position is given out twice. */
  async extend(length: number): Promise<void> {
    await writeAll(this.#file, Uint8Array.of(NEWLINE), length - 1);
    this.#length = length;
  }

  sync(): Promise<void> {
    return this.#file.datasync();
  }

  /** Whether another process has appended to the file. */
  async hasGrown(): Promise<boolean> {
    return !this.#torn && (await this.#file.stat()).size > this.#length;
  }

  /** Whether the file at a path is this journal, none, or another. */
  async findAt(path: string): Promise<"same" | "missing" | "other"> {
    const found = await ifPresent(stat(path));
    return !found ? "missing" : found.ino === this.#inode ? "same" : "other";
  }

  /** Writes a deleted journal to its path again, from the descriptor that is still open. */
  async restore(path: string): Promise<void> {
    const deleted = this.#file;
    this.#file = await copyOpenFile(deleted, this.#length, path);
    this.#inode = (await this.#file.stat()).ino;
    await deleted.close();
  }

  close(): Promise<void> {
    return this.#file.close();
  }
}

function* linesOf(chunk: Buffer, offset: number) {
  for (let start = 0; start < chunk.length; ) {
    const end = chunk.indexOf(NEWLINE, start);
    yield { position: offset + end + 1, entry: decodeLine<JournalEntry>(chunk.subarray(start, end)) };
    start = end + 1;
  }
}
