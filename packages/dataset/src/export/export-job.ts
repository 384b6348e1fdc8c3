import { addReports, createRedactor, type RedactionReport } from "@episodekit/redact";
import { errorMessage } from "@episodekit/utils";
import { itemFilter } from "../filter.ts";
import type { Job, ScannedItem } from "../scan/job.ts";
import type { ExportNote, ExportRun, Settings } from "./format.ts";
import { formatOf } from "./formats.ts";

/** What an export makes of consecutive episodes. */
export interface ExportBatch {
  /** How many episodes the filters kept, and how many they left out. */
  readonly episodes: number;
  readonly filtered: number;
  readonly rows: readonly unknown[];
  readonly notes: ReadonlyMap<ExportNote, number>;
  readonly redaction: RedactionReport;
  /** The episodes that the format could not take. */
  readonly failures: readonly { file: string; line: number; id: string; message: string }[];
}

export async function exportJob(settings: Settings): Promise<Job<ExportBatch>> {
  const redactor = settings.redact && createRedactor(settings.redact);
  const text = redactor?.text ?? String;
  const format = formatOf(settings);
  const wanted = itemFilter({ ...(format.filter?.(settings) ?? settings), rules: settings.rules });
  const exact = format.reading === "exact";
  // A thread may turn from one collector to another between episodes, so what one episode adds is taken at once.
  const notesOfEpisode: [ExportNote, number][] = [];
  const rowsOf = format.rows(settings, (note, count = 1) => void notesOfEpisode.push([note, count]));
  // `info` may hold a 64-bit integer, which only an exact reading keeps whole.
  const namesInfo = settings.fields?.some((name) => name.startsWith("info.")) ?? false;

  function exported(item: ScannedItem, run: ExportRun): readonly unknown[] {
    const read = namesInfo || format.needsSpelling?.(item.episode) ? item.exact() : item.episode;
    const { file, line, kind, step } = item;
    return rowsOf({ episode: redactor?.episode(read) ?? read, file, line, kind, step }, run);
  }

  return {
    exact,
    ids: format.reading === "with ids" || settings.withIds === true || settings.text !== undefined,
    serial: format.serial,
    start({ path, name, model }) {
      const { label = path, kind } = settings.runs.get(path) ?? {};
      const run = { path, kind, label: text(label), name: text(name), model: model && text(model) };
      const rows: unknown[] = [];
      const batch = { episodes: 0, filtered: 0, notes: new Map<ExportNote, number>() };
      const failures: ExportBatch["failures"][number][] = [];
      let redaction = addReports();
      return {
        add(item) {
          if (wanted && !wanted(item, { name, label })) return void batch.filtered++;
          batch.episodes++;
          try {
            for (const row of exported(item, run)) rows.push(row);
          } catch (error) {
            failures.push({ file: item.file, line: item.line, id: item.exact().id, message: errorMessage(error) });
          }
          for (const [note, count] of notesOfEpisode.splice(0))
            batch.notes.set(note, (batch.notes.get(note) ?? 0) + count);
          const report = redactor?.takeReport();
          if (report?.episodes) redaction = addReports(redaction, report);
        },
        finish: () => ({ ...batch, failures, rows: format.pack?.(rows) ?? rows, redaction }),
      };
    },
  };
}
