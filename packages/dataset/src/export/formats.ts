import { summaryTrace, withPlacement } from "@episodekit/aggregates";
import { writeParquet } from "@episodekit/parquet";
import { type TrainingRow, TrainingRowBuilder, trainingColumns } from "@episodekit/samples";
import { type Episode, patch, stringifyEpisode } from "@episodekit/schema";
import { UsageError } from "../usage-error.ts";
import { atif } from "./atif.ts";
import type { ExportFormat, Format, OnNote, Settings } from "./format.ts";
import { encodeLines } from "./lines.ts";
import { samples } from "./samples.ts";
import { EPISODE_TABLES, episodeTable } from "./tables/episode-table.ts";
import { metricsTable } from "./tables/metrics-table.ts";
import { csvWriter, parquetWriter, type TableWriter } from "./tables/writers.ts";
import { dpo } from "./training/dpo.ts";
import { bestSft, sft } from "./training/sft.ts";

const trainingParquet: Format<TrainingRow> = {
  reading: "exact",
  serial: true,
  rows(settings, onNote) {
    const builder = new TrainingRowBuilder({ ...settings, onNote });
    return ({ episode, step }, run) => {
      const kept = settings.includeDropped || settings.upstream ? episode : withoutDropped(episode, onNote);
      const place = { runId: settings.runId ?? episode.run?.id ?? run.name, step: settings.step ?? step ?? 0 };
      return kept ? builder.add(kept, place) : [];
    };
  },
  encode: (rows) => writeParquet(rows, trainingColumns),
};

/** Undefined if no attempt is left: a judge's trace must not stand in for the solver's that was dropped. */
function withoutDropped(episode: Episode, onNote: OnNote): Episode | undefined {
  const traces = episode.traces.filter((trace) => trace.dropped == null);
  if (traces.length === episode.traces.length) return episode;
  onNote("dropped-trace", episode.traces.length - traces.length);
  const trainable = summaryTrace(episode)?.agent.trainable;
  return traces.some(({ agent }) => agent.trainable === trainable) ? patch(episode, { traces }) : undefined;
}

const episodes: Format<string> = {
  reading: "exact",
  rows: () => (item) => [stringifyEpisode(withPlacement(item.episode, item))],
  encode: (lines) => encodeLines(lines),
};

function tableOf<Part>({ table = "traces" }: Settings, writer: TableWriter<Part>): Format<unknown> {
  const found = named({ ...EPISODE_TABLES, metrics: null }, table, "table");
  return found ? episodeTable(found, writer) : metricsTable(writer);
}

const FORMATS: Record<ExportFormat, (options: Settings) => Format<unknown>> = {
  samples: () => samples,
  "training-parquet": () => trainingParquet,
  sft: ({ bestPerTask }) => (bestPerTask === undefined ? sft : bestSft),
  dpo: () => dpo,
  episodes: () => episodes,
  atif: () => atif,
  parquet: (options) => tableOf(options, parquetWriter),
  csv: (options) => tableOf(options, csvWriter),
};

/** The format that the options ask for. Throws a `UsageError` if there is none. */
export function formatOf(options: Settings): Format<unknown> {
  const { format, bestPerTask = 1, minGap = 0, holdout = 0.5 } = options;
  if (!Number.isInteger(bestPerTask) || bestPerTask < 1) {
    throw new UsageError(`The number of best traces must be a whole number from 1, not ${bestPerTask}.`);
  }
  if (!(minGap >= 0)) throw new UsageError(`The gap in reward must be 0 or more, not ${minGap}.`);
  if (!(holdout > 0 && holdout < 1)) {
    throw new UsageError(`The fraction to hold out must be above 0 and below 1, not ${holdout}.`);
  }
  return named(FORMATS, format, "format")(options);
}

function named<Choices extends object>(choices: Choices, name: keyof Choices & string, noun: string) {
  if (Object.hasOwn(choices, name)) return choices[name];
  throw new UsageError(`"${name}" is not a ${noun}. Choose from ${Object.keys(choices).join(", ")}.`);
}
