import type { Batching } from "@episodekit/sink";
import type { Position, Spool, SpoolRecord } from "../spool/contract.ts";

const READ_LIMIT = 256;

/** Collects a sink's next batch: consecutive rows of metrics, one end, or episodes of one step and kind within the limits. */
export class BatchBuilder {
  readonly records: SpoolRecord[] = [];
  readonly #maxBytes: number;
  readonly #maxEpisodes: number;
  readonly #ids = new Set<string>();
  /** Records that have been read and follow `through`. */
  #ahead: SpoolRecord[];
  #bytes = 0;
  /** Nothing more can join. */
  full = false;
  /** A record follows that could not join. */
  followed = false;
  /** Its range holds rows of metrics. */
  hasMetrics = false;
  through: Position;

  constructor(after: Position, { maxBytes = 8 * 1024 * 1024, maxEpisodes = 1000 }: Batching, last?: BatchBuilder) {
    this.through = after;
    this.#ahead = last?.through === after ? last.#ahead : [];
    this.#maxBytes = maxBytes;
    this.#maxEpisodes = maxEpisodes;
  }

  /** Takes in what the spool holds by now. A row of metrics does not end a batch of episodes. */
  async fill(spool: Spool, sink: string): Promise<void> {
    while (!this.full) {
      const capacity = Math.max(1, this.#maxEpisodes - this.records.length);
      const records =
        this.#ahead.length > 0
          ? this.#ahead.splice(0)
          : await spool.read(sink, this.through, Math.min(READ_LIMIT, capacity));
      if (records.length === 0) return;
      for (const record of records) {
        if (record.type === "metrics" && !this.full && this.records[0]?.type === "episode") {
          this.hasMetrics = true;
          this.through = record.position;
          continue;
        }
        if (this.full || !this.#fits(record)) {
          this.full = this.followed = true;
          // An end is read again in its turn, since its summary leaves out the episodes that are found damaged before.
          if (records.every(({ type }) => type !== "end")) this.#ahead = records.slice(records.indexOf(record));
          return;
        }
        this.#add(record);
      }
      // Rows of metrics do not wait for more. An end does: a record that follows it cancels it.
      this.full ||= this.records[0]?.type === "metrics";
    }
  }

  #fits(record: SpoolRecord): boolean {
    const [first] = this.records;
    if (!first) return true;
    if (first.type === "metrics") return record.type === "metrics";
    if (first.type !== "episode" || record.type !== "episode") return false;
    const alike = record.kind === first.kind && record.step === first.step;
    return alike && !this.#ids.has(record.id) && this.#bytes + record.bytes <= this.#maxBytes;
  }

  #add(record: SpoolRecord): void {
    this.records.push(record);
    this.through = record.position;
    if (record.type === "episode") {
      this.#ids.add(record.id);
      this.#bytes += record.bytes;
      this.full = this.records.length >= this.#maxEpisodes || this.#bytes >= this.#maxBytes;
    }
    this.hasMetrics ||= record.type === "metrics";
  }
}

/** The sink's records past one position, up to another. They are read in pages that double from `pageSize`. */
export async function* readRange(
  spool: Spool,
  sink: string,
  after: Position,
  through: Position,
  pageSize = READ_LIMIT,
) {
  for (let last = after, limit = pageSize; last < through; limit = Math.min(2 * limit, READ_LIMIT)) {
    const records = await spool.read(sink, last, limit);
    yield* records.filter(({ position }) => position <= through);
    last = records.at(-1)?.position ?? through;
  }
}
