import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { fileChunks } from "../bytes/chunks.ts";
import { Pipe } from "../bytes/pipe.ts";
import { codeOf, messageOf } from "../bytes/unreadable.ts";
import type { DecodeOptions, SavedRun, Source } from "../types.ts";
import { readConfig } from "./config.ts";
import { describeRun, describeStream, firstEpisodes } from "./describe.ts";
import { inOrder, isPartOfRun, listFiles, runFile } from "./layout.ts";

/** In a folder that is no run, the files that are opened to see whether they hold episodes. */
const MAY_HOLD_EPISODES = /\.(json|jsonl|ndjson|gz|zst|parquet)$/i;
const NEVER_HOLDS_RUNS = /^(\.|(node_modules|__pycache__|site-packages)$)/;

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
    throw new Error(`${source}: ${missing ? "no such file or folder" : messageOf(cause)}`, { cause });
  });
  if (!stats.isFile() && !stats.isDirectory())
    return [await describeStream(new Pipe(fileChunks(source)), source, options)];
  const place = { path: await realpath(source), label: source };
  if (stats.isFile()) return [await describeRun(place, await listFiles(place), options)];

  const runs = await runsBelow(source, new Set(), options);
  if (runs.length > 0) return runs;
  // A run that has started, and has not finished an episode yet.
  if ((await readConfig(place)).config !== undefined) return [await describeRun(place, [], options)];
  throw new Error(
    `${source}: no run in this folder or below it. A run holds traces.jsonl, results.jsonl, rollouts/step_N or monitors/file/traces.`,
  );
}

async function runsBelow(label: string, visited: Set<string>, options: DecodeOptions): Promise<SavedRun[]> {
  const path = await realpath(label);
  if (visited.has(path)) return [];
  visited.add(path);

  const files = await listFiles({ path, label });
  const isRun = files.some((file) => file.role !== "annotations");
  const runs = isRun ? [await describeRun({ path, label }, files, options)] : [];
  for (const name of (await readdir(path)).sort(inOrder)) {
    const inner = join(label, name);
    const stats = NEVER_HOLDS_RUNS.test(name) ? undefined : await stat(inner).catch(() => undefined);
    if (stats?.isDirectory()) {
      const taken = isPartOfRun(join(path, name)) && files.some((file) => file.name.startsWith(`${name}/`));
      if (!taken) runs.push(...(await runsBelow(inner, visited, options)));
    } else if (stats?.isFile() && !isRun && MAY_HOLD_EPISODES.test(name)) {
      const place = { path: await realpath(inner), label: inner };
      const holdsEpisodes = (await firstEpisodes(runFile(place, ""), options)).length > 0;
      if (holdsEpisodes) runs.push(await describeRun(place, await listFiles(place), options));
    }
  }
  return runs;
}
