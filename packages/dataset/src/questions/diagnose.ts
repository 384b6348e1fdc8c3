import {
  type DiagnosisOptions,
  type DiagnosisReport,
  type EpisodeSignals,
  type ReportOptions,
  RunDiagnosis,
} from "@episodekit/aggregates";
import type { Selection } from "@episodekit/aggregates/tables";
import { readMetrics, type SavedRun } from "@episodekit/reader";
import { type Filter, filterOf } from "../filter.ts";
import type { Source } from "../source.ts";
import { inputChecks, inputWarnings } from "./input-checks.ts";

export interface DiagnoseAnswer extends DiagnosisReport {
  /** How many records could not be read. */
  readonly rejected: number;
  readonly filtered_out: number;
  /** What is amiss with the input as a whole, as sentences for a person. */
  readonly warnings: readonly string[];
}

export function diagnose(source: Source, question: Filter & ReportOptions): Promise<DiagnoseAnswer> {
  const filter = filterOf(question);
  return source.ask({ ...filter, signals: true }, async ({ snapshot, all, kept }) => {
    const { episodes, ...report } = await diagnosisOf(snapshot, kept, {
      rules: source.options.rules,
      filter,
      allEpisodes: question.allEpisodes,
    });
    // Runs are examined apart, so a copy in another run is not counted twice.
    const warnings = inputWarnings(await inputChecks(snapshot, { repeats: false }));
    return { episodes, rejected: snapshot.rejected, filtered_out: all.rows.length - episodes, warnings, ...report };
  });
}

/** What a diagnosis needs to know of a row besides its digest. A snapshot with `signals` is one. */
interface Diagnosed {
  readonly runs: readonly SavedRun[];
  run(row: number): SavedRun;
  signals(row: number): EpisodeSignals | undefined;
  id(row: number): Promise<string>;
}

/** Stands before a row's number, in place of an id that is derived only if a finding names the episode. */
const ROW = "\0row ";

export async function diagnosisOf(
  of: Diagnosed,
  kept: Selection,
  options: DiagnosisOptions & ReportOptions,
): Promise<DiagnosisReport> {
  const diagnosis = new RunDiagnosis(options);
  for (const row of kept.rows) {
    const digest = kept.tables.digest(row);
    diagnosis.add(digest.id ? digest : { ...digest, id: ROW + row }, of.signals(row), of.run(row));
  }
  for (const run of of.runs) {
    for await (const item of readMetrics(run)) if (item.type === "metrics") diagnosis.addMetrics(item, run);
  }
  const report = diagnosis.report(options);
  const idOf = (id: string) => (id.startsWith(ROW) ? of.id(Number(id.slice(ROW.length))) : id);
  const findings = report.findings.map(async (finding) => ({
    ...finding,
    episodes: await Promise.all(finding.episodes.map(idOf)),
  }));
  return { ...report, findings: await Promise.all(findings) };
}
