import { appendFileSync, writeFileSync } from "node:fs";
import { readlink, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { belongsToRun, type ProblemItem, type SavedRun } from "@episodekit/reader";
import { StartError } from "./exit.ts";

/** Throws a `StartError` if writing to this path, the value of `flag`, would change an input. */
export async function refuseToOverwrite(path: string, flag: string, runs: readonly SavedRun[]): Promise<void> {
  for (const run of runs) {
    if (!(await belongsToRun(run, path))) continue;
    throw new StartError(
      `${flag} ${path} is one of the inputs or a file of their run, and those are never changed. Name another file.`,
    );
  }
}

/** Throws a `StartError` if `--out` and another flag name one file, whether or not it exists yet. */
export async function refuseToShare(out: string, other: string, flag = "--rejects", outFlag = "--out"): Promise<void> {
  const [first, second] = await Promise.all([identify(out), identify(other)]);
  if (first !== undefined && first === second) {
    throw new StartError(`${outFlag} and ${flag} both name ${out}. Give each a file of its own.`);
  }
}

/** What all the names of a file have in common. Undefined for a device such as /dev/null, which can be shared. */
async function identify(path: string): Promise<string | undefined> {
  const stats = await stat(path, { bigint: true }).catch(() => undefined);
  if (stats) return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  const target = await readlink(path).catch(() => basename(path));
  const future = resolve(dirname(path), target);
  return join(await realpath(dirname(future)).catch(() => dirname(future)), basename(future));
}

/** Empties the file of `--rejects`, and returns what adds a refused line to it. */
export async function openRejects(
  path: string,
  runs: readonly SavedRun[],
  labels: string | readonly string[] = [],
): Promise<(problem: ProblemItem) => void> {
  if (path === "-") throw new StartError("--rejects needs a file: standard output is for the command's own data.");
  await refuseToOverwrite(path, "--rejects", runs);
  for (const file of [labels].flat()) await refuseToShare(path, file, "--labels", "--rejects");
  try {
    writeFileSync(path, "");
  } catch (cause) {
    throw new StartError(`Cannot write --rejects ${path}: ${(cause as Error).message}`, { cause });
  }
  return ({ bytes }) => {
    if (bytes) appendFileSync(path, Buffer.concat([bytes, Buffer.from("\n")]));
  };
}
