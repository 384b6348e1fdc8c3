import type { ReportOptions } from "@episodekit/aggregates";
import { type EpisodeItem, findRuns, type Input, type SavedRun } from "@episodekit/reader";
import type { Episode } from "@episodekit/schema";
import { loadSources } from "@episodekit/sources";
import { stampOfRuns } from "./cache/stamp.ts";
import { type Export, startExport } from "./export/export.ts";
import type { ExportOptions } from "./export/format.ts";
import type { Filter } from "./filter.ts";
import { parquetRows } from "./parquet-rows.ts";
import { type CompareAnswer, type CompareQuestion, compare } from "./questions/compare.ts";
import { type DiagnoseAnswer, diagnose } from "./questions/diagnose.ts";
import { type EpisodeQuestion, find } from "./questions/find.ts";
import { fold } from "./questions/fold.ts";
import { type ListQuestion, list } from "./questions/list.ts";
import type { ListRow } from "./questions/list-row.ts";
import { type RankAnswer, type RankQuestion, rank } from "./questions/rank.ts";
import { type StatsAnswer, type StatsQuestion, stats } from "./questions/stats.ts";
import type { TableName } from "./questions/table.ts";
import { type TasksAnswer, type TasksQuestion, tasks } from "./questions/tasks.ts";
import { Source } from "./source.ts";
import type { Snapshot } from "./tables/snapshot.ts";
import type { DatasetOptions, EpisodesOptions, Fold, Folded, FoldOptions, Progress, SnapshotOptions } from "./types.ts";
import { UsageError } from "./usage-error.ts";
import { wholeEpisodes } from "./whole-episodes.ts";

/** A path, a stream of bytes, or a run that `findRuns` has found. */
type Path = Input | SavedRun;

/** Saved runs to ask questions of. Each answer is of the files as they are then. Nothing stays open in between. */
export interface Dataset {
  /** Each run once, even if several paths lead to it. */
  readonly runs: readonly SavedRun[];
  readonly progress: Progress;
  /** The runs in one of the paths that were opened. */
  runsIn(path: Path): readonly SavedRun[];
  /** What `episodekit stats --json` prints. */
  stats(question?: StatsQuestion): Promise<StatsAnswer>;
  /** The lines of `episodekit list --json`. */
  list(question?: ListQuestion): AsyncIterable<ListRow>;
  /** What `episodekit tasks --json` prints. */
  tasks(question?: TasksQuestion): Promise<TasksAnswer>;
  /** The episode with this id, or with a trace that has it. The start of an id will do, unless several share it. */
  get(id: string, filter?: Filter): Promise<Episode | undefined>;
  /** The first episode that matches, with its place in the run. */
  find(question?: EpisodeQuestion): Promise<EpisodeItem | undefined>;
  /** What `episodekit compare --json` prints. The dataset must have been opened with two paths, A and B, unless steps are compared. */
  compare(question?: CompareQuestion): Promise<CompareAnswer>;
  /** What `episodekit rank --json` prints. */
  rank(question?: RankQuestion): Promise<RankAnswer>;
  /** What `episodekit diagnose --json` prints. */
  diagnose(question?: Filter & ReportOptions): Promise<DiagnoseAnswer>;
  /** The file that `episodekit export` writes. */
  export(options: ExportOptions): Export;
  /** One of the tables that the questions are answered from, as the bytes of an Arrow IPC stream. It is not redacted. */
  table(name: TableName, filter?: Filter): AsyncIterable<Uint8Array>;
  /** Answers a question of your own from the episodes' digests. */
  fold<Result>(fold: Fold<Result>, options?: FoldOptions): Promise<Folded<Result>>;
  /** The tables in memory, to ask many questions of with `@episodekit/aggregates/tables`. Close it afterwards. */
  snapshot(options?: SnapshotOptions): Promise<Snapshot>;
  /** Equal for as long as the runs' files and the labels are. Undefined if one has changed too lately for that to be sure. */
  stamp(): Promise<string | undefined>;
  /** The whole episodes that the filters keep. */
  episodes(options?: EpisodesOptions): AsyncIterable<EpisodeItem>;
}

/**
 * Finds the runs in files, run folders, trees of runs and streams. A stream can answer only one question.
 * Rejects with a `UsageError` if a path does not exist or holds no run.
 */
export async function openDataset(paths: Path | readonly Path[], options: DatasetOptions = {}): Promise<Dataset> {
  const { threads = 1 } = options;
  if (!Number.isInteger(threads) || threads < 1)
    throw new UsageError(`Threads must be a whole number from 1, not ${threads}.`);
  const given: readonly Path[] = Array.isArray(paths) ? paths : [paths];
  const found = new Map<Path, SavedRun[]>();
  for (const path of new Set(given)) found.set(path, await runsAt(path, options));
  const runsIn = (path: Path) => found.get(path) ?? [];
  const source = new Source(distinct([...found.values()].flat()), options);
  const sides = given.map((path) => ({
    label: typeof path === "string" ? path : (runsIn(path)[0]?.label ?? ""),
    runs: runsIn(path),
  }));

  return {
    runs: source.runs,
    progress: source.progress,
    runsIn,
    stats: (question = {}) => stats(source, question),
    list: (question = {}) => list(source, question),
    tasks: (question = {}) => tasks(source, question),
    get: async (id, filter) => (await find(source, { ...filter, id }))?.episode,
    find: (question = {}) => find(source, question),
    compare: (question = {}) => compare(source, sides, question),
    rank: (question = {}) => rank(source, question),
    diagnose: (question = {}) => diagnose(source, question),
    export: (exportOptions) => startExport(source, exportOptions),
    async *table(name, filter = {}) {
      yield* (await import("./questions/table.ts")).table(source, name, filter);
    },
    fold: (own, foldOptions = {}) => fold(source, own, foldOptions),
    snapshot: (snapshotOptions = {}) => source.snapshot({ ...snapshotOptions, showsEpisodes: true }),
    stamp: () => stampOfRuns(source.runs, [options.labels ?? []].flat()),
    episodes: (episodesOptions = {}) => wholeEpisodes(source, episodesOptions),
  };
}

async function runsAt(path: Path, { sources }: DatasetOptions): Promise<SavedRun[]> {
  if (typeof path === "object" && !(Symbol.asyncIterator in path)) return [path];
  try {
    return await findRuns(path, { parquet: parquetRows, sources: await loadSources(sources) });
  } catch (cause) {
    throw new UsageError((cause as Error).message, { cause });
  }
}

function distinct(runs: readonly SavedRun[]): SavedRun[] {
  const paths = new Set<string>();
  return runs.filter(({ path }) => path === "-" || (!paths.has(path) && paths.add(path)));
}
