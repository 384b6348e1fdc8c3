import { type EpisodeDigest, type Rules, RunStats, type StatsOptions, type StatsReport } from "@episodekit/aggregates";
import { format } from "@episodekit/aggregates/internal";
import { type Filter, fieldsOf } from "../filter.ts";
import type { Source } from "../source.ts";
import { type InputChecks, inputWarnings, withInputChecks } from "./input-checks.ts";
import { recordedCost } from "./run-metadata.ts";

export interface StatsQuestion extends Filter, StatsOptions {}

export interface StatsAnswer extends StatsReport, InputChecks {
  /** How many records could not be read. */
  readonly rejected: number;
  readonly filtered_out: number;
  readonly rules: Rules;
  /** The dollars that `metadata.json` records for the whole runs, whatever the filters keep. Null if it has none. */
  readonly recorded_cost: number | null;
  /** Reasons to doubt the figures, as sentences for a person. */
  readonly warnings: readonly string[];
}

export async function stats(source: Source, question: StatsQuestion): Promise<StatsAnswer> {
  const { by = [] } = question;
  const fields = fieldsOf({ fields: by });
  const tally = new RunStats(question);
  const fold = { add: (digest: EpisodeDigest) => void tally.add(digest), result: () => tally.report() };
  const { result, rejected, filtered } = await source.fold(withInputChecks(fold, source.runs), { ...question, fields });
  const [{ episodes, traces, ...rest }, checks] = result;
  const warnings = inputWarnings(checks);
  if (rest.unread_parts > 0) {
    warnings.push(
      `${format.plural(rest.unread_parts, "part")} of messages could not be read. Transcripts show each raw.`,
    );
  }
  return {
    episodes,
    traces,
    rejected,
    filtered_out: filtered,
    rules: source.options.rules ?? "0.4",
    warnings,
    ...checks,
    ...rest,
    recorded_cost: recordedCost(source.runs),
  };
}
