import type { EpisodeContext, RulesOptions } from "@episodekit/aggregates";
import type { ProblemItem, SavedRun } from "@episodekit/reader";
import type { RedactOptions, Redactor } from "@episodekit/redact";
import type { AtifNote, SampleNote, SftDialect, SftNote } from "@episodekit/samples";
import type { Episode } from "@episodekit/schema";
import type { Contexts } from "../contexts.ts";
import type { Filter } from "../filter.ts";
import type { JobItem, RunFacts } from "../scan/job.ts";

export type ExportFormat = "samples" | "training-parquet" | "sft" | "dpo" | "episodes" | "parquet" | "csv" | "atif";

/** What a row of a `parquet` or `csv` export is: a trace, a model call, a tool call, a message, or a metric's value. */
export type ExportTable = "traces" | "calls" | "tool-calls" | "messages" | "metrics";

/** Something that an export left out or changed. */
export type ExportNote =
  | AtifNote
  | SampleNote
  | SftNote
  | "unread"
  | "failed"
  | "filtered"
  | "duplicate"
  | "superseded"
  | "unmatched-label"
  | "trace-filtered"
  | "traceless-row"
  | "field-left-out"
  | "evaluation"
  | "repeated-row"
  | "held-out"
  | "arguments-as-text"
  | "unscored"
  | "no-success"
  | "not-best"
  | "not-paired"
  | "lone-attempt"
  | "no-gap"
  | "no-pair";

export interface ExportOptions extends Filter {
  readonly format: ExportFormat;
  /** For samples and training-parquet: exactly Python's rows, which leave some episodes out. */
  readonly upstream?: boolean | undefined;
  /** For training-parquet: the `run_id` column. By default the episode's run. */
  readonly runId?: string | undefined;
  /** For training-parquet: the `step` column. By default the episode's step, or 0. */
  readonly step?: number | undefined;
  /** For sft: whose format. The default is `openai`. */
  readonly dialect?: SftDialect | undefined;
  /** For sft and dpo: also take the traces of fixed agents, such as judges. */
  readonly allAgents?: boolean | undefined;
  /** For sft and dpo: also take the traces that failed. */
  readonly includeFailed?: boolean | undefined;
  /** For sft, dpo and training-parquet: also take the traces that are marked `dropped`. */
  readonly includeDropped?: boolean | undefined;
  /** For sft: take only this many traces of each task and agent, those with the highest rewards above 0. */
  readonly bestPerTask?: number | undefined;
  /** For dpo: the least by which the chosen reward is above the rejected one. By default any gap will do. */
  readonly minGap?: number | undefined;
  /** For sft and dpo: adds columns with each row's episode, trace, task and reward. */
  readonly withIds?: boolean | undefined;
  /** For sft and dpo: the fraction of tasks whose rows are left out of the file, and given to `writeHoldout`. */
  readonly holdout?: number | undefined;
  /** Takes the bytes of the rows that were held out. The export ends once it has. */
  readonly writeHoldout?: ((bytes: AsyncIterable<Uint8Array>) => Promise<void>) | undefined;
  /** For atif: adds each call's token ids and logprobs. */
  readonly tokenIds?: boolean | undefined;
  /** For atif: takes each trajectory and image as a file of one folder. Without it, the export has a trajectory a line. */
  readonly writeFile?: ((path: string, bytes: Uint8Array) => Promise<void>) | undefined;
  /** For parquet and csv. The default is `traces`. */
  readonly table?: ExportTable | undefined;
  /** For parquet and csv: more columns, named as in `where`. Each has the value of the row's episode. */
  readonly fields?: readonly string[] | undefined;
  /** False leaves secrets in, as `upstream` does by default. Otherwise they are taken out, with these options. */
  readonly redact?: boolean | Omit<RedactOptions, "hook"> | undefined;
  /** Is told of each episode that cannot be exported. The export goes on, and counts it as `failed`. */
  readonly onFailure?: ((failure: { file: string; line: number; id: string; message: string }) => void) | undefined;
}

/** The options as plain data, which can be sent to a thread. `redact` is undefined if redaction is off. */
export interface Settings
  extends Omit<ExportOptions, "redact" | "onFailure" | "writeHoldout" | "writeFile">,
    RulesOptions {
  readonly writesFiles: boolean;
  readonly redact: RedactOptions | undefined;
  /** What the scan does not tell of each run, by its path. */
  readonly runs: ReadonlyMap<string, Pick<ExportRun, "label" | "kind">>;
  readonly contexts: Contexts;
}

/** An episode's run. Its texts are redacted, but for `path`. */
export interface ExportRun extends RunFacts {
  /** The path as it was given. */
  readonly label: string;
  /** Undefined if only each episode can tell. */
  readonly kind: SavedRun["kind"] | undefined;
}

export type OnNote = (note: ExportNote, count?: number) => void;

/** What a format can give besides its file's bytes. */
export interface Output extends Pick<ExportOptions, "writeHoldout" | "writeFile"> {
  readonly onNote: OnNote;
  /** Throws a `UsageError` if no episode has one of these fields, whatever the filters. */
  checkFields(fields: readonly string[]): Promise<void>;
}

/** An episode to export. It is redacted, and so are the texts of its context. */
export type ExportItem = JobItem & { readonly context: EpisodeContext };

type RowsOf<Row> = (item: ExportItem, run: ExportRun) => readonly Row[];

export interface Format<Row, Chosen = Row> {
  /** The filters that judge whole episodes. By default all of them. */
  readonly filter?: ((settings: Settings) => Filter) | undefined;
  /**
   * How episodes are read. By default only what `rows` looks at is decoded, numbers lose their spelling, and an id that
   * was not written is "".
   */
  readonly reading?: "with ids" | "exact";
  /** Picks the episodes that must be read exactly all the same. */
  readonly needsSpelling?: ((episode: Episode) => boolean) | undefined;
  /** True if `rows` keeps state between episodes, which rules out threads. */
  readonly serial?: boolean;
  /** Makes what turns an episode into rows, which are plain data. It may run on any thread, and twice for an episode. */
  rows(settings: Settings, onNote: OnNote): RowsOf<Row>;
  /** The rows of a run's other files. A format that has this reads no episodes. */
  runRows?(
    run: SavedRun,
    redactor: Redactor | undefined,
    onProblem: (problem: ProblemItem) => unknown,
  ): AsyncIterable<Row>;
  /** Packs the rows of consecutive episodes, on the thread that made them. A format has this or `choose`. */
  pack?(rows: readonly Row[]): readonly Chosen[];
  /** How many of the file's rows one such item is. By default 1. */
  count?(item: Chosen): number;
  /** The file's rows, where they depend on more than one episode. */
  choose?(rows: AsyncIterable<Row>, settings: Settings, onNote: OnNote): AsyncIterable<Chosen>;
  /** The file's bytes. Text comes in chunks of whole lines. */
  encode(rows: AsyncIterable<Chosen>, settings: Settings, output: Output): AsyncIterable<Uint8Array>;
}
