import { fstatSync } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import type { SavedRun } from "../types.ts";
import { readConfig } from "./config.ts";
import { listFiles, runFolderOf } from "./layout.ts";

/**
 * Whether writing to `path` would change what this run reads as: it is one of the run's records or its config,
 * under any name, or a new file that would be taken for one of its records.
 */
export async function belongsToRun(run: SavedRun, path: string): Promise<boolean> {
  const target = await stat(path).catch(() => undefined);
  if (!target) {
    const future = join(await realpath(dirname(path)).catch(() => ""), basename(path));
    return future.startsWith(run.path + sep) && (runFolderOf(future)?.length ?? Number.NaN) <= run.path.length;
  }
  if (!target.isFile()) return false;
  return (await inputsOf(run)).some((input) => input?.ino === target.ino && input.dev === target.dev);
}

async function inputsOf(run: SavedRun) {
  // The shell may have opened standard input from a file.
  if (run.path === "-") return run.label === "stdin" ? [fstatSync(0)] : [];
  const paths = [...(await listFiles(run)), await readConfig(run)].flatMap((file) => file.path ?? []);
  return Promise.all(paths.map((path) => stat(path).catch(() => undefined)));
}
