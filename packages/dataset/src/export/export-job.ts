import type { DataField, EpisodeContext } from "@episodekit/aggregates";
import { addReports, createRedactor, type RedactionReport } from "@episodekit/redact";
import { errorMessage } from "@episodekit/utils";
import { contextOf, isOutdated } from "../contexts.ts";
import { SeenEpisodes, signatureOf } from "../duplicates.ts";
import { itemFilter, namesLaunches, prepareFilter } from "../filter.ts";
import type { Job, ScannedItem } from "../scan/job.ts";
import { lacksId } from "../tables/tables-job.ts";
import type { ExportNote, ExportRun, Settings } from "./format.ts";
import { formatOf } from "./formats.ts";

/** What an export makes of consecutive episodes. */
export interface ExportBatch {
  /** How many episodes the filters kept, and how many they left out. */
  readonly episodes: number;
  readonly filtered: number;
  /** The episodes that have ids of their own, if the batch was made ahead of its turn. */
  readonly written: readonly (readonly [id: string, signature: number])[];
  /** The ids that have labels. */
  readonly labelled: readonly string[];
  readonly rows: readonly unknown[];
  readonly notes: ReadonlyMap<ExportNote, number>;
  readonly redaction: RedactionReport;
  /** The episodes that the format could not take. */
  readonly failures: readonly { file: string; line: number; id: string; message: string }[];
}

export async function exportJob(settings: Settings): Promise<Job<ExportBatch>> {
  await prepareFilter(settings);
  const { contexts, includeDuplicates, where } = settings;
  const takesSuperseded = settings.includeSuperseded || namesLaunches({ where });
  const seen = new SeenEpisodes();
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

  function exported(item: ScannedItem, run: ExportRun, known: EpisodeContext): readonly unknown[] {
    const read = namesInfo || format.needsSpelling?.(item.episode) ? item.exact() : item.episode;
    const { file, line, kind, step } = item;
    const context = { ...known, run, labels: known.labels?.map(redactLabel) };
    return rowsOf({ episode: redactor?.episode(read) ?? read, file, line, kind, step, context }, run);
  }

  function redactLabel([name, value]: DataField): DataField {
    const redact = <Value>(item: Value) => (typeof item === "string" ? text(item) : item);
    return [name, typeof value === "object" && value ? value.map(redact) : redact(value)];
  }

  return {
    exact,
    ids:
      format.reading === "with ids" ||
      settings.withIds === true ||
      settings.text !== undefined ||
      contexts.labels.size + contexts.launches.size > 0,
    serial: format.serial,
    // Only an exact format writes token lists.
    perToken: exact ? undefined : [],
    // Redaction reads every message.
    readsMessages: Boolean(redactor),
    // A thread cannot know of earlier copies, so a range that has a duplicate is exported again in its turn.
    accept(results) {
      const [written, own] = [results.flatMap((result) => result.written), new SeenEpisodes()];
      if (written.some(([id, signature]) => seen.has(id, signature) || !own.add(id, signature))) return false;
      for (const [id, signature] of written) seen.add(id, signature);
      return true;
    },
    start({ path, name, model }, inTurn) {
      const { label = path, kind } = settings.runs.get(path) ?? {};
      const run = { path, kind, label: text(label), name: text(name), model: model && text(model) };
      const rows: unknown[] = [];
      const batch = { episodes: 0, filtered: 0, notes: new Map<ExportNote, number>() };
      const failures: ExportBatch["failures"][number][] = [];
      const [written, labelled]: [[string, number][], string[]] = [[], []];
      const tell = (note: ExportNote, count = 1) => void batch.notes.set(note, (batch.notes.get(note) ?? 0) + count);
      let redaction = addReports();
      return {
        add(item) {
          const { episode } = item;
          const signature = signatureOf(episode);
          if (!includeDuplicates && !item.parts.some(lacksId)) {
            if (isOutdated(contexts, label, episode, signature)) return tell("duplicate");
            if (!inTurn) written.push([episode.id, signature]);
            else if (!seen.add(episode.id, signature)) return tell("duplicate");
          }
          const context = contextOf(contexts, { name, label }, episode, signature);
          if (context.labels) labelled.push(episode.id);
          if (context.superseded && !takesSuperseded) return tell("superseded");
          if (wanted && !wanted(item, context)) return void batch.filtered++;
          batch.episodes++;
          try {
            for (const row of exported(item, run, context)) rows.push(row);
          } catch (error) {
            failures.push({ file: item.file, line: item.line, id: item.exact().id, message: errorMessage(error) });
          }
          for (const [note, count] of notesOfEpisode.splice(0)) tell(note, count);
          const report = redactor?.takeReport();
          if (report?.episodes) redaction = addReports(redaction, report);
        },
        finish: () => ({ ...batch, written, labelled, failures, rows: format.pack?.(rows) ?? rows, redaction }),
      };
    },
  };
}
