import { setImmediate } from "node:timers/promises";
import { stringifyExact } from "@episodekit/schema";
import type { NewEpisode, NewMetrics } from "../spool/contract.ts";
import { toLines } from "../spool/line.ts";
import { Notifier } from "../waiting.ts";
import type { Prepared } from "./prepare.ts";
import type { PrepareResult, Preparer } from "./preparer.ts";

/** How much JSON is handed to the preparer at once. Each hand-over, and the write that follows, has a fixed cost. */
const CHUNK_BYTES = 1024 * 1024;
/** How much JSON is written from objects in one turn of the event loop. */
const TURN_BYTES = 256 * 1024;
/** No chunk waits for more once this many items and calls do. */
const LINGER_ITEMS = 128;
/** What a row of metrics, or an episode that has failed, counts for in these sizes. */
const MIN_BYTES = 128;
/** How much may be on its way between the preparer and the disk. */
const IN_FLIGHT_BYTES = 8 * 1024 * 1024;

/** An episode that `log` was given, and the means to tell its caller what became of it. */
export interface LoggedEpisode extends Pick<NewEpisode, "type" | "kind" | "step"> {
  /** A copy of the episode, or its JSON. */
  readonly value: unknown;
  /** `dropped` means that no sink could be given it. */
  readonly onStored: (outcome: "accepted" | "repeated" | "dropped", id: string) => void;
  readonly onRejected: (error: unknown, id?: string) => void;
}

export type Logged = LoggedEpisode | NewMetrics;

export type Storable = (Omit<LoggedEpisode, "value"> & { readonly prepared: Prepared }) | NewMetrics;

interface QueueOptions {
  readonly preparer: Preparer;
  /** A write takes no further chunk once it holds this much. */
  readonly writeBytes: number;
  /** Must not reject. */
  readonly store: (items: readonly Storable[]) => Promise<void>;
}

/** A function among the waiting items resolves the `add` whose items come before it. */
type Waiting = Logged | (() => void);

interface Chunk {
  readonly items: (Omit<LoggedEpisode, "value"> | NewMetrics)[];
  /** The JSON of each episode among the items. */
  readonly episodes: (string | Uint8Array)[];
  readonly resolvers: (() => void)[];
  bytes: number;
}

/**
 * Takes what is logged to the spool, in order. Each chunk is encoded, prepared and then stored, and the three stages
 * overlap. All that becomes ready during one write shares the next, and so shares its sync.
 */
export class IntakeQueue {
  readonly #options: QueueOptions;
  readonly #waiting: Waiting[] = [];
  readonly #ready: (Pick<Chunk, "resolvers" | "bytes"> & { readonly items: Storable[] })[] = [];
  readonly #stored = new Notifier();
  #inFlightBytes = 0;
  #encoding = false;
  #storing = false;

  constructor(options: QueueOptions) {
    this.#options = options;
  }

  /** Resolves once each item is stored or rejected. */
  add(items: readonly Logged[]): Promise<void> {
    return new Promise((resolve) => {
      for (const item of items) this.#waiting.push(item);
      this.#waiting.push(resolve);
      if (!this.#encoding) void this.#encodeWaiting();
    });
  }

  /** Resolves once all that has been added so far is stored. */
  idle(): Promise<void> {
    return this.add([]);
  }

  async #encodeWaiting(): Promise<void> {
    this.#encoding = true;
    while (this.#waiting.length > 0) {
      // The first wait also lets `log` return before any work is done. While each turn brings more, a chunk waits for it.
      for (let before = 0; before < this.#waiting.length && before < LINGER_ITEMS; ) {
        before = this.#waiting.length;
        await setImmediate();
      }
      void this.#prepare(this.#takeChunk());
      while (this.#inFlightBytes >= IN_FLIGHT_BYTES) await this.#stored.wait();
    }
    this.#encoding = false;
  }

  #takeChunk(): Chunk {
    const chunk: Chunk = { items: [], episodes: [], resolvers: [], bytes: 0 };
    const hasRoomFor = (item: Logged) =>
      chunk.bytes < Math.min(this.#options.writeBytes, isEncoded(item) ? CHUNK_BYTES : TURN_BYTES);
    let taken = 0;
    for (const item of this.#waiting) {
      if (typeof item === "function") chunk.resolvers.push(item);
      else if (hasRoomFor(item)) chunk.bytes += Math.max(MIN_BYTES, addToChunk(chunk, item));
      else break;
      taken++;
    }
    this.#waiting.splice(0, taken);
    return chunk;
  }

  /** The preparer answers in the order of the calls, so chunks become ready in order. */
  async #prepare({ items, episodes, resolvers, bytes }: Chunk): Promise<void> {
    this.#inFlightBytes += bytes;
    const moreBytes = (this.#waiting.length * bytes) / Math.max(1, items.length + resolvers.length);
    const outcomes = (await this.#options.preparer.prepare(toLines(episodes.splice(0)), { moreBytes })).values();
    const storable: Storable[] = [];
    for (const item of items) {
      if (item.type === "metrics") {
        storable.push(item);
        continue;
      }
      const outcome = outcomes.next().value as PrepareResult;
      if ("error" in outcome) item.onRejected(outcome.error, outcome.id);
      else storable.push({ ...item, prepared: outcome });
    }
    this.#ready.push({ items: storable, resolvers, bytes });
    if (!this.#storing) await this.#storeReady();
  }

  async #storeReady(): Promise<void> {
    const { writeBytes, store } = this.#options;
    this.#storing = true;
    while (this.#ready.length > 0) {
      let [count, bytes] = [0, 0];
      while (count < this.#ready.length && bytes < writeBytes) bytes += this.#ready[count++]?.bytes ?? 0;
      const chunks = this.#ready.splice(0, count);
      const items = chunks.flatMap((chunk) => chunk.items);
      if (items.length > 0) await store(items);
      for (const resolve of chunks.flatMap((chunk) => chunk.resolvers)) resolve();
      this.#inFlightBytes -= bytes;
      this.#stored.notify();
    }
    this.#storing = false;
  }
}

const isEncoded = (item: Logged) => item.type === "episode" && item.value instanceof Uint8Array;

/** Gives the length of the JSON that was added. The copy of an episode is let go once it is written. */
function addToChunk(chunk: Chunk, item: Logged): number {
  if (item.type === "metrics") {
    chunk.items.push(item);
    return 0;
  }
  const { value, ...rest } = item;
  try {
    const json = typeof value === "string" || value instanceof Uint8Array ? value : stringifyExact(value);
    chunk.episodes.push(json);
    chunk.items.push(rest);
    return json.length;
  } catch (error) {
    item.onRejected(error);
    return 0;
  }
}
