export type { RunConfig } from "./config/schema.ts";
export type { Progress } from "./context.ts";
export {
  type AgentContext,
  type AgentDefinition,
  type ChatMessage,
  defineEnv,
  type EnvDefinition,
  type EpisodeContext,
  type Scorer,
} from "./env/define-env.ts";
export { ConfigError, type ConfigProblem } from "./errors.ts";
export type { AgentScores, PassRates } from "./metrics/eval-metrics.ts";
export { type OpenRun, openRun, type RunOptions, type RunResult } from "./open-run.ts";
export { type AdvantageFunction, type GrpoOptions, grpo } from "./train/advantages.ts";
export type { BranchSample } from "./train/samples.ts";
export {
  defineTrainer,
  type StartTrainer,
  type Trainer,
  type TrainerContext,
  type TrainingBatch,
  type TrainingSample,
} from "./train/trainer.ts";
