import { errorMessage } from "@episodekit/schema/internal";
import { itemFilter } from "../filter.ts";
import type { Job } from "../scan/job.ts";
import type { ExportNote, Settings } from "./format.ts";
import { formatOf } from "./formats.ts";

/** What an export makes of one episode. */
export interface Exported {
  readonly rows: readonly unknown[];
  readonly notes: readonly (readonly [ExportNote, number])[];
  /** Why it has no rows, if the format could not take it. */
  readonly failure?: string;
}

/** Its value is null for an episode that the filters leave out. */
export function exportJob(settings: Settings): Job<Exported | null> {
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
        return { rows: rowsOf(item, run), notes: notes.splice(0) };
      } catch (error) {
        return { rows: [], notes: notes.splice(0), failure: errorMessage(error) };
      }
    },
  };
}
