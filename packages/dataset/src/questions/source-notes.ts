import { meanReward, type Selection } from "@episodekit/aggregates/tables";
import type { SavedRun } from "@episodekit/reader";
import { format } from "@episodekit/utils";
import type { Snapshot } from "../tables/snapshot.ts";

/** What other tools' runs say of their own figures, and where a mean of ours differs from the tool's. */
export function sourceNotes(snapshot: Snapshot, all: Selection, kept: Selection): string[] {
  const runs = snapshot.runs.filter(({ source }) => source);
  const notes = runs.flatMap((run) => {
    const isOwn = (row: number) => snapshot.run(row) === run;
    return [...(run.source?.notes ?? []), ...difference(run, all.filter(isOwn), kept.filter(isOwn))];
  });
  return [...new Set(notes)];
}

function difference({ label, source }: SavedRun, all: Selection, kept: Selection): string[] {
  if (!source?.reported) return [];
  const { tool, mean, rule } = source.reported;
  const isOk = (row: number) => all.tables.columns.episodes.ok[row] === 1;
  const ok = all.filter(isOk);
  const failed = kept.rows.filter((row) => !isOk(row)).length;
  const agrees = (episodes: Selection) =>
    Math.abs((meanReward(episodes).mean ?? Number.NaN) - (mean ?? Number.NaN)) < 1e-6;
  // After other filters, the tool's own figure is of other episodes.
  const isWhole = kept.rows.length === (failed > 0 ? all : ok).rows.length;
  if (isWhole && agrees(kept)) return [];

  const counted = `${format.plural(failed, "failed episode")} ${failed === 1 ? "is" : "are"} in the mean reward`;
  if (mean !== undefined && isWhole && !agrees(ok)) {
    const remedy = failed > 0 ? ` Here ${counted}, and --ok leaves them out.` : "";
    return [`${label}: ${tool} reports a mean of ${mean.toFixed(3)}, since it ${rule}.${remedy}`];
  }
  const figure = mean !== undefined && isWhole ? ` and reports ${mean.toFixed(3)}` : "";
  return failed > 0 ? [`${label}: ${counted}. ${tool} leaves them out${figure}; --ok does the same here.`] : [];
}
