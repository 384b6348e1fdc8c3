import { join, resolve } from "node:path";
import { errorMessage, groupBy } from "@episodekit/utils";
import { safeName } from "../config/check-config.ts";
import { importDefault } from "../config/import-module.ts";
import type { EnvConfig, ModelConfig, ResolvedConfig } from "../config/schema.ts";
import type { Kind } from "../dispatch/group.ts";
import { ConfigError, type ConfigProblem } from "../errors.ts";
import type { EvalEnv } from "../train/interval-evals.ts";
import type { TrainEnv } from "../train/task-source.ts";
import type { Environment, RunEnv } from "./environment.ts";
import type { ServerSetup } from "./server/server-env.ts";

export interface OpenEnvs {
  readonly train: readonly TrainEnv[];
  readonly eval: readonly EvalEnv[];
  close(): Promise<void>;
}

type Setup = Omit<ServerSetup, "logFile">;

/** Opens all of a run's environments at once. Throws one `ConfigError` for those that cannot be opened. */
export async function openEnvs(config: ResolvedConfig, setup: Setup): Promise<OpenEnvs> {
  const opened: Environment[] = [];
  const problems: ConfigProblem[] = [];
  const close = async () => void (await Promise.allSettled(opened.map((environment) => environment.close())));

  async function openAll<Config extends EnvConfig>(kind: Kind, envs: readonly Config[] = []) {
    const results = envs.map(async (env, index): Promise<(Omit<Config, "model"> & RunEnv)[]> => {
      const model = env.model ?? config.model;
      const logFile = join(config.dir, "logs", `${kind}-${safeName(env.name)}.log`);
      try {
        const environment = await openEnv(env, model, { ...setup, logFile });
        opened.push(environment);
        checkTasks(environment, kind);
        return [{ ...env, environment, model, frozen: env.model !== undefined, groupSize: env.group_size }];
      } catch (error) {
        problems.push({ path: `${kind}.env[${index}]`, message: errorMessage(error) });
        return [];
      }
    });
    return (await Promise.all(results)).flat();
  }

  const [train, evals] = await Promise.all([openAll("train", config.train?.env), openAll("eval", config.eval?.env)]);
  if (problems.length === 0) return { train, eval: evals, close };
  await close();
  throw new ConfigError(problems.sort((a, b) => a.path.localeCompare(b.path)));
}

async function openEnv(env: EnvConfig, model: ModelConfig, setup: ServerSetup): Promise<Environment> {
  if (!env.module) return (await import("./server/server-env.ts")).openServerEnv(env, setup);
  const exported = typeof env.module === "string" ? await importDefault(resolve(setup.cwd, env.module)) : env.module;
  return (await import("./module-env.ts")).openModuleEnv(exported, env, model);
}

function checkTasks({ tasks }: Environment, kind: Kind): void {
  if (tasks.length === 0) throw new Error("it has no tasks");
  const repeated = kind === "train" && [...groupBy(tasks, (task) => task.key)].find(([, same]) => same.length > 1);
  if (repeated) throw new Error(`training needs distinct tasks, and several have the key ${repeated[0]}`);
}
