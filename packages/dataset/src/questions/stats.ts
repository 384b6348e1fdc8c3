import { type Rules, RunStats, type StatsOptions, type StatsReport } from "@episodekit/aggregates";
import type { Filter } from "../filter.ts";
import type { Source } from "../source.ts";

/** @since 1.1.0 */
export interface StatsQuestion extends Filter, StatsOptions {}

/** @since 1.1.0 */
export interface StatsAnswer extends StatsReport {
  /** How many records could not be read. */
  readonly rejected: number;
  readonly filtered_out: number;
  readonly rules: Rules;
}

export async function stats(source: Source, question: StatsQuestion): Promise<StatsAnswer> {
  const tally = new RunStats(question);
  const fold = { add: tally.add.bind(tally), result: () => tally.report() };
  const { result, rejected, filtered } = await source.fold(fold, question);
  const { episodes, traces, ...rest } = result;
  return { episodes, traces, rejected, filtered_out: filtered, rules: source.options.rules ?? "0.4", ...rest };
}
