import { type FileHandle, open, rm, stat, statfs } from "node:fs/promises";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import {
  copyOpenFile,
  FILE_MODE,
  ifPresent,
  makeFolder,
  namesIn,
  numbered,
  readAll,
  syncFolder,
  writeAll,
} from "./files.ts";

/** Where an episode's line is, and its CRC-32. */
export type LineLocation = readonly [segment: number, offset: number, bytes: number, crc: number];

/** The episodes' lines, in plain JSONL files that are deleted whole. `append` and `trim` must not overlap. */
export class Segments {
  readonly #folder: string;
  readonly #maxBytes: number;
  readonly #sizes = new Map<number, number>();
  #active: { readonly segment: number; readonly file: FileHandle } | undefined;

  private constructor(folder: string, maxBytes: number) {
    this.#folder = folder;
    this.#maxBytes = maxBytes;
  }

  static async open(folder: string, maxBytes: number): Promise<Segments> {
    await makeFolder(folder);
    const segments = new Segments(folder, maxBytes);
    for (const name of await namesIn(folder)) {
      if (!/^\d+\.jsonl$/.test(name)) continue;
      segments.#sizes.set(Number.parseInt(name, 10), (await stat(join(folder, name))).size);
    }
    return segments;
  }

  path(segment: number): string {
    return join(this.#folder, `${numbered(segment)}.jsonl`);
  }

  size(segment: number): number {
    return this.#sizes.get(segment) ?? 0;
  }

  /**
   * Resolves once the lines are safe from a power cut. `unused` names the segment, if a new one is needed, and no record
   * may refer to it yet.
   */
  async append(lines: readonly Uint8Array[], unused: number): Promise<LineLocation[]> {
    if (lines.length === 0) return [];
    if (this.#active && this.size(this.#active.segment) >= this.#maxBytes) await this.close();
    if (!this.#active) {
      this.#active = { segment: unused, file: await open(this.path(unused), "w+", FILE_MODE) };
      this.#sizes.set(unused, 0);
      await syncFolder(this.#folder);
    }
    const { segment, file } = this.#active;
    let end = this.size(segment);
    try {
      await writeAll(file, lines.length === 1 ? (lines[0] as Uint8Array) : Buffer.concat(lines), end);
      await file.datasync();
    } catch (error) {
      await file.truncate(end).catch(() => {});
      throw error;
    }
    const places = lines.map((line): LineLocation => {
      end += line.length;
      return [segment, end - line.length, line.length, crc32(line)];
    });
    this.#sizes.set(segment, end);
    return places;
  }

  /** The lines that pass their check, one after another, and for each place whether it did. */
  async read(places: readonly LineLocation[]): Promise<{ jsonl: Buffer; intact: boolean[] }> {
    const jsonl = Buffer.allocUnsafeSlow(places.reduce((sum, [, , bytes]) => sum + bytes, 0));
    const intact: boolean[] = [];
    let filled = 0;
    for (const run of neighbours(places)) {
      const read = await this.#readRange(run.segment, run.offset, jsonl.subarray(filled, filled + run.bytes));
      for (const [, offset, bytes, crc] of run.places) {
        const line = read.subarray(offset - run.offset, offset - run.offset + bytes);
        const good = line.length === bytes && crc32(line) === crc;
        intact.push(good);
        if (good && line.byteOffset !== filled) jsonl.set(line, filled);
        if (good) filled += bytes;
      }
    }
    return { jsonl: jsonl.subarray(0, filled), intact };
  }

  async #readRange(segment: number, offset: number, target: Buffer): Promise<Buffer> {
    const file = await ifPresent(open(this.path(segment)));
    if (!file) return target.subarray(0, 0);
    return readAll(file, target, offset).finally(() => file.close());
  }

  async trim(needed: (segment: number) => boolean): Promise<void> {
    for (const segment of this.#sizes.keys()) {
      if (needed(segment)) continue;
      if (segment === this.#active?.segment) await this.close();
      await rm(this.path(segment), { force: true });
      this.#sizes.delete(segment);
    }
  }

  /** How much more the disk can take. Infinity if the system does not say. */
  async freeBytes(): Promise<number> {
    const disk = await statfs(this.#folder).catch(() => undefined);
    return disk && disk.blocks > 0 ? disk.bavail * disk.bsize : Number.POSITIVE_INFINITY;
  }

  /** Whether the segment that is being written has lost its path. */
  async isDeleted(): Promise<boolean> {
    return this.#active !== undefined && !(await ifPresent(stat(this.path(this.#active.segment))));
  }

  /** Makes a deleted folder again. Only the segment that is still open can be recovered. */
  async restore(): Promise<void> {
    await makeFolder(this.#folder);
    if (!this.#active) return;
    const { segment, file } = this.#active;
    this.#active = { segment, file: await copyOpenFile(file, this.size(segment), this.path(segment)) };
    await file.close();
  }

  async close(): Promise<void> {
    const active = this.#active;
    this.#active = undefined;
    await active?.file.close();
  }
}

/** Lines that touch are read together: each file operation waits for a turn of a busy event loop. */
function neighbours(places: readonly LineLocation[]) {
  const runs: { segment: number; offset: number; bytes: number; places: LineLocation[] }[] = [];
  for (const place of places) {
    const [segment, offset, bytes] = place;
    const run = runs.at(-1);
    if (run?.segment === segment && run.offset + run.bytes === offset) {
      run.bytes += bytes;
      run.places.push(place);
    } else {
      runs.push({ segment, offset, bytes, places: [place] });
    }
  }
  return runs;
}
