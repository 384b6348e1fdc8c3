import { type Committed, NO_PROGRESS, type SinkProgress } from "@episodekit/monitor/unstable";
import { isConflict } from "./connect.ts";
import { type Names, RECORDS } from "./names.ts";
import type { Store } from "./store.ts";

/** All that is known of one run at one sink. */
interface Value {
  readonly sink: string;
  readonly progress: SinkProgress;
  /** Episodes behind the cursor whose lines were gone when their turn came. */
  readonly dropped: number;
}

export interface SinkRecord extends Value, Committed {}

/** A run's key-value records. Each is written only by revision, so a worker that has been replaced cannot. */
export class Records {
  readonly #store: Store;
  readonly #names: Names;

  constructor(store: Store, names: Names) {
    this.#store = store;
    this.#names = names;
  }

  async get(sink: string): Promise<SinkRecord> {
    return (await this.#at(this.#names.record(sink))) ?? { ...NO_PROGRESS, sink, dropped: 0 };
  }

  /** The new revision, or undefined if `revision` is no longer the last. */
  async put({ revision, ...value }: SinkRecord): Promise<number | undefined> {
    try {
      const key = this.#names.record(value.sink);
      return await this.#store.records.put(key, JSON.stringify(value), { previousSeq: revision });
    } catch (error) {
      if (isConflict(error)) return undefined;
      throw error;
    }
  }

  /** Makes a sink one of the run's, so that its end waits for the sink and its lines are kept for it. */
  async register(sink: string, name: string): Promise<void> {
    const record = await this.get(sink);
    if (record.revision === 0) await this.put({ ...record, progress: { ...record.progress, name } });
  }

  async all(): Promise<SinkRecord[]> {
    const { stream, prefix } = RECORDS;
    const subjects = await this.#store.subjects(stream, prefix + this.#names.record("*"));
    const records = await Promise.all(subjects.map((subject) => this.#at(subject.slice(prefix.length))));
    return records.filter((record) => record !== undefined);
  }

  async #at(key: string): Promise<SinkRecord | undefined> {
    const entry = await this.#store.records.get(key);
    return entry?.operation === "PUT" ? { ...entry.json<Value>(), revision: entry.revision } : undefined;
  }
}
