import type { ParsedRecord } from "../episodes/parser.ts";
import { placeRecord } from "../episodes/placement.ts";
import type { Reading } from "../episodes/reading.ts";
import type { StoredRecord } from "../episodes/record-store.ts";
import { idsOf, type Update } from "../episodes/updates.ts";
import type { ReadItem } from "../types.ts";

interface Waiting {
  readonly ids: readonly string[];
  readonly records: readonly StoredRecord[];
  readonly updates: Update[];
  readonly step: number;
  readonly sinceMs: number;
}

/**
 * The episodes of a live training run that may yet be trained on. Upstream writes an episode when it arrives and its
 * advantages only when its batch ships, so one that was given at once would never have them.
 */
export class Unsettled {
  readonly #reading: Reading;
  readonly #maxLagSteps: number;
  readonly #waiting = new Set<Waiting>();
  #newestStep = 0;
  /** Its writer marks what trained before it writes an episode, as our own file sink does. Nothing comes later. */
  #writtenSettled = false;

  constructor(reading: Reading, maxLagSteps: number) {
    this.#reading = reading;
    this.#maxLagSteps = maxLagSteps;
  }

  /** Gives the episode now if its fate is known, and otherwise keeps it. */
  async offer(parts: readonly ParsedRecord[]): Promise<ReadItem[]> {
    const ids = idsOf(parts);
    const updates = this.#reading.updates.claim(ids);
    const step = stepOfArrival(parts);
    this.#newestStep = Math.max(this.#newestStep, step ?? 0);
    const traces = parts.flatMap((part) => part.episode.traces);
    this.#writtenSettled ||= traces.some((trace) => trace.info.effective !== undefined);
    const mayTrain = !this.#writtenSettled && traces.some((trace) => trace.ok && trace.agent.trainable);
    if (step === undefined || !mayTrain || updates.some((update) => update.settles)) {
      return this.#reading.whole(parts, updates);
    }
    const records = parts.map((part) => this.#reading.store.put(part.record, { fileMayGo: true }));
    this.#waiting.add({ ids, records, updates, step, sinceMs: Date.now() });
    return [];
  }

  /** Gives those that have shipped, those that are too old to, and those that have waited since `cutoffMs`. */
  async *release(cutoffMs: number): AsyncGenerator<ReadItem> {
    const { parser, store } = this.#reading;
    for (const waiting of this.#waiting) {
      const { ids, records, updates, step, sinceMs } = waiting;
      updates.push(...this.#reading.updates.claim(ids));
      const stale = this.#writtenSettled || this.#newestStep - step > this.#maxLagSteps + 1;
      if (!stale && sinceMs > cutoffMs && !updates.some((update) => update.settles)) continue;
      this.#waiting.delete(waiting);
      const parts = (await store.take(records)).map((record) => parser.parseOne(record));
      if (parts.every((part) => part.type === "part")) yield* await this.#reading.whole(parts, updates);
      else yield* parts.filter((part) => part.type === "problem");
    }
  }
}

/** Undefined unless the episode is training work, in a layout that has somewhere to put its advantages. */
function stepOfArrival([first]: readonly ParsedRecord[]): number | undefined {
  if (!first) return undefined;
  const { file } = first.record;
  const { kind, step = 0 } = placeRecord(first);
  return kind === "train" && /(^|\/)(all\/|stream[/.])/.test(file.name) ? (file.step ?? step) : undefined;
}
