import { resolve } from "node:path";
import { errorMessage } from "@episodekit/utils";
import { importDefault } from "./config/import-module.ts";
import type { ResolvedConfig, TrainConfig } from "./config/schema.ts";
import type { RunContext } from "./context.ts";
import type { OpenEnvs } from "./env/open-envs.ts";
import { ConfigError } from "./errors.ts";
import { evaluate } from "./eval/evaluate.ts";
import { fileJournal } from "./eval/journal.ts";
import type { AgentScores } from "./metrics/eval-metrics.ts";
import type { RunFolder } from "./run-folder.ts";
import { latestCheckpoint, saveCheckpoint } from "./train/checkpoint.ts";
import type { StartTrainer, Trainer, TrainerContext } from "./train/trainer.ts";
import { Training } from "./train/training.ts";
import { UnloggedEpisodes } from "./train/unlogged-episodes.ts";

/** An evaluation or a training run, ready to go. */
export type Work = (context: RunContext) => Promise<AgentScores[]>;

export interface WorkSetup {
  readonly config: ResolvedConfig;
  readonly envs: OpenEnvs;
  readonly folder: RunFolder;
  readonly cwd: string;
  warn(message: string): void;
}

export async function prepareWork({ config, envs, folder, cwd, warn }: WorkSetup): Promise<Work> {
  const { train, dir } = config;
  if (!train) {
    const journal = fileJournal(folder.journal, warn);
    return (context) => evaluate(context, { envs: envs.eval, journal, reported: folder.completed });
  }

  const resumeFrom = await latestCheckpoint(dir);
  const trainer = await startTrainer(train, cwd, { version: resumeFrom?.step ?? 0, options: train.options, dir });
  const { skip_first_step = false, retrigger_on_resume = false } = config.eval ?? {};
  const plan = {
    config: { ...train, skip_first_step, retrigger_on_resume },
    envs: envs.train,
    evalEnvs: envs.eval,
    trainer,
    resumeFrom,
    save: saveCheckpoint.bind(null, dir),
  };
  return async (context) => {
    try {
      const unlogged = new UnloggedEpisodes(folder.unlogged, context.monitor);
      await unlogged.recover();
      return await new Training(context, { ...plan, unlogged }).run();
    } finally {
      await Promise.resolve()
        .then(() => trainer.close?.())
        .catch((error) => warn(`The trainer failed to close: ${errorMessage(error)}`));
    }
  };
}

async function startTrainer({ trainer: source }: TrainConfig, cwd: string, context: TrainerContext): Promise<Trainer> {
  try {
    const start = typeof source === "string" ? await importDefault(resolve(cwd, source)) : source;
    const trainer = typeof start === "function" ? await (start as StartTrainer)(context) : undefined;
    if (typeof trainer?.train === "function") return trainer;
    throw new Error("expected a module that ends in: export default defineTrainer(() => ({ train(batch) {} }))");
  } catch (error) {
    throw new ConfigError([{ path: "train.trainer", message: errorMessage(error) }]);
  }
}
