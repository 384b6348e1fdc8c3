import { basename, dirname, join, sep } from "node:path";
import { type Conversion, sourceRunOf } from "../source/source-run.ts";
import type { Kind } from "../types.ts";
import { Listings, statsOf } from "./disk.ts";

/** One file of a run, and what its place there says about it. */
export interface RunFile {
  /** Its path inside the run, with `/` and without `.gz` or `.zst`. Empty if the run is this file. */
  readonly name: string;
  readonly path: string;
  readonly label: string;
  /** `effective` repeats traces of the episodes. Annotations add to them. */
  readonly role: "episodes" | "effective" | "annotations";
  readonly kind?: Kind;
  readonly step?: number;
  /** For a file in a step's folder, the name of the run's folder. Old records have no other id for their run. */
  readonly runId?: string;
  /** For a file that a source reads. */
  readonly conversion?: Conversion;
}

export interface ListedFile extends RunFile {
  readonly size: number;
  readonly inode: number;
  readonly modifiedMs: number;
  /** When it was last written or given its name. Unlike `modifiedMs`, a copy cannot keep it. */
  readonly changedMs: number;
}

interface Folder {
  readonly path: string;
  readonly label: string;
}

const COMPRESSED = /\.(gz|zst)$/;
const RECORDS = String.raw`(?:traces|results|episodes|(?<legacyKind>train|eval)_rollouts[^/]*)\.jsonl`;
const COHORT = "(?<kind>train|eval)/(?<cohort>all|effective)/";
const STEP = String.raw`(?:rollouts/)?step_(?<step>\d+)/`;
const STREAM = String.raw`(?:monitors/file(?:\.attempt_\d+)?/)?traces/(?:stream(?:/\d+)?|(?<annotations>annotations)/[^/]+?(?:/\d+|(?<!\.index)))\.jsonl`;

/** Matches the part of a path that lies inside its run. */
const INSIDE_RUN = new RegExp(`/(?:(?:${STEP})?(?:${COHORT})?${RECORDS}|${STREAM})$`);

/** The folders on the way to those files. */
const PART_OF_RUN =
  /\/(rollouts|step_\d+|(train|eval)(\/(all|effective))?|monitors(\/file(\.attempt_\d+)?)?|traces(\/(stream|annotations(\/[^/]+)?))?)$/;

/** A resume of prime-rl's `eval` renames `monitors/file` to such a folder, and writes the episodes it keeps again. */
const ARCHIVE = /^(monitors\/)?file\.attempt_\d+\//;

const slashed = (path: string) => path.replaceAll(sep, "/");

const match = (path: string) => INSIDE_RUN.exec(slashed(path).replace(COMPRESSED, ""));

/** The folder of the run that a file belongs to by its name and place, if it does. */
export function runFolderOf(path: string): string | undefined {
  const found = match(path);
  return found ? path.slice(0, found.index) || sep : undefined;
}

/** prime-rl long called every run `run_default`, inside a folder that the user named. */
export const nameOfFolder = (folder: string) => basename(basename(folder) === "run_default" ? dirname(folder) : folder);

export const isPartOfRun = (folder: string) => PART_OF_RUN.test(slashed(folder));

/** The file at `relative` in a run. It is the run itself if that is empty. */
export function runFile(run: Folder, relative: string): RunFile {
  const path = relative ? join(run.path, relative) : run.path;
  const { kind, legacyKind, cohort, step, annotations } = match(path)?.groups ?? {};
  return {
    name: relative.replace(COMPRESSED, ""),
    path,
    label: relative ? join(run.label, relative) : run.label,
    // Annotations that are given on their own have nothing to add to, and are refused as episodes.
    role: annotations && relative ? "annotations" : cohort === "effective" ? "effective" : "episodes",
    kind: (kind ?? legacyKind) as Kind | undefined,
    ...(step !== undefined && { step: Number(step), runId: nameOfFolder(runFolderOf(path) as string) }),
  };
}

/** The files that hold a run's records now, in the order in which they were written. */
export async function listFiles(run: Folder, listings = new Listings()): Promise<ListedFile[]> {
  const sourceRun = sourceRunOf(run);
  if (sourceRun) return sourceRun.files(run);
  const all = listAllFiles(run, listings);
  const current = all.filter((file) => !isArchived(file));
  // Until a resume has written an episode, the newest archive is all that there is of the run.
  const newest = ARCHIVE.exec(all.findLast((file) => isArchived(file) && file.size > 0)?.name ?? "")?.[0];
  if (newest === undefined || current.some(({ role, size }) => role === "episodes" && size > 0)) return current;
  return all.filter(({ name }) => name.startsWith(newest));
}

/** The episodes' files that resumes of an evaluation have set aside, oldest first. */
export const archivedFiles = (run: Folder): ListedFile[] =>
  listAllFiles(run, new Listings()).filter((file) => isArchived(file) && file.role === "episodes");

export const isArchived = ({ name }: RunFile) => ARCHIVE.test(name);

function listAllFiles(run: Folder, listings: Listings): ListedFile[] {
  const relatives = statsOf(run.path)?.isDirectory() ? recordFiles(run.path, "", listings) : [""];
  const files = new Map<string, ListedFile>();
  for (const relative of relatives.sort(inOrder)) {
    // A plain chunk can be compressed between the two calls, and must not go missing.
    const file = listed(runFile(run, relative)) ?? findFile(run, relative);
    // While a chunk is being compressed both forms exist, and only the plain one, which sorts first, is whole.
    if (file && !files.has(file.name)) files.set(file.name, file);
  }
  return [...files.values()];
}

/** The file that a `name` from `listFiles` stands for now, if any. A name that leads out of the run has none. */
export function findFile(run: Folder, name: string): ListedFile | undefined {
  if (name === "") return listed(runFile(run, ""));
  if (name.split(/[/\\]/).includes("..") || !match(join(run.path, name))) return undefined;
  return ["", ".gz", ".zst"].map((suffix) => listed(runFile(run, name + suffix))).find((file) => file !== undefined);
}

export function listed(file: RunFile): ListedFile | undefined {
  const stats = statsOf(file.path);
  if (!stats?.isFile()) return undefined;
  return { ...file, size: stats.size, inode: stats.ino, modifiedMs: stats.mtimeMs, changedMs: stats.ctimeMs };
}

function recordFiles(root: string, relative: string, listings: Listings): string[] {
  return listings.entries(join(root, relative)).flatMap(({ name }) => {
    const inner = relative ? `${relative}/${name}` : name;
    const path = join(root, inner);
    const folder = runFolderOf(path);
    // A file whose run lies deeper belongs to that one.
    if (folder !== undefined) return folder.length <= root.length ? [inner] : [];
    return isPartOfRun(path) && inner.split("/").length < 6 ? recordFiles(root, inner, listings) : [];
  });
}

/** By name, with numbers compared as numbers: `step_9` before `step_10`. It does not depend on the locale. */
export function inOrder(a: string, b: string): number {
  const [left, right] = [a, b].map((name) => name.replace(/\d+/g, (digits) => digits.padStart(20, "0"))) as [
    string,
    string,
  ];
  return left < right ? -1 : left > right ? 1 : 0;
}
