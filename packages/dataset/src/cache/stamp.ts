import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { SavedRun } from "@episodekit/reader";
import { METRICS_FILES, openFiles, type RunFile, readConfig } from "@episodekit/reader/internal";

/** A file system's clock can be this coarse, so a file that changed more recently may change again unseen. */
const CLOCK_TICK_MS = 2000;

export interface Stamp {
  readonly size: number;
  /** Equal for as long as the file is untouched. Undefined if it is too fresh for that to be sure, or is not there. */
  readonly key: string | undefined;
}

export async function stampOf(path: string): Promise<Stamp> {
  const now = Date.now();
  const stats = await stat(path, { bigint: true }).catch(() => undefined);
  if (!stats) return { size: 0, key: undefined };
  const { dev, ino, size, mtimeNs, ctimeNs, ctimeMs } = stats;
  const settled = now - Number(ctimeMs) > CLOCK_TICK_MS;
  return { size: Number(size), key: settled ? [dev, ino, size, mtimeNs, ctimeNs].join() : undefined };
}

/** The `.bin` chunks that a run's annotations keep their arrays in. */
export async function arrayFiles(files: readonly RunFile[]): Promise<string[]> {
  const folders = new Set(files.filter(({ role }) => role === "annotations").map(({ path }) => dirname(path)));
  const listed = [...folders].map(async (folder) => {
    const names = await readdir(folder).catch(() => []);
    return names.filter((name) => /\.bin(\.zst)?$/.test(name)).map((name) => join(folder, name));
  });
  return (await Promise.all(listed)).flat().sort();
}

/** Equal for as long as nothing that these runs are read from changes. Undefined if that cannot be known. */
export async function stampOfRuns(runs: readonly SavedRun[]): Promise<string | undefined> {
  const parts: unknown[] = [];
  for (const run of runs) {
    if (run.path === "-") return undefined;
    const { files } = await openFiles(run);
    const metrics = METRICS_FILES.map((name) => join(run.path, name)).filter((path) => existsSync(path));
    const paths = [...files.map(({ path }) => path), ...(await arrayFiles(files)), ...metrics];
    const stamps = await Promise.all(paths.map(stampOf));
    if (stamps.some(({ key }) => key === undefined)) return undefined;
    parts.push(await readConfig(run), paths, stamps);
  }
  return JSON.stringify(parts);
}
