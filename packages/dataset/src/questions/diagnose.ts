import { type DiagnosisReport, type ReportOptions, RunDiagnosis } from "@episodekit/aggregates";
import { readMetrics, type SavedRun } from "@episodekit/reader";
import { type Filter, filterOf } from "../filter.ts";
import type { Source } from "../source.ts";
import type { Fold } from "../types.ts";
import { inputWarnings, withInputChecks } from "./input-checks.ts";

export interface DiagnoseAnswer extends DiagnosisReport {
  /** How many records could not be read. */
  readonly rejected: number;
  readonly filtered_out: number;
  /** What is amiss with the input as a whole, as sentences for a person. */
  readonly warnings: readonly string[];
}

export async function diagnose(source: Source, question: Filter & ReportOptions): Promise<DiagnoseAnswer> {
  const filter = filterOf(question);
  const diagnosis = new RunDiagnosis({ rules: source.options.rules, filter });
  const fold: Fold<RunDiagnosis> = {
    add: (digest, { signals, run }) => diagnosis.add(digest, signals, run),
    result: () => diagnosis,
  };
  const folded = await source.fold(withInputChecks(fold, source.runs), { ...filter, signals: true });
  for (const run of source.runs) await addMetrics(diagnosis, run);
  const { episodes, ...report } = diagnosis.report(question);
  const [, input] = folded.result;
  // Runs are examined apart, so a copy in another run is not counted twice.
  const warnings = inputWarnings({ ...input, repeated_files: [] });
  return { episodes, rejected: folded.rejected, filtered_out: folded.filtered, warnings, ...report };
}

async function addMetrics(diagnosis: RunDiagnosis, run: SavedRun): Promise<void> {
  for await (const item of readMetrics(run)) if (item.type === "metrics") diagnosis.addMetrics(item, run);
}
