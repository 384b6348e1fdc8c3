import { crc32 } from "node:zlib";
import type { ProblemItem } from "@episodekit/reader";
import { type RawRecord, type RunFile, type Update, Updates } from "@episodekit/reader/internal";
import { mix } from "../hash.ts";
import { type RangeOptions, recordsFrom, type SizedFile } from "./byte-ranges.ts";

/** Where a run's annotations and `effective` copies are, by the id of the trace or episode that they add to. */
export class RunUpdates {
  readonly problems: ProblemItem[] = [];
  readonly #nameHashes = new Map<RunFile, number>();
  readonly #updates = new Updates({ put: placeOf });

  /** Plain files are read up to their listed sizes, so that every thread finds the same updates. */
  static async read(files: readonly SizedFile[], options: RangeOptions = {}): Promise<RunUpdates> {
    const run = new RunUpdates();
    for (const file of files) {
      run.#nameHashes.set(file, crc32(file.name));
      for await (const records of recordsFrom({ file, start: 0, end: undefined }, undefined, options, file.size)) {
        for (const record of records) for (const problem of run.#updates.add(record)) run.problems.push(problem);
      }
    }
    return run;
  }

  of(id: string): readonly Update[] {
    return this.#updates.peek(id);
  }

  /** A number that changes when the updates of an id do. It is 0 if there are none. */
  checksum(id: string): number {
    let sum = 0;
    for (const { file, offset, line, checksum } of this.of(id)) {
      sum = 1 + (mix(mix(mix(mix(sum, this.#nameHashes.get(file) ?? 0), offset), line), checksum) >>> 0);
    }
    return sum;
  }

  /** Removes and returns the updates of each id but these. */
  takeOthers(ids: ReadonlySet<string>): Update[][] {
    return this.#updates.unclaimed().flatMap(([id, updates]) => (ids.has(id) ? [] : [updates]));
  }
}

function placeOf({ bytes, file, offset, line, plain, last, before }: RawRecord) {
  return { length: bytes.length, file, offset, line, plain, last, before, checksum: 0 };
}
