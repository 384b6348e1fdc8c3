import { appendFileSync, writeFileSync } from "node:fs";
import { stat } from "node:fs/promises";
import type { ProblemItem, SavedRun } from "@episodekit/reader";
import { StartError } from "./exit.ts";

/** Throws a `StartError` if writing to this path, the value of `flag`, would change an input. */
export async function refuseToOverwrite(path: string, flag: string, runs: readonly SavedRun[]): Promise<void> {
  const { belongsToRun } = await import("@episodekit/reader");
  for (const run of runs) {
    if (!(await belongsToRun(run, path))) continue;
    throw new StartError(`${flag} ${path} is one of the inputs, which are never changed. Name another file.`);
  }
}

/** Throws a `StartError` if this path, the value of `flag`, is the file that `openRejects` has opened. */
export async function refuseToShare(path: string, flag: string, rejects: string): Promise<void> {
  const kept = await stat(rejects, { bigint: true });
  const other = await stat(path, { bigint: true }).catch(() => undefined);
  if (kept.isFile() && other?.dev === kept.dev && other.ino === kept.ino) {
    throw new StartError(`${flag} and --rejects both name ${path}. Give each a file of its own.`);
  }
}

/** Empties the file of `--rejects`, and returns what adds a refused line to it. */
export async function openRejects(path: string, runs: readonly SavedRun[]): Promise<(problem: ProblemItem) => void> {
  if (path === "-") throw new StartError("--rejects needs a file: standard output is for the command's own data.");
  await refuseToOverwrite(path, "--rejects", runs);
  try {
    writeFileSync(path, "");
  } catch (cause) {
    throw new StartError(`Cannot write --rejects ${path}: ${(cause as Error).message}`, { cause });
  }
  return ({ bytes }) => {
    if (bytes) appendFileSync(path, Buffer.concat([bytes, Buffer.from("\n")]));
  };
}
