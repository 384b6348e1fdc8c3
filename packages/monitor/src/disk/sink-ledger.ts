import type { Account } from "@episodekit/sink";
import type { Committed, Position } from "../spool/contract.ts";
import { GrowableArray } from "./id-index.ts";
import type { EpisodeEntry } from "./journal.ts";

const HAS = 1;
const DROPPED = 2;

/** One sink's side of the ledger. An episode is named by its number in the ledger's index. */
export class SinkLedger {
  committed: Committed;
  /** The position of its last record, and of its last that is not an end. */
  last: Position = 0;
  lastData: Position = 0;
  /** Pending records whose lines are damaged. */
  readonly lost = new Set<Position>();
  /** Records that were set aside, and have been queued again. */
  readonly #retried = new Set<Position>();
  readonly #segments = new Map<number, Position>();
  readonly #marks = new GrowableArray(Uint8Array);
  /** Marks the rows of metrics that it has accepted, by their numbers in the ledger. */
  readonly rows = new GrowableArray(Uint8Array);
  /** Settled or pending. */
  #queued: number;
  #dropped = 0;

  constructor(committed: Committed) {
    this.committed = committed;
    this.#queued = this.#settled;
  }

  get cursor(): Position {
    return this.committed.progress.cursor;
  }

  get #settled(): number {
    const { delivered, set_aside, skipped } = this.committed.progress.settled;
    return delivered + set_aside + skipped;
  }

  get account(): Account {
    const { delivered, set_aside, skipped } = this.committed.progress.settled;
    const pending = this.#queued - this.#settled;
    return { delivered, pending, set_aside: set_aside - this.#retried.size, skipped, dropped: this.#dropped };
  }

  /** The segments that hold a line which this sink still needs. */
  get segments(): readonly number[] {
    for (const [segment, last] of this.#segments) if (last <= this.cursor) this.#segments.delete(segment);
    return [...this.#segments.keys()];
  }

  /** Whether a set-aside file counts. A kill can leave one whose commit never came, or that is already queued again. */
  isSetAside(position: Position): boolean {
    return position <= this.cursor && !this.#retried.has(position);
  }

  has(episode: number): boolean {
    return this.#marks.get(episode) === HAS;
  }

  queue(episode: number, { place, retries }: EpisodeEntry, position: Position): void {
    if (this.#marks.get(episode) === DROPPED) this.#dropped--;
    this.#marks.set(episode, HAS);
    if (retries !== undefined) this.#retried.add(retries);
    // Whatever is behind the cursor has been counted as settled.
    if (position <= this.cursor) return;
    this.#queued++;
    if (place) this.#segments.set(place[0], position);
  }

  drop(episode: number): void {
    if (this.#marks.get(episode) !== DROPPED) this.#dropped++;
    this.#marks.set(episode, DROPPED);
  }

  lose(episode: number, position: Position): void {
    this.drop(episode);
    if (position <= this.cursor) return;
    this.#queued--;
    this.lost.add(position);
  }
}
