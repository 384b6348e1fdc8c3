import { setImmediate } from "node:timers/promises";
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
import { Snapshot } from "../tables/snapshot.ts";
import { inputChecks, inputWarnings } from "./input-checks.ts";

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
  // A stream's episodes cannot be read again for their ids once it has ended.
  const ids = source.runs.some(({ path }) => path === "-");
  let read = new Snapshot(source.runs, {}, {});
  let filtered = 0;
  for await (const { snapshot, all, kept } of source.batches({ ...question, signals: true, ids })) {
    addRows(diagnosis, snapshot, kept);
    filtered += all.rows.length - kept.rows.length;
    read = snapshot;
  }
  const { episodes, ...report } = await reportOf(diagnosis, read, question).finally(() => read.close());
  // Runs are examined apart, so a row without an id that another run has too is not counted twice.
  const warnings = inputWarnings(await inputChecks(read, { repeats: false }));
  return { episodes, rejected: read.rejected, filtered_out: filtered, warnings, ...report };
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

const ROWS_PER_TURN = 5000;

/** The diagnosis of episodes that are all in memory. It lets a server answer other questions meanwhile. */
export async function diagnosisOf(
  of: Diagnosed,
  kept: Selection,
  options: DiagnosisOptions & ReportOptions,
): Promise<DiagnosisReport> {
  const diagnosis = new RunDiagnosis(options);
  for (let start = 0; start < kept.rows.length; start += ROWS_PER_TURN) {
    await setImmediate();
    addRows(diagnosis, of, kept.withRows(kept.rows.slice(start, start + ROWS_PER_TURN)));
  }
  return reportOf(diagnosis, of, options);
}

function addRows(diagnosis: RunDiagnosis, of: Diagnosed, { tables, rows }: Selection): void {
  for (const row of rows) {
    const digest = tables.digest(row);
    diagnosis.add(digest.id ? digest : { ...digest, id: ROW + row }, of.signals(row), of.run(row));
  }
}

async function reportOf(diagnosis: RunDiagnosis, of: Diagnosed, options: ReportOptions): Promise<DiagnosisReport> {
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
