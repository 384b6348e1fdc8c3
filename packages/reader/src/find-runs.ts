import { readFile, realpath, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import type { SavedRun } from "./types.ts";

export async function recordsOf(path: string): Promise<string> {
  if (!(await stat(path)).isDirectory()) return "";
  for (const name of ["traces.jsonl", "results.jsonl", "episodes.jsonl"]) {
    if (await stat(join(path, name)).catch(() => false)) return name;
  }
  throw new Error(`${path}: no run in this folder`);
}

/** The runs at these paths: files, run folders, or `-` for standard input. Rejects if a path has none. */
export async function findRuns(paths: readonly string[]): Promise<SavedRun[]> {
  return Promise.all(paths.map(findRun));
}

async function findRun(label: string): Promise<SavedRun> {
  if (label === "-") return { path: "-", label, name: "stdin", kind: "eval", environments: [], size: 0 };
  const path = await realpath(label).catch((cause) => {
    throw new Error(`${label}: no such file or folder`, { cause });
  });
  const { size } = await stat(join(path, await recordsOf(path)));
  const config = await readFile(join(path, "configs/eval.json"), "utf8").then(JSON.parse, () => undefined);
  const env = [config?.env?.id, config?.env?.taskset?.id].filter(Boolean).join("+");
  const name = config?.run?.name ?? basename(path);
  return { path, label, name, kind: "eval", model: config?.model, environments: env ? [env] : [], config, size };
}
