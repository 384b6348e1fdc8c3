import { type Backoff, backoffMs } from "@episodekit/utils";

/** How long metrics may keep a sink busy while episodes wait. */
const BURST_MS = 250;
/** The share of the time spent on episodes that metrics earn, so that a busy sink still gets some. */
const SHARE = 0.1;

/** A token bucket of time, with a back-off: it decides whether metrics keep their place, or episodes overtake them. */
export class MetricsBudget {
  #balanceMs = BURST_MS;
  #failures = 0;
  #retryAt = 0;

  /** How long until metrics may be tried again. */
  get waitMs(): number {
    return Math.max(0, this.#retryAt - performance.now());
  }

  /** Whether metrics may go before episodes that are waiting. */
  get isAvailable(): boolean {
    return this.#balanceMs > 0 && this.waitMs === 0;
  }

  spend(ms: number): void {
    this.#balanceMs -= ms;
  }

  earn(episodesMs: number): void {
    this.#balanceMs = Math.min(BURST_MS, this.#balanceMs + SHARE * episodesMs);
  }

  refill(): void {
    this.#balanceMs = BURST_MS;
  }

  succeeded(): void {
    this.#failures = 0;
  }

  failed(retryAfterMs: number, backoff: Backoff | undefined): void {
    this.#retryAt = performance.now() + Math.max(retryAfterMs, backoffMs(++this.#failures, backoff));
  }
}
