import { createRedactor, type RedactionReport } from "@episodekit/redact";
import { errorMessage } from "@episodekit/utils";
import { itemFilter } from "../filter.ts";
import type { Job, JobItem, RunFacts } from "../scan/job.ts";
import type { ExportNote, Settings } from "./format.ts";
import { formatOf } from "./formats.ts";

/** What an export makes of one episode. */
export interface Exported {
  readonly rows: readonly unknown[];
  readonly notes: readonly (readonly [ExportNote, number])[];
  /** What redaction replaced, if anything. */
  readonly redaction?: RedactionReport | undefined;
  /** Why it has no rows, if the format could not take it. */
  readonly failure?: string;
}

/** An episode's `value` is null if the filters leave it out. */
type Entry = Pick<JobItem, "file" | "line"> & { readonly id: string; readonly value: Exported | null };

export async function exportJob(settings: Settings): Promise<Job<Entry[]>> {
  const redactor = settings.redact && createRedactor(settings.redact);
  const format = formatOf(settings);
  const wanted = itemFilter({ ...(format.filter?.(settings) ?? settings), rules: settings.rules });
  const notes: [ExportNote, number][] = [];
  const rowsOf = format.rows(settings, (note, count = 1) => void notes.push([note, count]));
  function map(item: JobItem, run: RunFacts): Exported | null {
    if (wanted && !wanted(item)) return null;
    try {
      const text = redactor?.text ?? String;
      const facts = { path: run.path, name: text(run.name), model: run.model && text(run.model) };
      const episode = redactor?.episode(item.episode) ?? item.episode;
      const report = redactor?.takeReport();
      const rows = rowsOf({ ...item, episode }, facts);
      return { rows, notes: notes.splice(0), redaction: report?.episodes ? report : undefined };
    } catch (error) {
      return { rows: [], notes: notes.splice(0), failure: errorMessage(error) };
    }
  }
  return {
    exact: true,
    serial: format.serial,
    start(run) {
      const entries: Entry[] = [];
      return {
        add: (item) => entries.push({ file: item.file, line: item.line, id: item.episode.id, value: map(item, run) }),
        finish: () => entries,
      };
    },
  };
}
