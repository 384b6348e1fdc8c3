import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Json } from "@episodekit/schema";
import { isRecord } from "@episodekit/utils";
import * as z from "zod";
import type { ResolvedConfig } from "./config/schema.ts";
import { ConfigError } from "./errors.ts";
import { readState, writeState } from "./state-file.ts";

/** Where a run keeps what resuming needs. */
export interface RunFolder {
  readonly spool: string;
  /** Every episode of an evaluation. */
  readonly journal: string;
  /** The episodes of a training run that wait to be logged. */
  readonly unlogged: string;
  /** An earlier attempt ran to its end. */
  readonly completed: boolean;
  /** Marks the folder as this run's. Call it only while the monitor holds the folder's lock. */
  save(completed: boolean): Promise<void>;
}

const manifestSchema = z.object({ completed: z.boolean(), settings: z.record(z.string(), z.string()) });

/** The settings that say how and where the work is done, not what it is. These may change on resume. */
const FREE = [
  /^(name|dir|concurrency|ramp|episodes_per_minute|max_retries|timeout_seconds)$/,
  /^train\.(max_steps|checkpoint_interval)$/,
  /^eval\.retrigger_on_resume$/,
  /(^|\.)(model|models\.[^.]+)\.(base_url|api_key_var|headers)(\.|$)/,
  /^\w+\.env\[\d+\]\.(address|verifiers\.(python|python_path|workers))(\[|$)/,
];

/** Checks that a run may start or go on in its folder. It writes nothing. */
export async function inspectFolder(config: ResolvedConfig, resume: boolean): Promise<RunFolder> {
  const { dir } = config;
  const state = join(dir, ".state");
  const path = join(state, "run.json");
  const manifest = await readState(path, manifestSchema);
  // Hashed, because a setting can hold a secret.
  const fixed = flatten("", describeConfig(config)).filter(([key]) => !FREE.some((pattern) => pattern.test(key)));
  const settings = Object.fromEntries(fixed.map(([key, value]) => [key, digest(value)]));

  const refuse = (message: string) => new ConfigError([{ path: "dir", message }]);
  if (manifest && !resume) throw refuse(`${dir} holds a run. Add --resume to go on with it, or choose another --dir`);
  if (!manifest && ["traces.jsonl", "rollouts", "checkpoints"].some((name) => existsSync(join(dir, name)))) {
    throw refuse(`${dir} holds results that this command did not write. Choose another --dir`);
  }
  const keys = new Set([...Object.keys(settings), ...Object.keys(manifest?.settings ?? {})]);
  const changed = [...keys].filter((key) => manifest && manifest.settings[key] !== settings[key]);
  if (changed.length > 0) {
    const message = "has changed since the run began. Change it back, or start a new run in another --dir";
    throw new ConfigError(changed.map((key) => ({ path: key, message })));
  }
  return {
    spool: join(state, "spool"),
    journal: join(state, "journal"),
    unlogged: join(state, "unlogged"),
    completed: manifest?.completed ?? false,
    save: (completed) => writeState(path, { completed, settings }),
  };
}

/** The config as JSON, for sinks to store. A module that was given as a value is named by its id. */
export function describeConfig({ sinks: _, ...config }: ResolvedConfig): Json {
  return JSON.parse(JSON.stringify(config, (key, value) => (key === "module" && value?.agents ? value.id : value)));
}

function flatten(path: string, value: unknown): [string, unknown][] {
  if (Array.isArray(value)) return value.flatMap((item, index) => flatten(`${path}[${index}]`, item));
  if (!isRecord(value)) return [[path, value]];
  return Object.entries(value).flatMap(([key, member]) => flatten(path ? `${path}.${key}` : key, member));
}

const digest = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
