import { realpath } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Listings, statsOf, takeTurns } from "./disk.ts";
import { inOrder, type ListedFile, listFiles, runFolderOf } from "./layout.ts";

/** In a folder that is no run, the files that are opened to see whether they hold episodes. */
const MAY_HOLD_EPISODES = /\.(json|jsonl|ndjson|gz|zst|parquet)$/i;
const HOLDS_OTHER_JSON = /^(weights|checkpoints|broadcasts|wandb|logs|configs)$/;
/** In a run, these hold no other run. */
const OF_THE_RUN_ITSELF = /^(artifacts|configs)$/;
const LAUNCH = /^(resolved|attempt_\d+)$/;
const LOGS_OF_LAUNCH = /[/\\]logs[/\\](latest|attempt_\d+)$/;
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
  /** Of a folder, what has been listed of it so far. */
  readonly listings?: Listings;
}

export interface Search {
  /** The real paths of runs that are known already. They are not listed, but runs inside them are. */
  readonly known?: { has(path: string): boolean };
  /** Whether to stay out of this folder. */
  readonly skips?: (path: string) => boolean;
  /** Is told of each folder that has `configs`, as a launch writes first, and no episodes. */
  readonly onLaunch?: (folder: Place) => unknown;
  /**
   * Offers a folder, or a file of any name, that is no run and in none. If it is taken, this gives the files of its run, which
   * the search then passes over.
   */
  readonly offer?: (place: Place) => Promise<readonly string[] | undefined>;
  /** Passes over what cannot be listed, as in a tree that is being changed. */
  readonly tolerant?: boolean;
}

/** What may be a run in a folder or below it, going by names alone. No file is opened. */
export async function* candidatesBelow(label: string, search: Search = {}): AsyncGenerator<Candidate> {
  // Real paths, since a link can lead back up the tree.
  const visited = new Set<string>();
  const giveWay = takeTurns();

  /** The files that have been taken, and the folders above them. */
  const taken = new Set<string>();
  async function isTaken(place: Place): Promise<boolean> {
    const paths = await search.offer?.(place);
    for (const file of paths ?? []) for (let path = file; !taken.has(path); path = dirname(path)) taken.add(path);
    return paths !== undefined;
  }

  /** With `loose`, a file of any name is a candidate too. Without `offers`, nothing is offered. */
  async function* below({ path, label }: Place, loose: boolean, offers: boolean): AsyncGenerator<Candidate> {
    if (visited.has(path) || search.skips?.(path)) return;
    visited.add(path);
    await giveWay();
    try {
      const known = search.known?.has(path) === true;
      const listings = new Listings();
      const files = known ? [] : await listFiles({ path, label }, listings);
      const isRun = known || files.some((file) => file.role !== "annotations");
      const offersInside = offers && !isRun;
      const isClaimed = offersInside && (await isTaken({ path, label }));
      const children = await childrenOf({ path, label }, isRun, files, listings, offersInside);
      if (isRun && !known) {
        const others = children.filter(({ isFolder }) => !isFolder).map(({ place }) => place);
        yield { path, label, files, others, listings };
      }
      for (const { name, place, isFolder } of children) {
        if (name === "configs" && listings.names(path, name).some((inner) => LAUNCH.test(inner)))
          search.onLaunch?.({ path, label });
        if ((isClaimed || !isFolder) && taken.has(join(path, name))) continue;
        if (isFolder) {
          const isLoose = !HOLDS_OTHER_JSON.test(name);
          // Inspect writes into a folder named `logs`.
          yield* below(place, loose && !isRun && isLoose, offersInside && (isLoose || name === "logs"));
        } else if (offersInside && (await isTaken(place))) continue;
        else if (loose && !isRun && MAY_HOLD_EPISODES.test(name)) yield { ...place, files: await listFiles(place) };
      }
    } catch (error) {
      if (!search.tolerant) throw error;
    }
  }

  yield* below({ path: await realpath(label), label }, true, search.offer !== undefined);
}

/** The folders in a folder that may hold other runs, and the files that may hold episodes. */
async function childrenOf(
  folder: Place,
  isRun: boolean,
  files: readonly ListedFile[],
  listings: Listings,
  anyFile: boolean,
) {
  const children: { name: string; place: Place; isFolder: boolean }[] = [];
  const ownFolders = new Set(files.map(({ name }) => name.split("/")[0]));
  const entries = listings
    .entries(folder.path)
    .filter(({ name }) => !NEVER_HOLDS_RUNS.test(name) && !ownFolders.has(name));
  for (const entry of entries.sort((a, b) => inOrder(a.name, b.name))) {
    const { name } = entry;
    const path = join(folder.path, name);
    const type = entry.isSymbolicLink() ? statsOf(path) : entry;
    const isFolder = type?.isDirectory() === true;
    const wanted = isFolder
      ? !(isRun && OF_THE_RUN_ITSELF.test(name)) && !SANDBOX_FILES.test(path) && !LOGS_OF_LAUNCH.test(path)
      : type?.isFile() && (anyFile || MAY_HOLD_EPISODES.test(name)) && runFolderOf(path) === undefined;
    if (!wanted) continue;
    const place = { path: entry.isSymbolicLink() ? await realpath(path) : path, label: join(folder.label, name) };
    children.push({ name, place, isFolder });
  }
  return children;
}
