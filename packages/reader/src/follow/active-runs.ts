import { hash } from "node:crypto";
import { realpath } from "node:fs/promises";
import { dirname, join, relative, resolve, sep } from "node:path";
import { setTimeout } from "node:timers/promises";
import { readSpan } from "../bytes/spans.ts";
import { METRICS_FILES } from "../read-metrics.ts";
import { type Candidate, candidatesBelow, type Place } from "../runs/candidates.ts";
import { describeRun, firstEpisodes } from "../runs/describe.ts";
import { statsOf } from "../runs/disk.ts";
import { episodeRecords } from "../runs/identity.ts";
import { type ListedFile, listFiles, runFolderOf } from "../runs/layout.ts";
import type { Kind } from "../types.ts";
import { stampOf, stampOfFile } from "./stamp.ts";

/** A launch writes to these even if it has no episode left to make, or only submits a job. */
const LAUNCH_FOLDERS = ["logs", "configs"];
/** These hold a run's own files, or in a spool copies of its episodes, and never another run. */
const NO_RUN_INSIDE = /[/\\](episodekit-spool|monitors[/\\]file(\.attempt_\d+)?|rollouts)$/;
const HEAD_BYTES = 16_384;
const NEARBY_DEPTH = 3;
const NEARBY_MS = 1000;

/** A run that is being written. Its place changes when a search finds that it has been renamed. */
export interface ActiveRun extends Place {
  /** Text that differs once an episode, an annotation or a row of metrics has been written. */
  stamp(): Promise<string>;
  /** That stamp, and one that differs only once an episode has been written. */
  stamps(): Promise<{ readonly all: string; readonly episodes: string }>;
  /** Whether any has been since the run was first seen. A run that was not there at the start has. */
  wasWritten(): Promise<boolean>;
  /** Whether it was there at the start, and has no sign of a launch since. */
  isFromEarlierLaunch(): boolean;
}

interface Seen {
  readonly records: string;
  readonly launches: string;
}

interface Found extends ActiveRun {
  path: string;
  label: string;
  readonly firstEpisode: string;
}

/** Finds the runs at or under a path as they are written to. The path need not exist yet. */
export class ActiveRuns {
  /** The folders in which the last search saw a launch's config, and no episode yet. */
  launched: string[] = [];

  readonly #label: string;
  /** What each run was like at the start. */
  readonly #atStart = new Map<string, Seen>();
  /** Those runs by the start of their first file, which a move or a copy keeps. */
  readonly #oldByHead = new Map<string, Candidate[]>();
  /** What each run that has not been given was like when it was last looked into. */
  readonly #passedOver = new Map<string, string>();
  readonly #found = new Map<string, Found>();
  #isLast = false;
  #fresh: ActiveRun[] = [];
  #work: Promise<unknown> = Promise.resolve();
  /** Set if the job had to start before all the old runs had been noted. File times then tell old from new. */
  #startedAt: number | undefined;

  constructor(label: string) {
    this.#label = label;
  }

  /** Leaves alone the runs that are there now, until they are written to. It goes on in the background after `withinMs`. */
  async passOverExisting(withinMs: number): Promise<void> {
    this.#work = (async () => {
      for await (const candidate of this.#candidates()) {
        if (this.#startedAt !== undefined && lastChangeOf(candidate) >= this.#startedAt) continue;
        const [seen, head] = [seenOf(candidate), headOf(candidate)];
        this.#atStart.set(candidate.path, seen);
        this.#passedOver.set(candidate.path, seen.records + seen.launches);
        if (head)
          this.#oldByHead.set(head, [...(this.#oldByHead.get(head) ?? []), { ...candidate, listings: undefined }]);
      }
    })().catch(() => {});
    const isLate = await Promise.race([this.#work.then(() => false), setTimeout(withinMs, true)]);
    if (isLate) this.#startedAt = Date.now();
  }

  /** The runs that have been written to and hold an episode. Each is given once, unless it is released. */
  async next({ last = false } = {}): Promise<ActiveRun[]> {
    this.#isLast = last;
    await this.search();
    return this.#fresh.splice(0);
  }

  /** Brings the places of the runs that have been given up to date. */
  search(): Promise<void> {
    const search = this.#work.then(() => this.#search());
    this.#work = search.catch(() => {});
    return search;
  }

  /** Gives this run again once it no longer has this `stamp`, or is launched again. */
  release({ path }: Place, stamp: string): void {
    this.#found.delete(path);
    this.#passedOver.set(path, stamp + launchesOf(path));
  }

  async #search(): Promise<void> {
    const launched: string[] = [];
    let renamed = false;
    for await (const candidate of this.#candidates(launched)) {
      const { path, label } = candidate;
      if (this.#found.has(path)) continue;
      const { records, launches } = seenOf(candidate);
      if (records + launches === this.#passedOver.get(path)) continue;
      const origin = this.#atStart.has(path) ? "new" : await this.#originOf(candidate);
      // The job may be about to remove or resume the original, and the copy is then the old run set aside.
      if (origin === "copy" && !this.#isLast) continue;
      this.#passedOver.set(path, records + launches);
      if (origin === "old") continue;
      const firstEpisode = await firstEpisodeOf(candidate, candidate.others !== undefined || label === this.#label);
      if (firstEpisode === undefined) continue;

      const moved = await this.#movedAway(firstEpisode);
      if (moved) for (const byPath of [this.#found, this.#passedOver]) byPath.delete(moved.path);
      const run = moved ? Object.assign(moved, { path, label }) : this.#activeRun({ path, label }, firstEpisode);
      this.#found.set(path, run);
      if (moved) renamed = true;
      else this.#fresh.push(run);
    }
    this.launched = launched;
    // Another run may have taken the place of the one that was renamed.
    if (renamed) await this.#search();
  }

  /** Whether a run at a new path is an old one that has been set aside, or a copy of one that is still as it was. */
  async #originOf(candidate: Candidate): Promise<"old" | "copy" | "new"> {
    if (this.#startedAt !== undefined && lastChangeOf(candidate) < this.#startedAt) return "old";
    let origin: "copy" | "new" = "new";
    for (const old of this.#oldByHead.get(headOf(candidate) ?? "") ?? []) {
      const sizes = new Map(old.files.map(({ name, size }) => [name, size]));
      const missing = candidate.files.map(({ name, size }) => (sizes.get(name) ?? -1) - size);
      if (missing.some((bytes) => bytes < 0)) continue;
      const isWhole = missing.length === sizes.size && missing.every((bytes) => bytes === 0);
      if (isWhole && recordsOf(old.path, await listFiles(old)) !== this.#atStart.get(old.path)?.records) return "old";
      origin = "copy";
    }
    return origin;
  }

  async #movedAway(firstEpisode: string): Promise<Found | undefined> {
    for (const run of this.#found.values()) {
      if (run.firstEpisode !== firstEpisode) continue;
      if ((await firstEpisodeOf({ ...run, files: await listFiles(run) }, true)) !== firstEpisode) return run;
    }
    return undefined;
  }

  #activeRun(place: Place, firstEpisode: string): Found {
    const atStart = this.#atStart.get(place.path);
    const run: Found = {
      ...place,
      firstEpisode,
      stamp: async () => (await run.stamps()).all,
      async stamps() {
        const files = await listFiles(run);
        const episodes = files.filter(({ role }) => role === "episodes").map(stampOfFile);
        return { all: recordsOf(run.path, files), episodes: episodes.join() };
      },
      wasWritten: async () => (await run.stamp()) !== atStart?.records,
      isFromEarlierLaunch: () => launchesOf(run.path) === atStart?.launches,
    };
    return run;
  }

  async *#candidates(launched: string[] = []): AsyncGenerator<Candidate> {
    const label = this.#label;
    const stats = statsOf(label);
    if (!stats) return;
    const root = { path: await realpath(label), label };
    if (stats.isFile()) return yield { ...root, files: await listFiles(root) };
    const skips = (path: string) => path !== root.path && NO_RUN_INSIDE.test(path);
    const onLaunch = (folder: Place) => launched.push(folder.label);
    for await (const candidate of candidatesBelow(label, { known: this.#found, skips, onLaunch, tolerant: true })) {
      // A part of a run, such as `rollouts`, is met as a folder of its own if its first file came during the search.
      const isWhole = () => candidate.files.every((file) => runFolderOf(file.path) === candidate.path);
      if (candidate.path === root.path || !candidate.others || isWhole()) yield candidate;
    }
  }
}

/** The kind of the run that this very path is, if it is one. Nothing below it is searched. */
export async function kindOfRunAt(label: string): Promise<Kind | undefined> {
  const place = { path: await realpath(label), label };
  const files = await listFiles(place);
  return files.some(({ size }) => size > 0) ? (await describeRun(place, files, {})).kind : undefined;
}

/** The runs beside a path or in the working folder, but not under the path, that have been written since this time. */
export async function runsWrittenNear(path: string, sinceMs: number): Promise<string[]> {
  const labels = new Map<string, string>();
  for (const label of [dirname(path), "."]) {
    const [root, own] = await Promise.all([label, path].map((one) => realpath(one).catch(() => resolve(one))));
    // The folder may be as large as a home folder, so the search is shallow and brief.
    const giveUpAt = performance.now() + NEARBY_MS;
    const skips = (folder: string) =>
      folder === own ||
      relative(root as string, folder).split(sep).length > NEARBY_DEPTH ||
      performance.now() > giveUpAt;
    if (!statsOf(label)) continue;
    for await (const run of candidatesBelow(label, { skips, tolerant: true })) {
      if (run.others && lastChangeOf(run) >= sinceMs && !labels.has(run.path)) labels.set(run.path, run.label);
    }
  }
  return [...labels.values()];
}

const recordsOf = (path: string, files: readonly ListedFile[]) =>
  [...files.map(stampOfFile), stampOf(METRICS_FILES.map((name) => join(path, name)))].join("\n");

const launchesOf = (path: string) => stampOf(LAUNCH_FOLDERS.map((name) => join(path, name)));

const seenOf = ({ path, files }: Candidate): Seen => ({ records: recordsOf(path, files), launches: launchesOf(path) });

function lastChangeOf({ path, files }: Candidate): number {
  const launches = LAUNCH_FOLDERS.map((name) => statsOf(join(path, name))?.ctimeMs ?? 0);
  return files.reduce((latest, file) => Math.max(latest, file.changedMs), Math.max(...launches));
}

/** A digest of the start of a run's first file, which is cheap to take of every old run. */
function headOf({ files: [first] }: Candidate): string | undefined {
  try {
    return first?.size ? hash("sha1", readSpan(first.path, 0, Math.min(first.size, HEAD_BYTES))) : undefined;
  } catch {
    return undefined;
  }
}

/** A digest of the first episode's record. As in `findRuns`, a file of any name is a run only if it starts with one. */
async function firstEpisodeOf(run: Candidate, readsOn: boolean): Promise<string | undefined> {
  const [file] = run.files;
  for await (const { record } of readsOn ? episodeRecords(run) : file ? await firstEpisodes(file, {}) : []) {
    return hash("sha1", record.bytes);
  }
  return undefined;
}
