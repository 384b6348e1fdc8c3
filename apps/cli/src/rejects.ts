import { appendFileSync, writeFileSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { sep } from "node:path";
import type { ProblemItem, SavedRun } from "@episodekit/reader";
import { StartError, starting } from "./exit.ts";

/** Throws a `StartError` if writing to this path, the value of `flag`, would change an input. */
export async function refuseToOverwrite(path: string, flag: string, runs: readonly SavedRun[]): Promise<void> {
  const target = await realpath(path).catch(() => undefined);
  if (runs.some((run) => target === run.path || target?.startsWith(run.path + sep))) {
    throw new StartError(`${flag} ${path} is one of the inputs, which are never changed. Name another file.`);
  }
}

/** Empties the file of `--rejects`, and returns what adds a refused line to it. */
export async function openRejects(path: string, runs: readonly SavedRun[]): Promise<(problem: ProblemItem) => void> {
  await refuseToOverwrite(path, "--rejects", runs);
  await starting(() => writeFileSync(path, ""));
  return ({ bytes }) => {
    if (bytes) appendFileSync(path, Buffer.concat([bytes, Buffer.from("\n")]));
  };
}
