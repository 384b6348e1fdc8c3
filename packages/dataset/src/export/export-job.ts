import { errorMessage } from "@episodekit/utils";
import { itemFilter } from "../filter.ts";
import type { Job } from "../scan/job.ts";
import type { ExportNote, Settings } from "./format.ts";
import { formatOf } from "./formats.ts";
import { loadRedactor } from "./redaction.ts";

/** What an export makes of one episode. */
export interface Exported {
  readonly rows: readonly unknown[];
  readonly notes: readonly (readonly [ExportNote, number])[];
  /** What redaction counted. */
  readonly counts?: Readonly<Record<string, number>>;
  /** Why it has no rows, if the format could not take it. */
  readonly failure?: string;
}

/** Its value is null for an episode that the filters leave out. */
export async function exportJob(settings: Settings): Promise<Job<Exported | null>> {
  const redactor = await loadRedactor(settings.redaction);
  const format = formatOf(settings);
  const wanted = itemFilter({ ...(format.filter?.(settings) ?? settings), rules: settings.rules });
  const notes: [ExportNote, number][] = [];
  const rowsOf = format.rows(settings, (note, count = 1) => void notes.push([note, count]));
  return {
    exact: true,
    serial: format.serial,
    map(item, run) {
      if (wanted && !wanted(item)) return null;
      try {
        const facts = { path: run.path, name: redactor.text(run.name), model: run.model && redactor.text(run.model) };
        return {
          ...redactor.rows(item.episode, (episode) => rowsOf({ ...item, episode }, facts)),
          notes: notes.splice(0),
        };
      } catch (error) {
        return { rows: [], notes: notes.splice(0), failure: errorMessage(error) };
      }
    },
  };
}
