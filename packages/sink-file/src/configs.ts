import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { patch, stringifyExact } from "@episodekit/schema";
import type { Run } from "@episodekit/sink";

/** verifiers 0.4.0 looks only in `resolved`, and tools from before 0.3.1 only beside it. */
export const CONFIGS = {
  eval: ["configs/eval.json", "configs/resolved/eval.json"],
  train: ["configs/orchestrator.json"],
} as const;

type Fields = Readonly<Record<string, unknown>>;

const fields = (value: unknown): Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : {};

/** Writes the run's config, with its name, model and environment in the fields where upstream keeps them. */
export async function writeConfigs(folder: string, run: Run): Promise<void> {
  const given = fields(run.config);
  const named = patch(given, { run: patch(fields(given.run), { name: run.name }) });
  const config = run.kind === "eval" ? evalConfig(named, run) : trainConfig(named, run);
  for (const name of CONFIGS[run.kind]) {
    const path = join(folder, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(`${path}.tmp`, `${stringifyExact(config)}\n`, { flush: true });
    await rename(`${path}.tmp`, path);
  }
}

function evalConfig(config: Fields, { model, environments }: Run): Fields {
  const withModel = patch(config, { model: model ?? config.model });
  // The layout has room for one environment. With more, each record names its own.
  const [only, ...others] = environments;
  if (only === undefined || others.length > 0) return withModel;

  return patch(withModel, { env: withEnvId(fields(config.env), only) });
}

function trainConfig(config: Fields, { model, environments }: Run): Fields {
  const withModel = model ? patch(config, { model: patch(fields(config.model), { name: model }) }) : config;
  const describesThem = ["train", "eval", "env"].some((section) => section in config);
  if (describesThem || environments.length === 0) return withModel;
  return patch(withModel, { train: { source: environments.map((id) => ({ env: withEnvId({}, id) })) } });
}

/** An environment's id is that of its taskset, or `<env>+<taskset>`. */
function withEnvId(env: Fields, wanted: string): Fields {
  const taskset = fields(env.taskset);
  if ([env.id, taskset.id].filter(Boolean).join("+") === wanted) return env;
  const [, id, tasksetId = wanted] = /^([^+]+)\+(.+)$/s.exec(wanted) ?? [];
  return patch(env, { id, taskset: patch(taskset, { id: tasksetId }) });
}
