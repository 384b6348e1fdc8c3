import type { Rules } from "@episodekit/aggregates";
import type { Episode } from "@episodekit/schema";
import type { Clock } from "./clock.ts";
import type { DispatchConfig } from "./config/schema.ts";

/** Counts that a run keeps up to date as it goes. */
export interface Progress {
  /** Episodes that have arrived, failed ones included. A resumed evaluation counts those that it kept. */
  episodes: number;
  failed: number;
  inFlight: number;
  /** Episodes for an evaluation, steps for training. */
  done: number;
  total: number;
}

/** What the evaluation loop and the training loop both work with. */
export interface RunContext {
  readonly run: { readonly id: string; readonly name: string };
  readonly config: DispatchConfig & { readonly rules: Rules; readonly seed: number };
  /** The only way out for episodes and metrics. Neither method throws. */
  readonly monitor: {
    log(episodes: readonly Episode[], options: { kind: "train" | "eval"; step?: number }): Promise<unknown>;
    logMetrics(values: Record<string, number>, options: { step?: number }): Promise<unknown>;
  };
  readonly clock: Clock;
  readonly progress: Progress;
  /** Aborts when the run must end early. A loop then logs what it holds, and rejects with the reason. */
  readonly signal: AbortSignal;
  /** Ends the run as failed, from outside its loop. */
  fail(error: unknown): void;
}
