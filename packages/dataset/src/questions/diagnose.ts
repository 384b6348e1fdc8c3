import { type DiagnosisReport, RunDiagnosis } from "@episodekit/aggregates";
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

export async function diagnose(source: Source, question: Filter): Promise<DiagnoseAnswer> {
  const filter = filterOf(question);
  const diagnosis = new RunDiagnosis({ rules: source.options.rules, filter });
  const fold: Fold<DiagnosisReport> = {
    add: (digest, { signals, run }) => diagnosis.add(digest, signals, run),
    result: () => diagnosis.report(),
  };
  const folded = await source.fold(withInputChecks(fold, source.runs), { ...filter, signals: true });
  const [{ episodes, ...report }, input] = folded.result;
  // Runs are examined apart, so a copy in another run is not counted twice.
  const warnings = inputWarnings({ ...input, repeated_files: [] });
  return { episodes, rejected: folded.rejected, filtered_out: folded.filtered, warnings, ...report };
}
