import { errorMessage } from "@episodekit/utils";
import pTimeout from "p-timeout";
import type { Digested } from "../questions/digest-job.ts";
import type { Block } from "../scan/block.ts";
import { Snapshot } from "./snapshot.ts";

/** How long a question waits for work before it answers with what there is. */
const WAIT_MS = 150;
/** A scan is followed by a rest this many times as long, which leaves the machine to the run. */
const REST = 2;

export const briefly = (work: Promise<unknown>) => pTimeout(work, { milliseconds: WAIT_MS, message: false });

export interface BlockSource {
  /** Equal for as long as the blocks would be. Undefined if that cannot be known. */
  stamp(): Promise<string | undefined>;
  blocks(signal: AbortSignal, onBytes: (bytes: number) => void): AsyncIterable<Block<Digested>>;
}

/** Keeps a snapshot of a run up to date, for as long as it is asked for one. */
export class Follower {
  /** The first fills while it is in use. A later one takes over when it is complete. */
  snapshot = new Snapshot();
  /** How many scans have ended. */
  version = 0;
  bytesRead = 0;
  scanning = false;
  /** Why the last scan stopped, if it did. */
  failure: string | null = null;

  readonly #source: BlockSource;
  readonly #closing = new AbortController();
  #work: Promise<void> | undefined;
  #stamp: string | undefined;
  #restUntil = 0;

  constructor(source: BlockSource) {
    this.#source = source;
  }

  /** Scans again if the files have changed. Resolves when that is done, and never rejects. */
  update(): Promise<void> {
    if (this.#closing.signal.aborted || performance.now() < this.#restUntil) return Promise.resolve();
    this.#work ??= this.#scan().finally(() => {
      this.#work = undefined;
    });
    return this.#work;
  }

  async #scan(): Promise<void> {
    const started = performance.now();
    const previous = this.snapshot.complete ? this.snapshot : undefined;
    const next = previous ? new Snapshot() : this.snapshot;
    const onBytes = (bytes: number) => {
      this.bytesRead += bytes;
    };
    try {
      const stamp = await this.#source.stamp();
      if (stamp !== undefined && stamp === this.#stamp) return;
      this.scanning = true;
      for await (const block of this.#source.blocks(this.#closing.signal, onBytes)) next.add(block, previous);
      if (previous && next.continues(previous)) next.lineage = previous.lineage;
      [this.snapshot, this.#stamp, this.failure] = [next, stamp, null];
      this.version++;
    } catch (error) {
      this.failure = errorMessage(error);
    } finally {
      next.complete = true;
      this.scanning = false;
      // The first scan reads everything, and says nothing of what the next will cost.
      if (previous) this.#restUntil = performance.now() + REST * (performance.now() - started);
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#work;
  }
}
