import { isUtf8 } from "node:buffer";
import { basename, dirname, join, relative } from "node:path";
import type { Json, RecordContext } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
import { errorMessage } from "@episodekit/utils";
import { decode } from "../bytes/decode.ts";
import { sourceRunOf } from "../source/source-run.ts";
import type { Attempt, Kind, ProblemItem, SavedRun } from "../types.ts";
import { member, textAt } from "../values.ts";
import { Listings, smallFileChunks, statsOf } from "./disk.ts";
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
  /** The kind of run that the config is for, if its name says. */
  readonly kind?: Kind;
  readonly attempts?: readonly Attempt[];
  /** The run's folder. */
  readonly folder?: string;
  /** For the records that do not say these things themselves. */
  readonly context: RunContext;
  /** A config that exists and cannot be read. */
  readonly problem?: ProblemItem;
}

/** A `resolved` folder holds one file for each program of the run. These describe the run best. */
const RESOLVED = ["orchestrator.json", "eval.json"];
/** Beside one of these, `eval.json` is for the evaluations of a training run. */
const TRAINERS = /^(sft|trainer|rl)\.json$/;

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

const NOTHING: RunConfig = { environments: [], context: {} };

export async function readConfig(run: Pick<SavedRun, "path" | "label">, listings = new Listings()): Promise<RunConfig> {
  const described = sourceRunOf(run)?.description;
  if (described) {
    const { name, kind, model, environments = [], config } = described;
    return { name, kind, model, environments, config, context: {} };
  }
  const folder = configFolder(run.path, listings);
  if (folder === undefined) return NOTHING;
  let problem: ProblemItem | undefined;
  for (const candidate of configsIn(folder, listings)) {
    const path = join(folder, candidate);
    try {
      const found = describe(await parseConfig(path), nameOfFolder(folder));
      // `config.toml` and `metadata.json` are names that other programs use too.
      if (!candidate.includes("/") && !found.model && found.environments.length === 0) continue;
      return {
        ...found,
        kind: kindOf(path, listings),
        attempts: await readAttempts(folder, listings),
        folder,
        path,
        problem,
      };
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
  return { ...NOTHING, folder, problem };
}

/** The folder of the run that a path is, or is part of. */
function configFolder(path: string, listings: Listings): string | undefined {
  const stats = path === "-" ? undefined : statsOf(path);
  if (!stats?.isDirectory()) {
    // A copy such as `results (1).jsonl` is still of this run. An unrelated file that was put beside it is not.
    return stats && (runFolderOf(path) ?? (/^(traces|results)/.test(basename(path)) ? dirname(path) : undefined));
  }
  // A folder that only shares its name with a part of a run can have a config of its own.
  return isPartOfRun(path) && configsIn(path, listings).next().done ? configFolder(dirname(path), listings) : path;
}

/** A run's configs, best first. A copy of a run often loses `latest`, a link to the newest attempt. */
function* configsIn(folder: string, listings: Listings): Generator<string> {
  const names = listings.names(folder, "configs");
  const launches = [...names.filter((name) => name === "latest"), ...attemptsAmong(names).reverse()];
  for (const inner of [...launches.map((name) => `${name}/resolved`), ...names.filter((name) => name === "resolved")]) {
    yield* resolvedConfigs(listings.names(join(folder, "configs", inner))).map((name) => `configs/${inner}/${name}`);
  }
  const present = new Set([...listings.names(folder), ...names.map((name) => `configs/${name}`)]);
  for (const name of OLDER_CONFIGS) {
    const mayExist = present.has(name.startsWith("configs/") ? name : (name.split("/")[0] as string));
    if (mayExist && statsOf(join(folder, name))?.isFile()) yield name;
  }
}

function resolvedConfigs(inFolder: readonly string[]): string[] {
  const names = inFolder.filter((name) => name.endsWith(".json"));
  return [...new Set([...RESOLVED.filter((name) => names.includes(name)), ...names.sort().slice(0, 1)])];
}

const attemptsAmong = (names: readonly string[]) => names.filter((name) => /^attempt_\d+$/.test(name)).sort(inOrder);

function kindOf(configPath: string, listings: Listings): Kind | undefined {
  if (basename(configPath).startsWith("orch")) return "train";
  if (basename(configPath) !== "eval.json") return undefined;
  return listings.names(dirname(configPath)).some((name) => TRAINERS.test(name)) ? undefined : "eval";
}

async function readAttempts(folder: string, listings: Listings): Promise<Attempt[] | undefined> {
  const attempts: Attempt[] = [];
  for (const name of attemptsAmong(listings.names(folder, "configs"))) {
    const resolved = join(folder, "configs", name, "resolved");
    const [path] = resolvedConfigs(listings.names(resolved)).map((file) => join(resolved, file));
    const revisions = listings.names(resolved, "updates").filter((file) => file.endsWith(".json"));
    const read = (file: string) => parseConfig(file).catch(() => null);
    attempts.push({
      number: Number(name.slice("attempt_".length)),
      ...(path && { startedAt: (statsOf(path)?.mtimeMs ?? 0) / 1000, config: (await read(path)) ?? undefined }),
      updates: await Promise.all(revisions.sort(inOrder).map((file) => read(join(resolved, "updates", file)))),
    });
  }
  return attempts.length > 0 ? attempts : undefined;
}

export async function parseConfig(path: string): Promise<Json> {
  const pieces: Buffer[] = [];
  for await (const piece of (await decode(smallFileChunks(path))).chunks) pieces.push(piece);
  const bytes = Buffer.concat(pieces);
  if (!isUtf8(bytes)) throw new Error("not valid UTF-8");
  const text = bytes.toString().trim();
  if (text.startsWith("version https://git-lfs")) throw new Error("it is a Git LFS pointer");
  if (!path.endsWith(".toml")) return parseExact(text || "{}") as Json;
  const { parse } = await import("smol-toml");
  // Through JSON, because TOML also has dates, infinities and integers of 64 bits.
  const asJson = (_: string, value: unknown) => (typeof value === "bigint" ? Number(value) : value);
  return JSON.parse(JSON.stringify(parse(text, { integersAsBigInt: "asNeeded" }), asJson));
}

function describe(config: Json, folder: string): RunConfig {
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
  return { config, name, model, environments, context: { env, model, runId, runName: name, examples } };
}

/** An environment's id as its records spell it: `<env>+<taskset>`, or whichever of the two there is. */
function envId(entry: unknown, outermost: boolean): string | undefined {
  if (typeof entry === "string") return entry || undefined;
  if (outermost) return textAt(entry, "env_id") ?? textAt(entry, "taskset", "id");
  const env = member(entry, "env") ?? entry;
  return [textAt(env, "id"), textAt(env, "taskset", "id")].filter(Boolean).join("+") || undefined;
}
