export interface Clock {
  /** Epoch milliseconds. */
  now(): number;
  /** Calls back later. Returns what cancels that. */
  after(delayMs: number, callback: () => void): () => void;
}

/** A longer delay would make `setTimeout` fire at once. */
const MAX_DELAY_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  after(delayMs, callback) {
    const timer = setTimeout(callback, Math.min(delayMs, MAX_DELAY_MS));
    return () => clearTimeout(timer);
  },
};
