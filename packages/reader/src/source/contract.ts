import type { EpisodeInput, Json } from "@episodekit/schema";
import type { Kind, MetricsItem } from "../types.ts";

type Eventually<Value> = Value | Promise<Value>;
type Sequence<Item> = AsyncIterable<Item> | Iterable<Item>;

/**
 * Turns another tool's log into episodes. Finding runs, validation, derived ids, the index and every question are the
 * host's. A source that throws loses the rest of one file, which is reported.
 */
export interface Source {
  /** Is shown as the generation of its episodes. */
  readonly name: string;
  readonly apiVersion: 1;
  /** Must change whenever the same log would give other episodes. Without one, its runs are not indexed. */
  readonly version?: string | undefined;
  /** Whether this file or folder is one run of this source. It is asked of many, so it should look at little. */
  recognizes(path: LogPath): Eventually<boolean>;
  describe?(log: LogPath): Eventually<RunDescription>;
  /**
   * The paths to `read`, in order, relative to the run's folder. By default the run's own path. In a list, the first
   * is read, and the rest are the files and folders that reading it also uses.
   */
  files?(log: LogPath): Eventually<readonly (string | readonly string[])[]>;
  read(file: LogPath, run: RunDescription): Sequence<SourceItem>;
  metrics?(log: LogPath): Sequence<Omit<MetricsItem, "type">>;
  /** This source with the options of `--source NAME,key=value`. It throws for one that it does not take. */
  configure?(options: Readonly<Record<string, string>>): Source;
}

/** What a source knows of a whole run. What it leaves out is taken from the first episodes. */
export interface RunDescription {
  readonly name?: string | undefined;
  readonly kind?: Kind | undefined;
  readonly model?: string | undefined;
  readonly environments?: readonly string[] | undefined;
  readonly config?: Json | undefined;
  /** What a reader of the run's figures should know. `stats` prints these sentences. */
  readonly notes?: readonly string[] | undefined;
  /** The mean reward that the tool itself reports, and a clause on how it counts. `stats` explains any difference. */
  readonly reported?: { readonly tool: string; readonly mean?: number | undefined; readonly rule: string } | undefined;
}

type WithOptionalId<Value> = Omit<Value, "id"> & { readonly id?: string | undefined };

/** An episode as a source gives it. An id that is left out is derived from the content. */
export type SourceEpisode = WithOptionalId<Omit<EpisodeInput, "traces">> & {
  readonly traces?: readonly WithOptionalId<NonNullable<EpisodeInput["traces"]>[number]>[];
};

/** An episode, or why a record gives none. `line` is where the record starts, and by default its number. */
export type SourceItem = ({ readonly episode: SourceEpisode } | { readonly problem: string }) & {
  readonly line?: number | undefined;
};

/** One JSON value of a file, and the line on which it starts. */
export interface LogRecord {
  readonly value: unknown;
  readonly line: number;
}

/** A file or folder. Its text may be compressed, in UTF-16, or have a byte order mark. Python's `NaN` reads as null. */
export interface LogPath {
  readonly path: string;
  /** The last part of the path. */
  readonly name: string;
  /** The names in a folder, with numbers in numeric order. Undefined for anything else. */
  readonly names: readonly string[] | undefined;
  readonly exists: boolean;
  /** True if the user gave this very path, and false if a search came across it. */
  readonly named: boolean;
  /** The first few thousand characters of its text, or of its bytes as Latin-1. Empty if it cannot be read. */
  head(): Promise<string>;
  /** Its first JSON record. Undefined if there is none near its start. */
  first(): Promise<unknown>;
  /** Whether it is a file that episodekit reads without a source. */
  holdsEpisodes(): Promise<boolean>;
  /** Its JSON Lines, its array's items, or its one value. A bad one is passed over, and reported unless `quiet`. */
  records(options?: { readonly quiet?: boolean }): AsyncIterable<LogRecord>;
  /** For a file that is one large object: the members before its list `key`, and that list's items as they are read. */
  withList(key: string): Promise<{ members: unknown; items(): AsyncIterable<LogRecord> }>;
  /** Another path, from this folder or from the folder of this file. Throws if it is outside the run's folder. */
  at(relative: string): LogPath;
  /** `at`, for a path that the log itself names. It also throws if a link leads out of the run's folder. */
  linked(relative: string): LogPath;
}

/** Gives a source's object its type. */
export function defineSource(source: Source): Source {
  return source;
}
