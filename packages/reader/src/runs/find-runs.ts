import { realpath, stat } from "node:fs/promises";
import { errorCode, errorMessage } from "@episodekit/utils";
import { fileChunks } from "../bytes/chunks.ts";
import { Pipe } from "../bytes/pipe.ts";
import { claim } from "../source/find.ts";
import type { DecodeOptions, Input, SavedRun } from "../types.ts";
import { candidatesBelow, type Place } from "./candidates.ts";
import { readConfig } from "./config.ts";
import { describeRun, describeStream, firstEpisodes, startOfRun } from "./describe.ts";
import { statsOf } from "./disk.ts";
import { listFiles, runFile } from "./layout.ts";
import { describeOtherTool } from "./other-tool.ts";

/**
 * The runs in these files, run folders, trees of runs and streams, each once. Rejects, with a message for the
 * user, if one of them does not exist or is a folder with no run in it.
 */
export async function findRuns(inputs: Input | readonly Input[], options: DecodeOptions = {}): Promise<SavedRun[]> {
  const runs: SavedRun[] = [];
  const paths = new Set<string>();
  for (const input of new Set<Input>(Array.isArray(inputs) ? inputs : [inputs])) {
    for (const run of await runsIn(input, options)) {
      if (run.path === "-" || !paths.has(run.path)) runs.push(run);
      paths.add(run.path);
    }
  }
  return runs;
}

async function runsIn(input: Input, options: DecodeOptions): Promise<SavedRun[]> {
  if (typeof input !== "string") return [await describeStream(new Pipe(input), "stream", options)];
  if (input === "-") return [await describeStream(new Pipe(process.stdin), "stdin", options)];

  const stats = await stat(input).catch((cause) => {
    const missing = errorCode(cause) === "ENOENT" || errorCode(cause) === "ENOTDIR";
    throw new Error(`${input}: ${missing ? "no such file or folder" : errorMessage(cause)}`, { cause });
  });
  if (!stats.isFile() && !stats.isDirectory())
    return [await describeStream(new Pipe(fileChunks(input)), input, options)];
  const place = { path: await realpath(input), label: input };
  if (stats.isFile()) {
    const file = examineFile(place, options, true);
    return [(await file.claim())?.run ?? (await file.describe())];
  }

  const runs = await runsBelow(place, options);
  if (runs.length > 0) return runs;
  // A run that has started, and has not finished an episode yet.
  if ((await readConfig(place)).config !== undefined) return [await describeRun(place, [], options)];
  const hint =
    (await describeOtherTool(input)) ??
    "A run holds traces.jsonl, results.jsonl, rollouts/step_N or monitors/file/traces.";
  throw new Error(`${input}: no run in this folder or below it. ${hint}`);
}

/** A file as a source's run, or else as one of ours. Its first records are read once for both questions. */
function examineFile(place: Place, options: DecodeOptions, named: boolean) {
  let start: ReturnType<typeof startOfRun> | undefined;
  const readStart = () => (start ??= listFiles(place).then((files) => startOfRun(files, options)));
  const holdsEpisodes = async () => (await readStart()).episodes.length > 0;
  return {
    holdsEpisodes,
    claim: () => claim(place, options, { named, holdsEpisodes }),
    describe: async () => describeRun(place, await listFiles(place), options, undefined, await readStart()),
  };
}

async function runsBelow(root: Place, options: DecodeOptions): Promise<SavedRun[]> {
  const runs: SavedRun[] = [];
  /** The files that a source reads as part of a run at another path, such as the continuation of a trajectory. */
  const parts = new Set<string>();
  let lastFile: { path: string; file: ReturnType<typeof examineFile> } | undefined;
  const examine = (place: Place) => {
    if (lastFile?.path !== place.path) lastFile = { path: place.path, file: examineFile(place, options, false) };
    return lastFile.file;
  };

  async function offer(place: Place): Promise<string[] | undefined> {
    const claimed = await (statsOf(place.path)?.isDirectory()
      ? claim(place, options, { named: place.path === root.path })
      : examine(place).claim());
    if (!claimed) return undefined;
    runs.push(claimed.run);
    const inputs = claimed.files.flatMap(({ conversion }) => conversion?.inputs ?? []);
    for (const input of inputs) if (input !== place.path) parts.add(input);
    return inputs;
  }

  const search = options.sources?.length ? { offer } : {};
  for await (const { files, others, listings, ...place } of candidatesBelow(root.label, search)) {
    if (!others) {
      if (await examine(place).holdsEpisodes()) runs.push(await examine(place).describe());
      continue;
    }
    const start = await startOfRun(files, options);
    const count = runs.length;
    // Other tools' users name their files `results.jsonl` too.
    if (start.episodes.length === 0) {
      if (await offer(place)) continue;
      for (const { path, label } of [...files, ...others]) await offer({ path, label });
    }
    if (files.some(({ path }) => runs.slice(count).some((run) => run.path === path))) continue;
    const unread: string[] = [];
    for (const other of others) if ((await firstEpisodes(runFile(other, ""), {})).length > 0) unread.push(other.label);
    runs.push({ ...(await describeRun(place, files, options, listings, start)), unread });
  }
  return runs.filter(({ path }) => !parts.has(path));
}
