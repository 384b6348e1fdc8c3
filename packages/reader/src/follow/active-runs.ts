import { realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { METRICS_FILES } from "../read-metrics.ts";
import { type Candidate, candidatesBelow, type Place } from "../runs/candidates.ts";
import { firstEpisodes } from "../runs/describe.ts";
import { listFiles, runFolderOf } from "../runs/layout.ts";
import { stampOf, stampOfFile } from "./stamp.ts";

/** A job that is resumed writes to these even if it has no episode left to make. */
const SIGNS_OF_LIFE = [...METRICS_FILES, "logs", "configs"];
/** These hold a run's own files, or in a spool copies of its episodes, and never another run. */
const NO_RUN_INSIDE = /[/\\](episodekit-spool|monitors[/\\]file|rollouts)$/;
const FILES_TO_TRY = 4;

/** Finds the runs at or under a path that are written to from now on. The path need not exist yet. */
export class ActiveRuns {
  readonly #label: string;
  /** What each run was like at the start, or when it was last found to hold no episode. */
  readonly #stamps = new Map<string, string>();
  readonly #found = new Set<string>();

  private constructor(label: string) {
    this.#label = label;
  }

  static async from(label: string): Promise<ActiveRuns> {
    const runs = new ActiveRuns(label);
    for (const candidate of await runs.#candidates()) runs.#stamps.set(candidate.path, await stampOfRun(candidate));
    return runs;
  }

  /** The runs that have been written to and hold an episode. Each is given once. */
  async *next(): AsyncGenerator<Place> {
    for (const candidate of await this.#candidates()) {
      const { path, label, files } = candidate;
      if (this.#found.has(path)) continue;
      const stamp = await stampOfRun(candidate);
      if (stamp === this.#stamps.get(path)) continue;
      this.#stamps.set(path, stamp);
      for (const file of files.filter(({ role, size }) => role !== "annotations" && size > 0).slice(0, FILES_TO_TRY)) {
        if ((await firstEpisodes(file, {})).length === 0) continue;
        this.#found.add(path);
        yield { path, label };
        break;
      }
    }
  }

  async #candidates(): Promise<Candidate[]> {
    const label = this.#label;
    const stats = await stat(label).catch(() => undefined);
    if (!stats) return [];
    const root = { path: await realpath(label), label };
    if (stats.isFile()) return [{ ...root, files: await listFiles(root) }];
    const skips = (path: string) => path !== root.path && NO_RUN_INSIDE.test(path);
    const found: Candidate[] = [];
    for await (const one of candidatesBelow(label, { known: this.#found, skips, tolerant: true })) found.push(one);
    // A part of a run, such as `rollouts`, is met as a folder of its own if its first file came during the search.
    const isWhole = ({ path, files }: Candidate) => files.every((file) => runFolderOf(file.path) === path);
    return found.filter((candidate) => candidate.path === root.path || !candidate.others || isWhole(candidate));
  }
}

async function stampOfRun({ path, files }: Candidate): Promise<string> {
  return [...files.map(stampOfFile), await stampOf(SIGNS_OF_LIFE.map((name) => join(path, name)))].join("\n");
}
