import { basename } from "node:path";
import { episodeModel, runKind } from "@episodekit/aggregates";
import type { Pipe } from "../bytes/pipe.ts";
import { type ParsedRecord, Parser } from "../episodes/parser.ts";
import { placeRecord } from "../episodes/placement.ts";
import { type RawRecord, type RecordOptions, readRecords } from "../records.ts";
import type { DecodeOptions, SavedRun } from "../types.ts";
import { type RunConfig, readConfig } from "./config.ts";
import { type Listings, smallFileChunks } from "./disk.ts";
import { type ListedFile, listFiles, nameOfFolder, type RunFile, runFile } from "./layout.ts";
import { describePage } from "./page.ts";

const RECORDS_TO_TRY = 16;
const FILES_TO_TRY = 4;
const BYTES_TO_TRY = 64 << 20;
/** Setting up a stream costs more than reading this much does, which counts in a tree of thousands of runs. */
const SMALL_FILE_BYTES = 1 << 20;

/** The bytes behind each run that is a stream. */
export const pipes = new WeakMap<SavedRun, Pipe>();

type Place = Pick<SavedRun, "path" | "label">;

export async function describeRun(
  place: Place,
  files: readonly ListedFile[],
  options: DecodeOptions,
  listings?: Listings,
  knownStart?: FileStart,
): Promise<SavedRun> {
  const config = await readConfig(place, listings);
  const start = knownStart ?? (await startOfRun(files, options));
  const inSteps = files.some((file) => file.step !== undefined || file.kind === "train");
  const name = config.folder
    ? nameOfFolder(config.folder)
    : basename(place.path).replace(/(\.(jsonl?|ndjson|gz|zst|parquet|eval))+$/, "");
  const size = files.reduce((sum, file) => sum + file.size, 0);
  return { ...place, ...summary(inSteps ? { ...config, kind: "train" } : config, start, name), size };
}

/** The first records of the first of these files that has an episode among them. */
export async function startOfRun(files: readonly ListedFile[], options: DecodeOptions): Promise<FileStart> {
  let start: FileStart = { episodes: [] };
  for (const file of files.filter(({ role, size }) => role !== "annotations" && size > 0).slice(0, FILES_TO_TRY)) {
    if (start.episodes.length === 0) {
      const isSmall = file.size <= SMALL_FILE_BYTES && file.name !== "";
      start = await readStart(file, isSmall ? { ...options, chunks: smallFileChunks(file.path) } : options);
    }
  }
  return start;
}

export async function describeStream(pipe: Pipe, label: string, options: DecodeOptions): Promise<SavedRun> {
  const place = { path: "-", label };
  const start = await readStart(runFile(place, ""), { ...options, chunks: pipe.preview() });
  const run = { ...place, ...summary(await readConfig(place), start, basename(label)), size: 0 };
  pipes.set(run, pipe);
  return run;
}

/** How upstream begins an episode. Reading its environment from there saves parsing a run before its first episode. */
const ENV_FIRST = /^\{"id": ?"[\w-]*", ?"env": ?\{"id": ?"([ !#-[\]-~]+)"/;

/**
 * The environments that a run's config names, or else those of all its records. A run's own description has only those
 * of its first records, and a stream can give no more.
 */
export async function allEnvironments(run: SavedRun, options: RecordOptions = {}): Promise<readonly string[]> {
  if (run.path === "-" || (await readConfig(run)).environments.length > 0) return run.environments;
  const found = new Set(run.environments);
  const parser = new Parser({}, { exact: false, lazy: true, deriveIds: false });
  for (const file of await listFiles(run)) {
    if (file.role === "annotations") continue;
    for await (const records of readRecords(file, options)) {
      const isKnown = ({ bytes }: RawRecord) => found.has(ENV_FIRST.exec(bytes.toString("latin1", 0, 256))?.[1] ?? "");
      for (const parsed of records.flatMap((record) => (isKnown(record) ? [] : parser.parse(record)))) {
        if (parsed.type === "part" && parsed.episode.env.id) found.add(parsed.episode.env.id);
      }
    }
  }
  return [...found];
}

interface FileStart extends Pick<SavedRun, "page"> {
  readonly episodes: readonly ParsedRecord[];
}

/** The episodes among a file's first records. */
export async function firstEpisodes(file: RunFile, options: RecordOptions): Promise<readonly ParsedRecord[]> {
  return (await readStart(file, options)).episodes;
}

const mayNameRun = (row: Buffer) => row.includes('"env_name"') || row.includes('"traces"');

/** Of a stream it waits for no more than one episode, unless that is in a page of samples, whose total may come last. */
async function readStart(file: RunFile, options: RecordOptions): Promise<FileStart> {
  const parser = new Parser({}, { ...options, exact: false, lazy: true, deriveIds: false });
  const episodes: ParsedRecord[] = [];
  const enough = new AbortController();
  let tried = 0;
  let read = 0;
  const onBytes = (bytes: number) => {
    read += bytes;
    if (read > BYTES_TO_TRY) enough.abort();
  };
  const pages: SavedRun["page"][] = [];
  const onPage = (members: unknown) => pages.push(describePage(members));
  const limited = { ...options, onBytes, onPage, signal: enough.signal, maxDecompressedBytes: BYTES_TO_TRY };
  for await (const records of readRecords(file, limited)) {
    for (const record of records.slice(0, RECORDS_TO_TRY - tried)) {
      tried++;
      // Classic rows say nothing of their run, and in a tree of small runs these first ones are half of all.
      if (episodes[0]?.generation.startsWith("v0") && !mayNameRun(record.bytes)) continue;
      for (const parsed of parser.parse(record)) if (parsed.type === "part") episodes.push(parsed);
    }
    const [first] = episodes;
    const inPage = first?.record.outermost === false && first.generation.startsWith("platform") && pages.length === 0;
    if ((first || tried === RECORDS_TO_TRY) && !inPage) break;
  }
  return { episodes, page: pages[0] };
}

function summary(config: RunConfig, { episodes: parts, page }: FileStart, fallbackName: string) {
  const episodes = parts.map((part) => part.episode);
  // The episodes of prime-rl's `eval` look like evaluations within a training run, and only its config says otherwise.
  const trains = (part: ParsedRecord) =>
    placeRecord(part).kind === "train" || (config.kind !== "eval" && runKind(part.episode) === "train");
  const recorded = new Set(episodes.map((episode) => episode.env.id).filter(Boolean));
  return {
    name: config.name ?? episodes.find((episode) => episode.run?.name)?.run?.name ?? fallbackName,
    kind: config.kind === "train" || parts.some(trains) ? "train" : "eval",
    model: config.model ?? episodes.map(episodeModel).find(Boolean) ?? undefined,
    environments: config.environments.length > 0 ? config.environments : [...recorded],
    config: config.config,
    ...(config.attempts && { attempts: config.attempts }),
    ...(page && { page }),
  } as const;
}
