import { fstatSync } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { METRICS_FILES } from "../read-metrics.ts";
import type { SavedRun } from "../types.ts";
import { readConfig } from "./config.ts";
import { listFiles, runFolderOf } from "./layout.ts";

/**
 * Whether writing to `path` would change this run: it is a file in the run's folder, one of the run's records, metrics
 * or config under any other name, or a new file that would be taken for its records or metrics.
 */
export async function belongsToRun(run: SavedRun, path: string): Promise<boolean> {
  const target = await stat(path).catch(() => undefined);
  if (!target) {
    const future = join(await realpath(dirname(path)).catch(() => ""), basename(path));
    if (metricsFiles(run).includes(future)) return true;
    return future.startsWith(run.path + sep) && (runFolderOf(future)?.length ?? Number.NaN) <= run.path.length;
  }
  if (!target.isFile()) return false;
  if ((await realpath(path)).startsWith(run.path + sep)) return true;
  return (await inputsOf(run)).some((input) => input?.ino === target.ino && input.dev === target.dev);
}

/** A file of records that is named on its own still has its folder's metrics. */
const metricsFiles = ({ path }: SavedRun) => METRICS_FILES.map((name) => join(runFolderOf(path) ?? path, name));

async function inputsOf(run: SavedRun) {
  // The shell may have opened standard input from a file.
  if (run.path === "-") return run.label === "stdin" ? [fstatSync(0)] : [];
  const records = (await listFiles(run)).flatMap((file) => file.conversion?.inputs ?? file.path);
  const paths = records.concat((await readConfig(run)).path ?? []);
  return Promise.all([...paths, ...metricsFiles(run)].map((path) => stat(path).catch(() => undefined)));
}
