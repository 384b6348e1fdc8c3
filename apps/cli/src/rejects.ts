import { appendFileSync, writeFileSync } from "node:fs";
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
