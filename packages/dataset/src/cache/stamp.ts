import { readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { SavedRun } from "@episodekit/reader";
import { METRICS_FILES, openFiles, type RunFile, readConfig } from "@episodekit/reader/internal";
import { sourcesBuildId } from "../build-id.ts";
import { attempt, keyOf } from "./storage.ts";

/** A file system's clock can be this coarse, so a file that changed more recently may change again unseen. */
const CLOCK_TICK_MS = 2000;

/** Equal for as long as a file is untouched, or absent. Undefined if it is too fresh for that to be sure. */
export function stampOf(path: string): string | undefined {
  const now = Date.now();
  const stats = attempt(() => statSync(path, { bigint: true, throwIfNoEntry: false }));
  if (!stats) return "absent";
  const { dev, ino, size, mtimeNs, ctimeNs, ctimeMs } = stats;
  return now - Number(ctimeMs) > CLOCK_TICK_MS ? [dev, ino, size, mtimeNs, ctimeNs].join() : undefined;
}

/** `stampOf` a file of a run. For one that a source reads, it covers all that the source uses, and its code. */
export function stampOfFile({ path, conversion }: RunFile): string | undefined {
  if (!conversion) return stampOf(path);
  const { inputs, source } = conversion;
  const stamps = inputs.map(stampOf);
  const isSure = source.version !== undefined && !stamps.includes(undefined);
  return isSure ? keyOf([source.name, source.version, sourcesBuildId(), inputs, stamps]) : undefined;
}

/** The `.bin` chunks that a run's annotations keep their arrays in. */
export function arrayFiles(files: readonly RunFile[]): string[] {
  const folders = new Set(files.filter(({ role }) => role === "annotations").map(({ path }) => dirname(path)));
  const inFolder = (folder: string) =>
    (attempt(() => readdirSync(folder)) ?? []).flatMap((name) =>
      /\.bin(\.zst)?$/.test(name) ? join(folder, name) : [],
    );
  return [...folders].flatMap(inFolder).sort();
}

/** Equal for as long as the episodes, metrics, configs and labels of these runs are. Undefined if that cannot be known. */
export async function stampOfRuns(runs: readonly SavedRun[], labels: readonly string[]): Promise<string | undefined> {
  const parts: unknown[] = [];
  for (const run of runs) {
    if (run.path === "-") return undefined;
    const { files } = await openFiles(run);
    const metrics = METRICS_FILES.map((name) => join(run.path, name));
    const others = [...arrayFiles(files), ...metrics, ...labels];
    const paths = [...files.map(({ path }) => path), ...others];
    const stamps = [...files.map(stampOfFile), ...others.map(stampOf)];
    if (stamps.includes(undefined)) return undefined;
    parts.push(await readConfig(run), paths, stamps);
  }
  return JSON.stringify(parts);
}
