import { errorMessage } from "@episodekit/utils";
import type { RunContext } from "../context.ts";
import { Condition } from "../waiting.ts";
import type { Checkpoint } from "./checkpoint.ts";
import type { Trainer, TrainingBatch } from "./trainer.ts";

export interface PolicyOptions {
  readonly trainer: Trainer;
  readonly version: number;
  save(checkpoint: Checkpoint): Promise<void>;
  /** A version has been announced, and its weights are about to be loaded. */
  onAnnounced(): void;
  onLoaded(): void;
}

/** Feeds the trainer in the background, and tracks the live policy version. */
export class Policy {
  /** The newest version that the trainer has announced. */
  version: number;
  /** The newest version that the endpoint serves. */
  loaded: number;
  /** How long the last checkpoint took to write. */
  saveMs = 0;
  readonly #context: RunContext;
  readonly #options: PolicyOptions;
  readonly #advanced = new Condition();
  #work = Promise.resolve();

  constructor(context: RunContext, options: PolicyOptions) {
    this.#context = context;
    this.#options = options;
    this.version = this.loaded = options.version;
  }

  /** Queues a batch behind those already sent. If the trainer throws, the run fails. */
  send(batch: TrainingBatch, checkpoint: Checkpoint | undefined): void {
    this.#work = this.#work
      .then(() => this.#update(batch, checkpoint))
      .catch((cause) => {
        this.#context.fail(new Error(`Training failed at step ${batch.step}: ${errorMessage(cause)}`, { cause }));
      });
  }

  /** Waits until a version is served. */
  reached(version: number): Promise<void> {
    return this.#advanced.until(() => this.loaded >= version, this.#context.signal);
  }

  async #update(batch: TrainingBatch, checkpoint: Checkpoint | undefined): Promise<void> {
    const { signal, clock } = this.#context;
    const { trainer, save, onAnnounced, onLoaded } = this.#options;
    signal.throwIfAborted();
    await trainer.train(batch, signal);
    // A trainer may return early when told to stop, and then it has announced nothing.
    signal.throwIfAborted();

    // Written only now, so that a resumed run never asks the trainer for a version that it did not reach.
    if (checkpoint) {
      const started = clock.now();
      await save(checkpoint);
      this.saveMs = clock.now() - started;
    }
    this.version = batch.step;
    onAnnounced();
    await trainer.load?.(batch.step, signal);
    this.loaded = batch.step;
    onLoaded();
    this.#advanced.changed();
  }
}
