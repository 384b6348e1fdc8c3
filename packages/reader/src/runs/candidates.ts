import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { inOrder, type ListedFile, listFiles, runFolderOf } from "./layout.ts";

/** In a folder that is no run, the files that are opened to see whether they hold episodes. */
const MAY_HOLD_EPISODES = /\.(json|jsonl|ndjson|gz|zst|parquet)$/i;
const HOLDS_OTHER_JSON = /^(weights|checkpoints|broadcasts|wandb|logs|configs)$/;
const NEVER_HOLDS_RUNS = /^(\.|(node_modules|__pycache__|site-packages)$)/;
/** verifiers keeps what an agent left in its sandbox under `artifacts/TRACE_ID`, perhaps before any episode. */
const SANDBOX_FILES = /[/\\]artifacts[/\\][0-9a-f]{32}$/;

export interface Place {
  /** The real path. */
  readonly path: string;
  readonly label: string;
}

/** A run's folder, or a loose file that is a run if it holds episodes. */
export interface Candidate extends Place {
  readonly files: readonly ListedFile[];
  /** Of a folder, the other files in it that may hold episodes. A loose file has none. */
  readonly others?: readonly Place[];
}

export interface Search {
  /** The real paths of runs that are known already. They are not listed, but runs inside them are. */
  readonly known?: ReadonlySet<string>;
  /** Whether to stay out of this folder. */
  readonly skips?: (path: string) => boolean;
  /** Passes over what cannot be listed, as in a tree that is being changed. */
  readonly tolerant?: boolean;
}

/** What may be a run in a folder or below it, going by names alone. No file is opened. */
export function candidatesBelow(label: string, search: Search = {}): Promise<Candidate[]> {
  // Real paths, since a link can lead back up the tree.
  const visited = new Set<string>();
  const passOver = (error: unknown): Candidate[] => {
    if (!search.tolerant) throw error;
    return [];
  };

  /** With `loose`, a file of any name is a candidate too. */
  async function below(label: string, loose: boolean): Promise<Candidate[]> {
    const path = await realpath(label);
    if (visited.has(path) || search.skips?.(path)) return [];
    visited.add(path);

    const known = search.known?.has(path) === true;
    const files = known ? [] : await listFiles({ path, label });
    const isRun = known || files.some((file) => file.role !== "annotations");
    const inner: Candidate[] = [];
    const others: Place[] = [];
    for (const name of (await readdir(path)).sort(inOrder)) {
      const child = join(label, name);
      const stats = NEVER_HOLDS_RUNS.test(name) ? undefined : await stat(child).catch(() => undefined);
      if (stats?.isDirectory()) {
        if ((isRun && name === "artifacts") || SANDBOX_FILES.test(join(path, name))) continue;
        if (files.some((file) => file.name.startsWith(`${name}/`))) continue;
        inner.push(...(await below(child, loose && !isRun && !HOLDS_OTHER_JSON.test(name)).catch(passOver)));
      } else if (stats?.isFile() && MAY_HOLD_EPISODES.test(name) && runFolderOf(join(path, name)) === undefined) {
        const place = { path: await realpath(child), label: child };
        if (isRun) others.push(place);
        else if (loose) inner.push({ ...place, files: await listFiles(place) });
      }
    }
    return isRun && !known ? [{ path, label, files, others }, ...inner] : inner;
  }

  return below(label, true).catch(passOver);
}
