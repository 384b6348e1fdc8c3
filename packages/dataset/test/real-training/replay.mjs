// Gives a run to a diagnosis one step at a time, as a watcher does.
import { IncidentLog, RunDiagnosis } from "@episodekit/aggregates";
import { openDataset } from "@episodekit/dataset";
import { readMetrics } from "@episodekit/reader";

/** What a diagnosis reads of a run folder, as plain data. */
export async function readRecording(folder) {
  const dataset = await openDataset(folder, { index: false });
  const [run] = dataset.runs;
  const episodes = [];
  await dataset.fold(
    { add: (digest, { signals }) => episodes.push({ digest, signals }), result() {} },
    { signals: true },
  );
  const rows = [];
  for await (const row of readMetrics(run)) rows.push(row);
  return { run: { label: run.label, config: run.config }, episodes, rows };
}

/** The last report, and each incident with the step at which it was told. */
export function replay({ run, episodes, rows }) {
  const [diagnosis, log, alerts] = [new RunDiagnosis(), new IncidentLog(), []];
  let report;
  for (const step of new Set(episodes.map(({ digest }) => digest.step))) {
    for (const { digest, signals } of episodes) if (digest.step === step) diagnosis.add(digest, signals, run);
    for (const row of rows) if (row.step === step) diagnosis.addMetrics(row, run);
    report = diagnosis.report();
    alerts.push(...log.update(report).map((incident) => ({ step, ...incident })));
  }
  return { report, alerts };
}
