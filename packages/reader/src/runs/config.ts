import { isUtf8 } from "node:buffer";
import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { buffer } from "node:stream/consumers";
import { type Json, parseExact, type RecordContext } from "@episodekit/schema";
import { errorMessage } from "@episodekit/utils";
import { fileChunks } from "../bytes/chunks.ts";
import { decode } from "../bytes/decode.ts";
import type { ProblemItem, SavedRun } from "../types.ts";
import { member, textAt } from "../values.ts";
import { inOrder, isPartOfRun, nameOfFolder, runFolderOf } from "./layout.ts";

export interface RunContext extends RecordContext {
  /** How many tasks a classic evaluation has. */
  readonly examples?: number | undefined;
}

/** What a run's folder says about it. */
export interface RunConfig {
  readonly config?: Json;
  readonly path?: string;
  readonly name?: string;
  readonly model?: string;
  readonly environments: readonly string[];
  readonly training: boolean;
  /** For the records that do not say these things themselves. */
  readonly context: RunContext;
  /** A config that exists and cannot be read. */
  readonly problem?: ProblemItem;
}

/** A `resolved` folder holds one file for each program of the run. */
const RESOLVED = ["orchestrator.json", "eval.json", "*.json"];

/** The layouts from before `resolved`, newest first. */
const OLDER_CONFIGS = [
  "configs/orchestrator.json",
  "configs/eval.json",
  "configs/replay.json",
  "configs/debug.json",
  "configs/orchestrator.toml",
  "monitors/file/eval.json",
  "control/orch.toml",
  "config.toml",
  "metadata.json",
];

const NOTHING: RunConfig = { environments: [], training: false, context: {} };

export async function readConfig(run: Pick<SavedRun, "path" | "label">): Promise<RunConfig> {
  const folder = await configFolder(run.path);
  if (folder === undefined) return NOTHING;
  let problem: ProblemItem | undefined;
  for (const candidate of await candidatesIn(folder)) {
    const path = await existing(join(folder, candidate));
    if (!path) continue;
    try {
      const found = describe(await parseConfig(path), basename(path).startsWith("orch"), nameOfFolder(folder));
      // `config.toml` and `metadata.json` are names that other programs use too.
      if (candidate.includes("/") || found.model || found.environments.length > 0) return { ...found, path, problem };
    } catch (error) {
      const file = join(run.label, relative(run.path, path));
      const message = `this config cannot be read, so model and environment may be missing: ${errorMessage(error)}`;
      problem ??= {
        type: "problem",
        file,
        line: 1,
        code: "invalid-config",
        path: "",
        message: message.split("\n")[0] as string,
      };
    }
  }
  return { ...NOTHING, problem };
}

/** The name of the folder of the run that a path is, or is part of. */
export async function folderName(path: string): Promise<string | undefined> {
  const folder = await configFolder(path);
  return folder && nameOfFolder(folder);
}

async function configFolder(path: string): Promise<string | undefined> {
  const stats = path === "-" ? undefined : await stat(path).catch(() => undefined);
  if (!stats?.isDirectory()) {
    // A copy such as `results (1).jsonl` is still of this run. An unrelated file that was put beside it is not.
    return stats && (runFolderOf(path) ?? (/^(traces|results)/.test(basename(path)) ? dirname(path) : undefined));
  }
  // A folder that only shares its name with a part of a run can have a config of its own.
  for (const candidate of await candidatesIn(path)) if (await existing(join(path, candidate))) return path;
  return isPartOfRun(path) ? configFolder(dirname(path)) : path;
}

/** Where a run's config may be, best first. A copy of a run often loses `latest`, a link to the newest attempt. */
async function candidatesIn(folder: string): Promise<string[]> {
  const names = await readdir(join(folder, "configs")).catch((): string[] => []);
  const attempts = names.filter((name) => /^attempt_\d+$/.test(name)).sort((a, b) => inOrder(b, a));
  const launches = [...names.filter((name) => name === "latest"), ...attempts].map((name) => `${name}/resolved`);
  const resolved = [...launches, ...names.filter((name) => name === "resolved")];
  return [...resolved.flatMap((dir) => RESOLVED.map((file) => `configs/${dir}/${file}`)), ...OLDER_CONFIGS];
}

async function existing(pattern: string): Promise<string | undefined> {
  if (basename(pattern) !== "*.json")
    return (await stat(pattern).catch(() => undefined))?.isFile() ? pattern : undefined;
  const names = await readdir(dirname(pattern)).catch(() => []);
  const first = names.filter((name) => name.endsWith(".json")).sort()[0];
  return first && join(dirname(pattern), first);
}

async function parseConfig(path: string): Promise<Json> {
  const bytes = await buffer((await decode(fileChunks(path))).chunks);
  if (!isUtf8(bytes)) throw new Error("not valid UTF-8");
  const text = bytes.toString().trim();
  if (text.startsWith("version https://git-lfs")) throw new Error("it is a Git LFS pointer");
  if (!path.endsWith(".toml")) return parseExact(text || "{}") as Json;
  const { parse } = await import("smol-toml");
  // Through JSON, because TOML also has dates, infinities and integers of 64 bits.
  const asJson = (_: string, value: unknown) => (typeof value === "bigint" ? Number(value) : value);
  return JSON.parse(JSON.stringify(parse(text, { integersAsBigInt: "asNeeded" }), asJson));
}

function describe(config: Json, training: boolean, folder: string): RunConfig {
  const model =
    textAt(config, "model") ?? textAt(config, "model", "name") ?? textAt(config, "student", "model", "name");
  const name = textAt(config, "run", "name") ?? textAt(config, "name");
  const sections = [config, member(config, "train"), member(config, "eval")];
  const entries = sections.flatMap((section) => ["env", "source"].flatMap((key) => member(section, key) ?? []));
  const environments = [...new Set([config, ...entries].flatMap((entry) => envId(entry, entry === config) ?? []))];
  const env = environments.length === 1 ? environments[0] : undefined;
  const runId = textAt(config, "run", "id") ?? folder;
  const size = member(config, "num_examples");
  const examples = typeof size === "number" && Number.isInteger(size) ? size : undefined;
  return { config, name, model, environments, training, context: { env, model, runId, runName: name, examples } };
}

/** An environment's id as its records spell it: `<env>+<taskset>`, or whichever of the two there is. */
function envId(entry: unknown, outermost: boolean): string | undefined {
  if (typeof entry === "string") return entry || undefined;
  if (outermost) return textAt(entry, "env_id") ?? textAt(entry, "taskset", "id");
  const env = member(entry, "env") ?? entry;
  return [textAt(env, "id"), textAt(env, "taskset", "id")].filter(Boolean).join("+") || undefined;
}
