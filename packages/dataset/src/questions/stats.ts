import type { GroupFigures, Rules, StatsOptions, StatsReport } from "@episodekit/aggregates";
import { groupFigures, type Selection, statsFields, statsOf } from "@episodekit/aggregates/tables";
import { format } from "@episodekit/utils";
import type { Filter } from "../filter.ts";
import type { Rows, Source } from "../source.ts";
import type { Snapshot } from "../tables/snapshot.ts";
import { emptyEpisodeWarnings } from "./empty-episodes.ts";
import { type InputChecks, inputChecks, inputWarnings } from "./input-checks.ts";
import { checkPassOn } from "./pass-on.ts";
import { recordedCost } from "./run-metadata.ts";
import { sourceNotes } from "./source-notes.ts";
import { coverageWarnings, unlikeRuns } from "./unlike-runs.ts";

export interface StatsQuestion extends Filter, StatsOptions {}

export interface StatsAnswer extends StatsReport, InputChecks {
  /** How many records could not be read. */
  readonly rejected: number;
  readonly filtered_out: number;
  readonly rules: Rules;
  /** The dollars that `metadata.json` records for the whole runs, whatever the filters keep. Null if it has none. */
  readonly recorded_cost: number | null;
  /** The figures of each run, if the runs are of different models or environments. Otherwise it is empty. */
  readonly unlike_runs: readonly GroupFigures[];
  /** Reasons to doubt the figures, as sentences for a person. */
  readonly warnings: readonly string[];
}

/** The statistics of some episodes of a snapshot. The only ids that are derived are those of the errors' examples. */
async function statsWithIds(snapshot: Snapshot, kept: Selection, options: StatsOptions): Promise<StatsReport> {
  const report = statsOf(kept, options, String);
  const errors = report.errors.map(async (group) => ({
    ...group,
    episode_id: await snapshot.id(Number(group.episode_id)),
  }));
  return { ...report, errors: await Promise.all(errors) };
}

export async function stats(source: Source, question: StatsQuestion): Promise<StatsAnswer> {
  checkPassOn(question);
  return source.ask({ ...question, fields: statsFields(question) }, (rows) => answer(source, rows, question));
}

async function answer(source: Source, { snapshot, all, kept }: Rows, options: StatsOptions): Promise<StatsAnswer> {
  const { episodes, traces, ...rest } = await statsWithIds(snapshot, kept, options);
  const checks = await inputChecks(snapshot);
  const warnings = [
    ...inputWarnings(checks),
    ...emptyEpisodeWarnings(snapshot, kept),
    ...sourceNotes(snapshot, all, kept),
    ...coverageWarnings(kept, options.by ?? []),
  ];
  const unlike = source.runs.length > 1 ? unlikeRuns(kept) : [];
  if (rest.unread_parts > 0) {
    warnings.push(
      `${format.plural(rest.unread_parts, "part")} of messages could not be read. Transcripts show each raw.`,
    );
  }
  return {
    episodes,
    traces,
    rejected: snapshot.rejected,
    filtered_out: all.rows.length - episodes,
    rules: source.options.rules ?? "0.4",
    warnings,
    ...checks,
    ...rest,
    recorded_cost: recordedCost(source.runs),
    unlike_runs: unlike.map((run) => groupFigures(run, options)),
  };
}
