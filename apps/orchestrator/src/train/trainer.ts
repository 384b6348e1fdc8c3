import type { AdvantageFunction } from "./advantages.ts";
import type { BranchSample } from "./samples.ts";

export interface TrainingSample extends BranchSample {
  readonly advantage: number;
  readonly env: string;
  readonly agent: string;
  readonly episodeId: string;
  readonly traceId: string;
  /** The version that was live when its group opened. Absent for a frozen model's work. */
  readonly policyVersion?: number;
}

export interface TrainingBatch {
  /** Counted from 1. Training on it turns policy version `step - 1` into version `step`. */
  readonly step: number;
  /** Never empty. */
  readonly samples: readonly TrainingSample[];
}

/** Whatever learns. If a method throws, the run fails and can be resumed from its last checkpoint. */
export interface Trainer {
  /**
   * Takes a batch. Resolving announces policy version `batch.step`, which a resumed run may ask for. Batches
   * come one at a time and in order, and the next one is collected meanwhile.
   */
  train(batch: TrainingBatch, signal: AbortSignal): void | Promise<void>;
  /** Makes the endpoint serve a version, if `train` has not. Work that it makes stale is cancelled first. */
  load?(version: number, signal: AbortSignal): void | Promise<void>;
  /** Replaces GRPO. */
  readonly advantages?: AdvantageFunction;
  close?(): void | Promise<void>;
}

export interface TrainerContext {
  /** The version to start from: 0, or the last checkpoint's when a run is resumed. */
  readonly version: number;
  /** The config's `train.options`. */
  readonly options: Readonly<Record<string, unknown>>;
  /** The run's folder. */
  readonly dir: string;
}

export type StartTrainer = (context: TrainerContext) => Trainer | Promise<Trainer>;

/** Types the default export of a trainer module. A plain function works too. */
export function defineTrainer(start: StartTrainer): StartTrainer {
  return start;
}
