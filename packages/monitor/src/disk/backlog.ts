import type { Position } from "../spool/contract.ts";

const FIELDS = 3;

/** The sizes and ages of a sink's pending records, oldest first. */
export class Backlog {
  /** A position, a size and a time for each record, flat because a long outage leaves millions. */
  readonly #queue: number[] = [];
  #head = 0;
  bytes = 0;

  get length(): number {
    return (this.#queue.length - this.#head) / FIELDS;
  }

  /** When the oldest was logged, in epoch milliseconds. Infinity if there is none. */
  get oldest(): number {
    return this.#queue[this.#head + 2] ?? Infinity;
  }

  push(position: Position, bytes: number, loggedAt: number): void {
    this.#queue.push(position, bytes, loggedAt);
    this.bytes += bytes;
  }

  removeThrough(cursor: Position): void {
    for (; (this.#queue[this.#head] ?? Infinity) <= cursor; this.#head += FIELDS) {
      this.bytes -= this.#queue[this.#head + 1] ?? 0;
    }
    if (2 * this.#head < this.#queue.length) return;
    this.#queue.splice(0, this.#head);
    this.#head = 0;
  }
}
