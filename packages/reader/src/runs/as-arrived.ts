import type { Found } from "../episodes/file-episodes.ts";
import type { Reading } from "../episodes/reading.ts";
import type { StoredRecord } from "../episodes/record-store.ts";
import { type RawRecord, readRecords } from "../records.ts";
import type { SavedRun } from "../types.ts";
import { member, textAt, tryParse } from "../values.ts";
import type { RunConfig } from "./config.ts";
import { archivedFiles, isArchived } from "./layout.ts";

/**
 * prime-rl's `eval` changes an episode twice after it has arrived, and neither change says anything new. The end of
 * the epoch marks it as counted, and a resume writes it again with a new time of arrival. This undoes both, so that an
 * episode can be handed over at once, and is the same whenever it is read.
 */
export class AsArrived {
  readonly #run: SavedRun;
  readonly #reading: Reading;
  #archived: Map<string, StoredRecord> | undefined;

  private constructor(run: SavedRun, reading: Reading) {
    this.#run = run;
    this.#reading = reading;
  }

  /** Undefined unless the run is an evaluation by its config. */
  static of(run: SavedRun, config: RunConfig, reading: Reading): AsArrived | undefined {
    return run.kind === "eval" && config.kind === "eval" ? new AsArrived(run, reading) : undefined;
  }

  isEpochMark({ file, bytes }: RawRecord): boolean {
    return file.role === "annotations" && member(tryParse(bytes), "info", "effective") !== undefined;
  }

  /** The episode as the earliest attempt wrote it. */
  async firstCopy(found: Found): Promise<Found> {
    if (!Array.isArray(found) || !found[0]?.episode.ok) return found;
    // The archives are listed only now, so that they include any that was made before this episode was read.
    this.#archived ??= await this.#readArchives();
    const { episode, record: current } = found[0];
    const stored = this.#archived.get(episode.id);
    if (!stored || (isArchived(current.file) && stored.file.name === current.file.name)) return found;
    const [record] = await this.#reading.store.read([stored]);
    const first = record && this.#reading.parser.parseOne(record);
    return first?.type === "part" ? [first] : found;
  }

  async #readArchives(): Promise<Map<string, StoredRecord>> {
    const byId = new Map<string, StoredRecord>();
    for (const file of archivedFiles(this.#run)) {
      for await (const records of readRecords(file, {})) {
        for (const record of records) {
          const episode = tryParse(record.bytes);
          const id = member(episode, "ok") === true ? textAt(episode, "id") : undefined;
          if (id !== undefined && !byId.has(id)) byId.set(id, this.#reading.store.put(record));
        }
      }
    }
    return byId;
  }
}
