import type { SinkEntry } from "@episodekit/monitor";
import { isRecord } from "@episodekit/utils";
import * as z from "zod";
import type { EnvDefinition } from "../env/define-env.ts";
import type { StartTrainer } from "../train/trainer.ts";

const text = z.string().min(1);
const count = z.int().min(1);
const table = z.record(z.string(), z.unknown());
const oneOrMore = (item: z.ZodString) =>
  z.preprocess(
    (value: string | readonly string[]) => (typeof value === "string" ? [value] : value),
    z.array(item).min(1),
  );

/** A check across fields. It runs even if a field is wrong, so that one pass names every problem. */
const always = { when: ({ value }: { value: unknown }) => isRecord(value) };

function lacksCredentials(address: string): boolean {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return !url?.username && !url?.password;
}

const model = z.strictObject({
  name: text,
  base_url: z
    .url({ protocol: /^https?$/, error: "expected an http or https address, such as http://127.0.0.1:8000/v1" })
    .refine(
      lacksCredentials,
      "cannot hold a user name or password. Put the key in a variable, and name it in api_key_var",
    ),
  api_key_var: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, "expected the name of an environment variable, not the key")
    .optional(),
  headers: z.record(z.string(), z.string()).default({}),
  sampling: table.default({}),
  client: table.default({}),
});

const verifiers = z.strictObject({
  config: table,
  python: text.default("python3"),
  python_path: oneOrMore(text).default([]),
  workers: count.default(1),
});

const address = z.string().regex(/^(tcp:\/\/.+:\d+|ipc:\/\/.+)$/, "expected an address such as tcp://127.0.0.1:5000");

const envFields = {
  name: text,
  group_size: count.default(1),
  num_examples: z
    .int()
    .refine((value) => value > 0 || value === -1, "expected 1 or more, or -1 for all")
    .default(-1),
  model: model.optional(),
  module: z.union([text, z.custom<EnvDefinition>(isRecord)], "expected the path of a module").optional(),
  options: table.optional(),
  models: z.record(z.string(), model).optional(),
  verifiers: verifiers.optional(),
  address: oneOrMore(address).optional(),
  tasks: text.optional(),
};

export type EnvConfig = z.output<z.ZodObject<typeof envFields>>;

function checkSource(env: EnvConfig, context: z.RefinementCtx): void {
  const complain = (key: string, message: string) =>
    context.addIssue({ code: "custom", path: key ? [key] : [], message });
  const misplaced = env.module ? (["verifiers", "address", "tasks"] as const) : (["options", "models"] as const);
  for (const key of misplaced) {
    if (env[key]) complain(key, env.module ? "cannot be used with module" : "is only for an environment with a module");
  }
  if (env.module || env.verifiers) return;
  if (!env.address) complain("", "needs a module, a verifiers table, or the address of an env server");
  else if (!env.tasks) complain("tasks", "an env server lists no tasks: name a file of them, or add a verifiers table");
}

function envList<Env extends z.ZodType<EnvConfig>>(env: Env) {
  const checkNames = (envs: EnvConfig[], context: z.RefinementCtx) => {
    const names = envs.map((item) => item?.name);
    for (const [index, name] of names.entries()) {
      // The metrics of all environments together go under these.
      const taken = name === "agg" || name === "train" || (name !== undefined && names.indexOf(name) < index);
      if (taken)
        context.addIssue({ code: "custom", path: [index, "name"], message: `${name} is taken. Choose another` });
    }
  };
  return z
    .array(env.superRefine(checkSource, always))
    .min(1)
    .superRefine(checkNames, { when: ({ value }) => Array.isArray(value) });
}

const evaluation = z.strictObject({
  env: envList(z.strictObject({ ...envFields, interval: count.default(100) })),
  skip_first_step: z.boolean().default(false),
  retrigger_on_resume: z.boolean().default(false),
});

const weight = (fallback: number) => z.number().min(0).default(fallback);

const train = z
  .strictObject({
    env: envList(z.strictObject({ ...envFields, ratio: z.number().positive().default(1) })),
    trainer: z.union(
      [text, z.custom<StartTrainer>((value) => typeof value === "function")],
      "expected the path of a module",
    ),
    options: table.default({}),
    max_steps: count,
    batch_size: count.default(128),
    token_batch_size: count.optional(),
    max_off_policy_steps: z.int().min(0).default(8),
    filter_zero_advantages: z.boolean().default(true),
    reject_advantages: z
      .tuple([z.number(), z.number()])
      .refine(([min, max]) => min <= max, "expected [min, max]")
      .optional(),
    length_penalty: z.strictObject({ output: weight(0.25), input: weight(0.1), turns: weight(0.1) }).optional(),
    checkpoint_interval: count.default(1),
  })
  .superRefine(({ env, batch_size, token_batch_size }, context) => {
    const misfit = Array.isArray(env) && env.find((item) => batch_size % item?.group_size > 0);
    if (!misfit || token_batch_size !== undefined) return;
    const message = `${batch_size} is not a multiple of the group_size of ${misfit.name}, ${misfit.group_size}`;
    context.addIssue({ code: "custom", path: ["batch_size"], message });
  }, always);

const dispatch = z.object({
  concurrency: count.default(32),
  ramp: z.boolean().default(true),
  episodes_per_minute: z.number().positive().optional(),
  max_retries: z.int().min(0).default(2),
  timeout_seconds: z.number().positive().default(3600),
});

export const runConfig = z
  .strictObject({
    name: text,
    dir: text.optional(),
    model,
    ...dispatch.shape,
    seed: z.int().default(0),
    rules: z.enum(["0.3", "0.4"]).default("0.4"),
    eval: evaluation.optional(),
    train: train.optional(),
    // The monitor checks each entry.
    sinks: z.array(z.custom<SinkEntry>()).optional(),
  })
  .refine((config) => config.eval || config.train, { ...always, error: "there is no [[eval.env]] and no [train]" });

/** A run's config, as a TOML or JSON file holds it. In code, `module` and `trainer` may be the values themselves. */
export type RunConfig = z.input<typeof runConfig>;
export type ResolvedConfig = z.output<typeof runConfig> & { readonly dir: string; readonly sinks: SinkEntry[] };
export type ModelConfig = z.output<typeof model>;
export type VerifiersConfig = z.output<typeof verifiers>;
export type DispatchConfig = z.output<typeof dispatch>;
export type EvalConfig = z.output<typeof evaluation>;
export type TrainConfig = z.output<typeof train>;
