const RAMP_WINDOW_MS = 5000;

export interface Pace {
  /** The most episodes that a window of five seconds may add to those in flight. */
  readonly burst: number;
  /** The least time between two episodes. */
  readonly spacingMs: number;
}

/** Says when the next episode may start: a ramp that spares a cold inference server, and the rate limit. */
export class Pacer {
  readonly #pace: Pace;
  #windowEnd = Number.NEGATIVE_INFINITY;
  #admitted = 0;
  #nextSlot = Number.NEGATIVE_INFINITY;

  constructor(pace: Pace) {
    this.#pace = pace;
  }

  waitMs(now: number): number {
    const rampEnd = this.#admitted < this.#pace.burst ? now : this.#windowEnd;
    return Math.max(0, rampEnd - now, this.#nextSlot - now);
  }

  admit(now: number): void {
    if (now >= this.#windowEnd) {
      this.#windowEnd = now + RAMP_WINDOW_MS;
      this.#admitted = 0;
    }
    this.#admitted++;
    this.#nextSlot = now + this.#pace.spacingMs;
  }

  /** A completed episode gives its admission back. A cancelled one does not. */
  completed(): void {
    this.#admitted = Math.max(0, this.#admitted - 1);
  }
}
