// Names that `@episodekit/monitor/unstable` exported in 1.0.0.
import { errorMessage } from "@episodekit/schema/internal";
import type { OpenBatch, RejectedEpisode } from "./spool/contract.ts";
import { Notifier, type WaitOptions } from "./waiting.ts";

/** @deprecated Use `OpenBatch`. */
export type Part = OpenBatch;

/** @deprecated Use `RejectedEpisode`. */
export type Refusal = RejectedEpisode;

/** @deprecated Use `errorMessage` of `@episodekit/schema/internal`. */
export function messageOf(thrown: unknown): string {
  return errorMessage(thrown);
}

/** @deprecated Use an `EventEmitter`, with `once` of `node:events`. */
export class Bell {
  readonly #notifier = new Notifier();

  ring(): void {
    this.#notifier.notify();
  }

  /** Resolves at the next ring, after `ms`, or when `signal` aborts. */
  next(input?: WaitOptions): Promise<void> {
    return this.#notifier.wait(input);
  }
}
