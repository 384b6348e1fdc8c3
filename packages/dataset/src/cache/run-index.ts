import { statSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import type { RunConfig } from "@episodekit/reader/internal";
import { type ByteRange, type Checksum, checksumOf, type SizedFile } from "../scan/byte-ranges.ts";
import type { Batch, RangeSummary } from "../scan/read-range.ts";
import { arrayFiles, stampOf, stampOfFile } from "./stamp.ts";
import { attempt, type BlockPlace, keyOf, type Storage } from "./storage.ts";

/** How a job's results are stored. */
export interface Codec<Result> {
  encode(result: Result): unknown;
  decode(stored: unknown): Result;
}

/** What the index holds of one range. */
export interface StoredRange {
  /** The path of its file, or the name of a step of the run's reading that has no file of its own. */
  readonly source: string;
  readonly start: number;
  readonly summary: RangeSummary;
  /** A block for each batch. */
  readonly blocks: readonly BlockPlace[];
}

interface Manifest {
  /** Stands for what every range depends on: the run's config, and which kinds of updates it has. */
  readonly key: string;
  /** Of each file of the run, by its path, from before it was read. */
  readonly stamps: ReadonlyMap<string, string | undefined>;
  readonly arrays: ReadonlyMap<string, Pick<Checksum, "length" | "crc"> | undefined>;
  readonly ranges: readonly StoredRange[];
}

/** The stored ranges of one run for one job, checked against the run's files as they are now. */
export class RunIndex<Result> {
  /** Whether no file of the run has been touched since the index was written. */
  readonly untouched: boolean;
  readonly #storage: Storage;
  readonly #codec: Codec<Result>;
  readonly #files: readonly SizedFile[];
  readonly #old: Pick<Manifest, "stamps"> & { readonly ranges: Map<string, StoredRange[]> };
  readonly #new: Manifest & { readonly ranges: StoredRange[] };
  #changed: boolean;

  constructor(storage: Storage, codec: Codec<Result>, { config, context }: RunConfig, files: readonly SizedFile[]) {
    [this.#storage, this.#codec, this.#files] = [storage, codec, files];
    const key = keyOf([config, context, [...new Set(files.map(({ role }) => role))].sort()]);
    const arrayPaths = arrayFiles(files);
    const stamps = new Map([
      ...files.map((file) => [file.path, stampOfFile(file)] as const),
      ...arrayPaths.map((path) => [path, stampOf(path)] as const),
    ]);
    const stored = storage.readManifest() as Manifest | undefined;
    const old = stored?.key === key ? stored : undefined;
    this.#old = { stamps: old?.stamps ?? new Map(), ranges: new Map() };
    const isSame = (path: string) => stamps.get(path) !== undefined && stamps.get(path) === old?.stamps.get(path);
    this.untouched = old?.stamps.size === stamps.size && [...stamps.keys()].every(isSame);
    this.#changed = !this.untouched;

    const checksum = (path: string) => attempt(() => checksumOf(path, 0, Number.POSITIVE_INFINITY));
    const arrays = new Map(arrayPaths.map((path) => [path, isSame(path) ? old?.arrays.get(path) : checksum(path)]));
    this.#new = { key, stamps, arrays, ranges: [] };
    // Ranges do not say which arrays they used, so a change to any, other than growth or compression, voids them all.
    const arraysHold = [...(old?.arrays ?? [])].every(([path, before]) =>
      arrays.has(path) ? isSame(path) || (before && holds(path, 0, before)) : arrays.has(`${path}.zst`),
    );
    for (const range of (arraysHold && old?.ranges) || []) {
      const ofSource = this.#old.ranges.get(range.source) ?? [];
      this.#old.ranges.set(range.source, ofSource);
      ofSource.push(range);
    }
  }

  /** The stored ranges from the start of a file, for as long as their bytes are the same. */
  *rangesOf(file: SizedFile): Generator<[ByteRange, StoredRange]> {
    const { path } = file;
    const stamp = this.#new.stamps.get(path);
    const untouched = stamp !== undefined && stamp === this.#old.stamps.get(path);
    let start: number | undefined = 0;
    for (const stored of this.#old.ranges.get(path) ?? []) {
      const { end, checksum } = stored.summary;
      if (stored.start !== start || !(untouched || (!file.conversion && holds(path, start, checksum)))) return;
      yield [{ file, start, end }, stored];
      start = end;
    }
  }

  /** What was stored for a step that depends on the whole run. */
  stepOf(name: string): StoredRange | undefined {
    return this.untouched ? this.#old.ranges.get(name)?.[0] : undefined;
  }

  /** Undefined if a block is gone or damaged. */
  read({ blocks }: StoredRange): Batch<Result>[] | undefined {
    const batches: Batch<Result>[] = [];
    for (const place of blocks) {
      const bytes = this.#storage.readBlock(place);
      if (!bytes) return undefined;
      const batch: Batch<unknown> = deserialize(bytes);
      // The run may have been named by another path when the block was written.
      const problems = batch.problems.map((problem) => ({ ...problem, file: this.#rename(problem.file, "name") }));
      batches.push({ ...batch, problems, result: this.#codec.decode(batch.result) });
    }
    return batches;
  }

  write(batch: Batch<Result>): BlockPlace {
    this.#changed = true;
    const problems = batch.problems.map((problem) => ({ ...problem, file: this.#rename(problem.file, "label") }));
    return this.#storage.writeBlock(serialize({ ...batch, problems, result: this.#codec.encode(batch.result) }));
  }

  #rename(file: string, from: "name" | "label"): string {
    return this.#files.find((known) => known[from] === file)?.[from === "name" ? "label" : "name"] ?? file;
  }

  /** Puts a range into the next manifest. */
  keep(range: StoredRange): void {
    this.#new.ranges.push(range);
  }

  /** Keeps the ranges so far, even if the scan did not reach its end. */
  save(): void {
    const places = this.#new.ranges.flatMap(({ blocks }) => blocks);
    if (this.#changed) this.#storage.commit(this.#new, places);
    this.#changed = false;
  }
}

/** Whether a file still has these bytes, and still ends after them if it did. */
function holds(path: string, start: number, { length, crc, atEnd }: Omit<Checksum, "atEnd"> & Partial<Checksum>) {
  return attempt(() => {
    if (atEnd && statSync(path).size !== start + length) return false;
    const now = checksumOf(path, start, length);
    return now.length === length && now.crc === crc;
  });
}
