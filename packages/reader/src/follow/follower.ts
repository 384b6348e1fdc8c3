import { stalenessLimit } from "@episodekit/aggregates";
import type { FileEpisodes, Found } from "../episodes/file-episodes.ts";
import type { Reading } from "../episodes/reading.ts";
import { idsOf } from "../episodes/updates.ts";
import { AsArrived } from "../runs/as-arrived.ts";
import { type RunConfig, readConfig } from "../runs/config.ts";
import { type ListedFile, listFiles } from "../runs/layout.ts";
import type { ReadItem, ReadOptions, SavedRun } from "../types.ts";
import { PendingUpdates } from "./pending-updates.ts";
import { RunRewritten, Tail } from "./tail.ts";
import { type Impatience, Unsettled } from "./unsettled.ts";

export interface FollowerOptions extends ReadOptions, Impatience {
  /** Called with the id of an episode or trace to which something was added after it had been given. */
  readonly onLateUpdate?: (id: string) => void;
}

export interface Look {
  readonly files: readonly ListedFile[];
  readonly changed: boolean;
  /** False if a file went before it could be read. */
  readonly whole: boolean;
}

interface FileState {
  readonly tail: Tail;
  readonly episodes: FileEpisodes;
  file: ListedFile;
  /** It changed at the last look, so its last episode may have more lines to come. */
  growing: boolean;
}

/** Reads what is new in a run, one look at a time. It throws `RunRewritten` once what it has read is no longer there. */
export class Follower {
  readonly #run: SavedRun;
  readonly #reading: Reading;
  readonly #options: FollowerOptions;
  readonly #updates: PendingUpdates;
  readonly #unsettled: Unsettled;
  readonly #asArrived: AsArrived | undefined;
  readonly #files = new Map<string, FileState>();
  /** The ids of the episodes that have been seen, and of their traces. */
  readonly #seen = new Set<string>();

  constructor(run: SavedRun, config: RunConfig, reading: Reading, options: FollowerOptions) {
    this.#run = run;
    this.#reading = reading;
    this.#options = options;
    this.#updates = new PendingUpdates(reading);
    this.#unsettled = new Unsettled(reading, this.#updates, options);
    this.#asArrived = AsArrived.of(run, config, reading);
  }

  /** How many episodes have been read and not given. */
  get waiting(): number {
    return this.#unsettled.size;
  }

  /** Gives what has become ready. With `final`, the writer has gone, and what it left unfinished is a problem. */
  async *look({ final = false } = {}): AsyncGenerator<ReadItem, Look> {
    const isDue = (file: ListedFile) => {
      const { tail } = this.#stateOf(file);
      return tail.hasChanged(file) || (final && tail.unfinished);
    };
    // An arrival shows that earlier batches have shipped. That may be relied on only once their updates are read, so
    // episodes are read as they were listed first, and updates as they were listed after that.
    const earlier = await this.#list();
    const hasNewEpisodes = earlier.some((file) => file.role === "episodes" && isDue(file));
    const files = hasNewEpisodes ? await this.#list() : earlier;
    // The limit can be raised in mid-run, so it too is read after the listing of the episodes that it judges.
    if (hasNewEpisodes && !this.#asArrived) this.#unsettled.limit = stalenessLimit(await readConfig(this.#run));
    const updateFiles = files.filter((file) => file.role !== "episodes" && isDue(file));
    const options = { ...this.#options, final };

    for (const file of updateFiles) {
      const { tail } = this.#stateOf(file);
      for await (const records of tail.read(file, options)) {
        for (const record of records) {
          if (this.#asArrived?.isEpochMark(record)) continue;
          const { ids, problems } = this.#updates.add(record);
          yield* problems;
          for (const id of ids) this.#discardIfLate(id);
        }
      }
      if (tail.missed) return { files, changed: true, whole: false };
    }

    let changed = updateFiles.length > 0;
    for (const file of earlier.filter(({ role }) => role === "episodes")) {
      if (options.signal?.aborted) return { files, changed, whole: false };
      const state = this.#stateOf(file);
      const growing = isDue(file);
      if (!growing && !state.growing) continue;
      changed = true;
      Object.assign(state, { file, growing });
      for await (const records of growing ? state.tail.read(file, { ...options, asListed: true }) : []) {
        for (const record of records) for (const found of state.episodes.add(record)) yield* this.#offer(found, state);
      }
      if (state.tail.missed) return { files, changed, whole: false };
      for await (const found of state.episodes.rest({ growing })) yield* this.#offer(found, state);
    }
    if (changed && !options.signal?.aborted) yield* this.#unsettled.release();
    return { files, changed, whole: true };
  }

  /** Gives every episode that still waits, as it stands. */
  async *flush(): AsyncGenerator<ReadItem> {
    for (const state of this.#files.values()) {
      for await (const found of state.episodes.rest()) yield* this.#offer(found, state);
    }
    yield* this.#unsettled.release({ all: true });
  }

  /** What the updates come to whose episodes have not been seen. */
  async *orphans(): AsyncGenerator<ReadItem> {
    for (const id of this.#updates.ids.filter((id) => !this.#seen.has(id))) {
      const updates = this.#unsettled.takeUpdates([id]);
      if (updates[0]?.file.role === "effective") this.#seen.add(id);
      yield* await this.#reading.orphans(updates);
    }
  }

  async #list(): Promise<ListedFile[]> {
    const files = await listFiles(this.#run);
    const now = new Map(files.map((file) => [file.name, file]));
    for (const [name, { tail, file: before }] of this.#files) {
      const file = now.get(name);
      if (!file || tail.isReplacedBy(file)) throw new RunRewritten(before.label);
    }
    return files;
  }

  async *#offer(read: Found, { file }: FileState): AsyncGenerator<ReadItem> {
    const found = this.#asArrived ? await this.#asArrived.firstCopy(read) : read;
    if (!Array.isArray(found)) return yield found;
    for (const id of idsOf(found)) this.#seen.add(id);
    yield* this.#unsettled.offer(found, file, { mayWait: !this.#asArrived });
  }

  #discardIfLate(id: string): void {
    if (!this.#seen.has(id) || this.#unsettled.has(id)) return;
    for (const { record } of this.#updates.take([id])) this.#reading.store.discard(record);
    if (!this.#unsettled.writtenSettled) this.#options.onLateUpdate?.(id);
  }

  #stateOf(file: ListedFile): FileState {
    let state = this.#files.get(file.name);
    if (!state) {
      state = { tail: new Tail("throw"), episodes: this.#reading.file(), file, growing: false };
      this.#files.set(file.name, state);
    }
    return state;
  }
}
