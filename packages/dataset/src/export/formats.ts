import type { RulesOptions } from "@episodekit/aggregates";
import type { EpisodeItem, SavedRun } from "@episodekit/reader";
import {
  type Columns,
  csvHeader,
  csvRecord,
  SampleBuilder,
  type SampleNote,
  type SftDialect,
  type SftNote,
  sftRows,
  type TraceRow,
  type TrainingRow,
  TrainingRowBuilder,
  traceColumns,
  traceRows,
  trainingColumns,
} from "@episodekit/samples";
import { stringifyExact } from "@episodekit/schema";
import type { Filter } from "../filter.ts";
import { encodeLines } from "./lines.ts";
import { splitFilters, traceFilter } from "./trace-filter.ts";

/** @since 1.1.0 */
export type ExportFormat = "samples" | "training-parquet" | "sft" | "parquet" | "csv";

/**
 * Something that an export left out or changed.
 * @since 1.1.0
 */
export type ExportNote = SampleNote | SftNote | "unread" | "failed" | "filtered" | "trace-filtered" | "traceless-row";

/** @since 1.1.0 */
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
  /** For sft: also take the traces of fixed agents, such as judges. */
  readonly allAgents?: boolean | undefined;
  /** Is told of each episode that cannot be exported. The export goes on, and counts it as `failed`. */
  readonly onFailure?: ((failure: { file: string; line: number; id: string; message: string }) => void) | undefined;
}

type Settings = ExportOptions & RulesOptions;
type OnNote = (note: ExportNote, count?: number) => void;
type RowsOf<Row> = (item: EpisodeItem, run: SavedRun) => readonly Row[];

export interface Format<Row> {
  /** The filters that judge whole episodes. By default all of them. */
  filter?(settings: Settings): Filter;
  /** Makes what turns an episode into rows, which are plain data. */
  rows(settings: Settings, onNote: OnNote): RowsOf<Row>;
  /** The file's bytes. Text comes in chunks of whole lines. */
  encode(rows: AsyncIterable<Row>, settings: Settings): AsyncIterable<Uint8Array>;
}

const samples: Format<string> = {
  rows(settings, onNote) {
    const builder = new SampleBuilder({ ...settings, onNote });
    return ({ episode }) => builder.add(episode).map((row) => row.json);
  },
  encode: encodeLines,
};

const trainingParquet: Format<TrainingRow> = {
  rows(settings, onNote) {
    const builder = new TrainingRowBuilder({ ...settings, onNote });
    return ({ episode, step }, run) =>
      builder.add(episode, { runId: settings.runId ?? episode.run?.id ?? run.name, step: settings.step ?? step ?? 0 });
  },
  encode: (rows) => encodeParquet(rows, trainingColumns),
};

const sft: Format<string> = {
  filter: (settings) => splitFilters(settings).ofEpisodes,
  rows(settings, onNote) {
    const narrow = traceFilter(settings);
    const { dialect, allAgents = settings.agents !== undefined } = settings;
    return ({ episode }) => {
      const kept = narrow(episode);
      const refused = episode.traces.length - kept.traces.length;
      if (refused > 0) onNote("trace-filtered", refused);
      if (refused > 0 && kept.traces.length === 0) return [];
      return sftRows(kept, { dialect, allAgents, onNote }).map((row) => stringifyExact(row));
    };
  },
  encode: encodeLines,
};

const parquet: Format<TraceRow> = {
  rows:
    ({ rules }, onNote) =>
    ({ episode, kind, step }, { model }) => {
      if (episode.traces.length === 0) onNote("traceless-row");
      return traceRows(episode, { rules, kind, step, model });
    },
  encode: (rows) => encodeParquet(rows, traceColumns),
};

const csv: Format<string> = {
  rows(settings, onNote) {
    const rowsOf = parquet.rows(settings, onNote);
    return (item, run) => rowsOf(item, run).map((row) => csvRecord(row, traceColumns));
  },
  encode(records) {
    async function* lines() {
      yield csvHeader(traceColumns);
      yield* records;
    }
    return encodeLines(lines());
  },
};

export const FORMATS: Record<ExportFormat, Format<unknown>> = {
  samples,
  "training-parquet": trainingParquet,
  sft,
  parquet,
  csv,
};

async function* encodeParquet<Row>(rows: AsyncIterable<Row>, columns: Columns<Row>): AsyncGenerator<Uint8Array> {
  const { writeParquet } = await import("@episodekit/parquet");
  yield* writeParquet(rows, columns);
}
