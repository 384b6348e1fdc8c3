import { type Backoff, backoffMs, sleep } from "@episodekit/utils";
import type { Failure } from "./failure.ts";

/** Servers and gateways also answer with these for faults of their own, such as a database that is restarting. */
const DOUBTFUL_STATUSES: readonly unknown[] = [400, 422];
/** With the default back-off, these take about 15 seconds. */
const MAX_RETRIES = 12;
const MAX_WAIT_MS = 2000;
/** Once a refusal has lasted, others are believed at once for this long, so that many bad episodes cost one wait. */
const TRUST_MS = 10 * 60_000;

interface RefusalCheckOptions {
  readonly backoff: Backoff | undefined;
  readonly signal: AbortSignal;
  readonly onRetry: (message: string, cause: Error) => void;
}

/** Tells a destination's passing fault from its refusal of a batch, by whether the refusal lasts. */
export class RefusalCheck {
  readonly #options: RefusalCheckOptions;
  /** Counted by batch, since a batch of episodes and one of metrics take turns. */
  readonly #retries = new Map<string, number>();
  #trustsUntil = 0;

  constructor(options: RefusalCheckOptions) {
    this.#options = options;
  }

  /** Resolves to false at once if the refusal is believed, and otherwise to true when it is time to try again. */
  async shouldRetry(batch: string, { status, message, cause }: Failure): Promise<boolean> {
    if (!DOUBTFUL_STATUSES.includes(status) || performance.now() < this.#trustsUntil) return false;
    const retries = (this.#retries.get(batch) ?? 0) + 1;
    if (retries > MAX_RETRIES) {
      this.#retries.clear();
      this.#trustsUntil = performance.now() + TRUST_MS;
      return false;
    }
    const { backoff, signal, onRetry } = this.#options;
    this.#retries.set(batch, retries);
    onRetry(message, cause);
    await sleep({ ms: Math.min(MAX_WAIT_MS, backoffMs(retries, { maxMs: MAX_WAIT_MS, ...backoff })), signal });
    return true;
  }
}
