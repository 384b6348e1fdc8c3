import { sum } from "../collections.ts";
import type { TrainConfig } from "../config/schema.ts";
import type { ScoredGroup, ScoredTrace } from "./score-group.ts";
import { isStale } from "./staleness.ts";

type BatchConfig = Pick<
  TrainConfig,
  "batch_size" | "token_batch_size" | "filter_zero_advantages" | "max_off_policy_steps"
>;

/** What left the queue when a group joined it. */
export interface Cut {
  /** Too old for this step. */
  readonly stale: readonly ScoredTrace[];
  /** Taken for the batch, and then left out for an advantage of 0. */
  readonly filtered: readonly ScoredTrace[];
  /** Empty if there is nothing to ship yet. */
  readonly batch: readonly ScoredTrace[];
}

/** After this many batches' worth of work that teaches nothing, more is unlikely to help. */
const PATIENCE = 10;

/** Queues scored traces, first in first out, and cuts batches from them. */
export class Batcher {
  readonly #config: BatchConfig;
  #queue: ScoredTrace[] = [];
  #emptyBatches = 0;
  #unqueuedTraces = 0;

  constructor(config: BatchConfig) {
    this.#config = config;
  }

  /** Adds a group and cuts at most one batch, for `step`. Throws if the run has stopped producing any. */
  add(group: ScoredGroup, step: number): Cut {
    const joining = group.admitted ? group.scored : [];
    this.#countUnqueued(group, joining.length);
    const queue = [...this.#queue, ...joining];

    // Cancelling open groups only saves compute. This is what guarantees that nothing stale ships.
    const tooOld = (item: ScoredTrace) => isStale(item.group, step, this.#config.max_off_policy_steps);
    this.#queue = queue.filter((item) => !tooOld(item));
    const taken = this.#queue.splice(0, this.#batchLength());

    const teaches = (item: ScoredTrace) => item.advantage !== 0 || !this.#config.filter_zero_advantages;
    const batch = taken.filter(teaches);
    if (taken.length > 0) this.#emptyBatches = batch.length > 0 ? 0 : this.#emptyBatches + 1;
    if (this.#emptyBatches >= PATIENCE) {
      throw new Error(`${PATIENCE} batches in a row had no advantage but 0: within each group, the rewards are equal.`);
    }
    return { stale: queue.filter(tooOld), filtered: taken.filter((item) => !teaches(item)), batch };
  }

  /** How many traces at the head of the queue make a batch, or 0 if it holds too few. */
  #batchLength(): number {
    const { batch_size, token_batch_size } = this.#config;
    if (token_batch_size === undefined) return this.#queue.length >= batch_size ? batch_size : 0;
    let tokens = 0;
    for (const [index, { trace, figures }] of this.#queue.entries()) {
      // An endpoint that reports no usage must still fill a batch.
      tokens += sum(trace.nodes.map((node) => node.token_ids.length)) || figures.counts.num_total_tokens || 1;
      if (tokens >= token_batch_size) return index + 1;
    }
    return 0;
  }

  #countUnqueued({ group, episodes, scored, cancelled }: ScoredGroup, queued: number): void {
    // A wave of cancellations ends by itself, since the step cannot advance without a batch.
    if (cancelled > 0) return;
    const traces = scored.length || sum(episodes.map((episode) => episode.traces.length)) || group.size;
    this.#unqueuedTraces = queued > 0 ? 0 : this.#unqueuedTraces + traces;
    if (this.#unqueuedTraces >= PATIENCE * this.#config.batch_size) {
      throw new Error(
        `${PATIENCE} batches' worth of groups in a row gave nothing to train on: each failed, was dropped, had no trainable agent, or was rejected by reject_advantages.`,
      );
    }
  }
}
