import type { EpisodeItem, SavedRun } from "@episodekit/reader";
import {
  type Columns,
  csvHeader,
  csvRecord,
  SampleBuilder,
  sftRows,
  TrainingRowBuilder,
  traceColumns,
  traceRows,
  trainingColumns,
} from "@episodekit/samples";
import { stringifyExact } from "@episodekit/schema";
import { StartError } from "../../exit.ts";
import { writeFile, writeLines } from "../../out-file.ts";
import type { ExportFlags, FormatName } from "./command.ts";
import type { OnNote } from "./notes.ts";
import { openTraceFilter } from "./trace-filter.ts";

/** The rows of every episode under a projection. An episode for which it throws is reported and passed over. */
export type Project = <Row>(rowsOf: (item: EpisodeItem, run: SavedRun) => readonly Row[]) => AsyncIterable<Row>;

type Format = (project: Project, flags: ExportFlags, onNote: OnNote) => Promise<void>;

export const FORMATS: Record<FormatName, Format> = {
  samples(project, flags, onNote) {
    const builder = new SampleBuilder({ ...flags, onNote });
    const lines = project(({ episode }) => builder.add(episode).map((row) => row.json));
    return writeLines(flags.out, lines);
  },

  "training-parquet"(project, flags, onNote) {
    const builder = new TrainingRowBuilder({ ...flags, onNote });
    const rows = project(({ episode, step }, run) =>
      builder.add(episode, { runId: flags.runId ?? episode.run?.id ?? run.name, step: flags.step ?? step ?? 0 }),
    );
    return writeTable(flags.out, rows, trainingColumns);
  },

  async sft(project, flags, onNote) {
    const narrow = await openTraceFilter(flags);
    const options = { dialect: flags.dialect, allAgents: flags.allAgents ?? flags.agents !== undefined, onNote };
    const lines = project(({ episode }) => {
      const kept = narrow(episode);
      const refused = episode.traces.length - kept.traces.length;
      if (refused > 0) onNote("trace-filtered", refused);
      return refused > 0 && kept.traces.length === 0 ? [] : sftRows(kept, options).map((row) => stringifyExact(row));
    });
    return writeLines(flags.out, lines);
  },

  parquet: (project, flags, onNote) => writeTable(flags.out, tableRows(project, flags, onNote), traceColumns),

  csv(project, flags, onNote) {
    async function* lines() {
      yield csvHeader(traceColumns);
      for await (const row of tableRows(project, flags, onNote)) yield csvRecord(row, traceColumns);
    }
    return writeLines(flags.out, lines());
  },
};

function tableRows(project: Project, { rules }: ExportFlags, onNote: OnNote) {
  return project(({ episode, kind, step }, { model }) => {
    if (episode.traces.length === 0) onNote("traceless-row");
    return traceRows(episode, { rules, kind, step, model });
  });
}

async function writeTable<Row>(out: string, rows: AsyncIterable<Row>, columns: Columns<Row>): Promise<void> {
  if (out === "-") throw new StartError("Parquet is not text, so it cannot go to --out -. Name a file.");
  const { writeParquet } = await import("@episodekit/parquet");
  await writeFile(out, writeParquet(rows, columns));
}
