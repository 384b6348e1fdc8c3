import type { Account } from "@episodekit/sink";
import type { Committed, Position } from "../spool/contract.ts";
import { Backlog } from "./backlog.ts";
import { GrowableArray } from "./id-index.ts";
import type { EpisodeEntry } from "./journal.ts";

const HAS = 1;
const DROPPED = 2;

/** One sink's side of the ledger. An episode is named by its number in the ledger's index. */
export class SinkLedger {
  readonly pendingEpisodes = new Backlog();
  readonly pendingRows = new Backlog();
  /** The position of its last record, and of its last that is not an end. */
  last: Position = 0;
  lastData: Position = 0;
  /** How many different episodes it has been given, and has not lost. */
  accepted = 0;
  /** Pending records whose lines are damaged. */
  readonly lost = new Set<Position>();
  /** Records that were set aside, and have been queued again. */
  readonly #retried = new Set<Position>();
  readonly #segments = new Map<number, Position>();
  readonly #marks = new GrowableArray(Uint8Array);
  /** The same marks for rows of metrics, by their numbers in the ledger. */
  readonly #rowMarks = new GrowableArray(Uint8Array);
  /** Settled or pending. */
  #queued: number;
  #dropped = 0;
  #droppedRows = 0;
  #committed: Committed;

  constructor(committed: Committed) {
    this.#committed = committed;
    this.#queued = this.#settled;
  }

  get committed(): Committed {
    return this.#committed;
  }

  set committed(committed: Committed) {
    this.#committed = committed;
    this.pendingEpisodes.removeThrough(this.cursor);
    this.pendingRows.removeThrough(this.#metricsCursor);
  }

  /** Whether the cursor has reached a position, and no row of metrics is pending. */
  hasReached(position: Position): boolean {
    return this.cursor >= position && this.pendingRows.length === 0;
  }

  get #metricsCursor(): Position {
    return this.committed.progress.metrics?.cursor ?? this.cursor;
  }

  /** Rows of metrics that the spool could not take, or that the sink refused. */
  get droppedRows(): number {
    return this.#droppedRows + (this.committed.progress.refusedMetrics ?? 0);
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

  queue(episode: number, { place, retries, logged = Date.now() }: EpisodeEntry, position: Position): void {
    if (this.#marks.get(episode) === DROPPED) this.#dropped--;
    if (!this.has(episode)) this.accepted++;
    this.#marks.set(episode, HAS);
    if (retries !== undefined) this.#retried.add(retries);
    // Whatever is behind the cursor has been counted as settled.
    if (position <= this.cursor) return;
    this.#queued++;
    this.pendingEpisodes.push(position, place?.[2] ?? 0, logged);
    if (place) this.#segments.set(place[0], position);
  }

  drop(episode: number): void {
    if (this.#marks.get(episode) !== DROPPED) this.#dropped++;
    if (this.has(episode)) this.accepted--;
    this.#marks.set(episode, DROPPED);
  }

  hasRow(row: number): boolean {
    return this.#rowMarks.get(row) === HAS;
  }

  queueRow(row: number, position: Position, logged = Date.now()): void {
    if (this.#rowMarks.get(row) === DROPPED) this.#droppedRows--;
    this.#rowMarks.set(row, HAS);
    if (position > this.#metricsCursor) this.pendingRows.push(position, 0, logged);
  }

  dropRow(row: number): void {
    if (this.#rowMarks.get(row) !== DROPPED) this.#droppedRows++;
    this.#rowMarks.set(row, DROPPED);
  }

  lose(episode: number, position: Position): void {
    this.drop(episode);
    if (position <= this.cursor) return;
    this.#queued--;
    this.lost.add(position);
  }
}
