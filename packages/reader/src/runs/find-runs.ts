import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { errorMessage } from "@episodekit/schema/internal";
import { fileChunks } from "../bytes/chunks.ts";
import { Pipe } from "../bytes/pipe.ts";
import { codeOf } from "../bytes/unreadable.ts";
import type { DecodeOptions, SavedRun, Source } from "../types.ts";
import { readConfig } from "./config.ts";
import { describeRun, describeStream, firstEpisodes } from "./describe.ts";
import { inOrder, listFiles, runFile, runFolderOf } from "./layout.ts";

/** In a folder that is no run, the files that are opened to see whether they hold episodes. */
const MAY_HOLD_EPISODES = /\.(json|jsonl|ndjson|gz|zst|parquet)$/i;
const HOLDS_OTHER_JSON = /^(weights|checkpoints|broadcasts|wandb|logs|configs)$/;
const NEVER_HOLDS_RUNS = /^(\.|(node_modules|__pycache__|site-packages)$)/;
/** verifiers keeps what an agent left in its sandbox under `artifacts/TRACE_ID`, perhaps before any episode. */
const SANDBOX_FILES = /[/\\]artifacts[/\\][0-9a-f]{32}$/;

/**
 * The runs in these files, run folders, trees of runs and streams, each once. Rejects, with a message for the
 * user, if one of them does not exist or is a folder with no run in it.
 */
export async function findRuns(sources: Source | readonly Source[], options: DecodeOptions = {}): Promise<SavedRun[]> {
  const runs: SavedRun[] = [];
  const paths = new Set<string>();
  for (const source of new Set<Source>(Array.isArray(sources) ? sources : [sources])) {
    for (const run of await runsIn(source, options)) {
      if (run.path === "-" || !paths.has(run.path)) runs.push(run);
      paths.add(run.path);
    }
  }
  return runs;
}

async function runsIn(source: Source, options: DecodeOptions): Promise<SavedRun[]> {
  if (typeof source !== "string") return [await describeStream(new Pipe(source), "stream", options)];
  if (source === "-") return [await describeStream(new Pipe(process.stdin), "stdin", options)];

  const stats = await stat(source).catch((cause) => {
    const missing = codeOf(cause) === "ENOENT" || codeOf(cause) === "ENOTDIR";
    throw new Error(`${source}: ${missing ? "no such file or folder" : errorMessage(cause)}`, { cause });
  });
  if (!stats.isFile() && !stats.isDirectory())
    return [await describeStream(new Pipe(fileChunks(source)), source, options)];
  const place = { path: await realpath(source), label: source };
  if (stats.isFile()) return [await describeRun(place, await listFiles(place), options)];

  const runs = await runsBelow(source, true, { options, visited: new Set() });
  if (runs.length > 0) return runs;
  // A run that has started, and has not finished an episode yet.
  if ((await readConfig(place)).config !== undefined) return [await describeRun(place, [], options)];
  throw new Error(
    `${source}: no run in this folder or below it. A run holds traces.jsonl, results.jsonl, rollouts/step_N or monitors/file/traces.`,
  );
}

interface Search {
  readonly options: DecodeOptions;
  /** Real paths, since a link can lead back up the tree. */
  readonly visited: Set<string>;
}

/** With `loose`, a file of any name that holds episodes is a run too. */
async function runsBelow(label: string, loose: boolean, search: Search): Promise<SavedRun[]> {
  const { options, visited } = search;
  const path = await realpath(label);
  if (visited.has(path)) return [];
  visited.add(path);

  const files = await listFiles({ path, label });
  const isRun = files.some((file) => file.role !== "annotations");
  const runs: SavedRun[] = [];
  const unread: string[] = [];
  for (const name of (await readdir(path)).sort(inOrder)) {
    const inner = join(label, name);
    const stats = NEVER_HOLDS_RUNS.test(name) ? undefined : await stat(inner).catch(() => undefined);
    if (stats?.isDirectory()) {
      if ((isRun && name === "artifacts") || SANDBOX_FILES.test(join(path, name))) continue;
      if (files.some((file) => file.name.startsWith(`${name}/`))) continue;
      runs.push(...(await runsBelow(inner, loose && !isRun && !HOLDS_OTHER_JSON.test(name), search)));
    } else if (stats?.isFile() && MAY_HOLD_EPISODES.test(name) && runFolderOf(join(path, name)) === undefined) {
      const place = { path: await realpath(inner), label: inner };
      if (isRun) {
        if ((await firstEpisodes(runFile(place, ""), {})).length > 0) unread.push(inner);
      } else if (loose && (await firstEpisodes(runFile(place, ""), options)).length > 0) {
        runs.push(await describeRun(place, await listFiles(place), options));
      }
    }
  }
  return isRun ? [{ ...(await describeRun({ path, label }, files, options)), unread }, ...runs] : runs;
}
