import type { StalenessLimit } from "@episodekit/aggregates";
import type { ParsedRecord } from "../episodes/parser.ts";
import type { Reading } from "../episodes/reading.ts";
import type { StoredRecord } from "../episodes/record-store.ts";
import { idsOf } from "../episodes/updates.ts";
import type { ListedFile } from "../runs/layout.ts";
import type { ReadItem } from "../types.ts";
import { bytesInPlace, type PendingUpdates } from "./pending-updates.ts";
import { type Arrival, arrivalOf, isSettled } from "./settling.ts";
import { RunRewritten } from "./tail.ts";

interface Waiting {
  readonly arrival: Arrival;
  readonly ids: readonly string[];
  readonly records: readonly StoredRecord[];
  /** When its file was last written to. */
  readonly modifiedMs: number;
  /** The highest step at which training work has arrived since. */
  reached: number;
  /** The run has been resumed since, and a resume forgets the work that was queued. */
  abandoned: boolean;
  /** Training work has arrived since. */
  overtaken: boolean;
}

/** For a caller that examines a run and passes no episode on, and so needs them soon more than it needs them whole. */
export interface Impatience {
  /** Gives an episode as it stands once training work has arrived so many steps after it. */
  readonly maxWaitSteps?: number;
  /** Is told the step at which training work has arrived, after the episodes that this has released. */
  readonly onStep?: (step: number) => void;
}

/** Holds the episodes of a live run to which more may yet be added, outside memory. */
export class Unsettled {
  /** Its writer marks what trained before it writes an episode, as our own file sink does. Nothing comes later. */
  writtenSettled = false;
  /** Without one, no episode is ever too old to be trained on. */
  limit: StalenessLimit | undefined;

  readonly #reading: Reading;
  readonly #impatience: Impatience;
  readonly updates: PendingUpdates;
  readonly #waiting = new Set<Waiting>();
  readonly #waitingIds = new Set<string>();
  #latest: { readonly step: number; readonly modifiedMs: number } | undefined;
  #markedStep = 0;

  constructor(reading: Reading, updates: PendingUpdates, impatience: Impatience) {
    this.#impatience = impatience;
    this.#reading = reading;
    this.updates = updates;
  }

  get size(): number {
    return this.#waiting.size;
  }

  /** Whether the episode or trace with this id is being held. */
  has(id: string): boolean {
    return this.#waitingIds.has(id);
  }

  /**
   * Gives the episode now if it is settled, after those that its arrival settles. Every update that was written
   * before it must have been read.
   */
  async *offer(
    parts: readonly ParsedRecord[],
    { modifiedMs }: ListedFile,
    { mayWait }: { mayWait: boolean },
  ): AsyncGenerator<ReadItem> {
    const ids = idsOf(parts);
    const arrival = mayWait ? arrivalOf(parts) : undefined;
    if (arrival?.kind === "train" && this.#advance(arrival, modifiedMs)) {
      yield* this.release();
      this.#impatience.onStep?.(arrival.step);
    }
    this.writtenSettled ||= parts.some(({ episode }) => episode.traces.some(({ info }) => "effective" in info));
    if (!arrival || this.writtenSettled || isSettled(arrival, arrival.step, this)) {
      yield* await this.#reading.whole(parts, this.takeUpdates(ids));
      return;
    }
    const records = parts.map((part) => this.#reading.store.put(part.record, { fileMayGo: true }));
    const reached = arrival.step;
    this.#waiting.add({ arrival, ids, records, modifiedMs, reached, abandoned: false, overtaken: false });
    for (const id of ids) this.#waitingIds.add(id);
  }

  /** Gives those that are settled, or `all` of them. */
  async *release({ all = false } = {}): AsyncGenerator<ReadItem> {
    const { parser, store } = this.#reading;
    for (const waiting of this.#waiting) {
      const { arrival, ids, records, reached, abandoned } = waiting;
      const hasWaitedEnough = reached - arrival.step >= (this.#impatience.maxWaitSteps ?? Number.POSITIVE_INFINITY);
      const due = all || hasWaitedEnough || abandoned || this.writtenSettled;
      if (!due && !isSettled(arrival, reached, this)) continue;
      this.#waiting.delete(waiting);
      for (const id of ids) this.#waitingIds.delete(id);
      const parts = (await store.take(records)).map((record) => parser.parseOne(record));
      if (parts.every((part) => part.type === "part")) yield* await this.#reading.whole(parts, this.takeUpdates(ids));
      else yield* parts.filter((part) => part.type === "problem");
    }
  }

  /** Removes and returns the updates for these ids. It throws `RunRewritten` if a resume has deleted one. */
  takeUpdates(ids: readonly string[]): StoredRecord[] {
    return this.updates.take(ids).map((update) => {
      if (!update.record.copy && !bytesInPlace(update)) throw new RunRewritten(update.record.file.label);
      return update.record;
    });
  }

  /** Notes that training work has arrived. Returns whether that may have settled others. */
  #advance({ step, markedStep, inStream }: Arrival, modifiedMs: number): boolean {
    const resumed = markedStep !== undefined && markedStep < this.#markedStep;
    this.#markedStep = markedStep ?? this.#markedStep;
    if (!resumed && step === this.#latest?.step && modifiedMs === this.#latest.modifiedMs) return false;
    this.#latest = { step, modifiedMs };
    for (const waiting of this.#waiting) {
      // An evaluation with no training work after it may be the resumed run's own first work.
      waiting.abandoned ||= resumed && (waiting.arrival.kind === "train" || waiting.overtaken);
      waiting.overtaken = true;
      // A later step's folder can be left over from before a resume, and then says nothing of this episode.
      if (inStream || modifiedMs >= waiting.modifiedMs) waiting.reached = Math.max(waiting.reached, step);
    }
    return true;
  }
}
