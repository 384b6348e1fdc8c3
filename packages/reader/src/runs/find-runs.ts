import { realpath, stat } from "node:fs/promises";
import { errorCode, errorMessage } from "@episodekit/utils";
import { fileChunks } from "../bytes/chunks.ts";
import { Pipe } from "../bytes/pipe.ts";
import type { DecodeOptions, SavedRun, Source } from "../types.ts";
import { candidatesBelow, type Place } from "./candidates.ts";
import { readConfig } from "./config.ts";
import { describeRun, describeStream, firstEpisodes } from "./describe.ts";
import { listFiles, runFile } from "./layout.ts";
import { describeOtherTool } from "./other-tool.ts";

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
    const missing = errorCode(cause) === "ENOENT" || errorCode(cause) === "ENOTDIR";
    throw new Error(`${source}: ${missing ? "no such file or folder" : errorMessage(cause)}`, { cause });
  });
  if (!stats.isFile() && !stats.isDirectory())
    return [await describeStream(new Pipe(fileChunks(source)), source, options)];
  const place = { path: await realpath(source), label: source };
  if (stats.isFile()) return [await describeRun(place, await listFiles(place), options)];

  const runs = await runsBelow(source, options);
  if (runs.length > 0) return runs;
  // A run that has started, and has not finished an episode yet.
  if ((await readConfig(place)).config !== undefined) return [await describeRun(place, [], options)];
  const hint =
    (await describeOtherTool(source)) ??
    "A run holds traces.jsonl, results.jsonl, rollouts/step_N or monitors/file/traces.";
  throw new Error(`${source}: no run in this folder or below it. ${hint}`);
}

async function runsBelow(label: string, options: DecodeOptions): Promise<SavedRun[]> {
  const holdsEpisodes = async (file: Place, how: DecodeOptions) =>
    (await firstEpisodes(runFile(file, ""), how)).length > 0;
  const runs: SavedRun[] = [];
  for await (const { files, others, listings, ...place } of candidatesBelow(label)) {
    const unread: string[] = [];
    for (const other of others ?? []) if (await holdsEpisodes(other, {})) unread.push(other.label);
    if (others) runs.push({ ...(await describeRun(place, files, options, listings)), unread });
    else if (await holdsEpisodes(place, options)) runs.push(await describeRun(place, files, options));
  }
  return runs;
}
