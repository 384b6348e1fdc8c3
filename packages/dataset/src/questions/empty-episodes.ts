import type { Selection } from "@episodekit/aggregates/tables";
import { format } from "@episodekit/utils";
import type { Snapshot } from "../tables/snapshot.ts";

/** The warning about episodes that ended ok although the model was never called, if there are any. */
export function emptyEpisodeWarnings(snapshot: Snapshot, kept: Selection): string[] {
  const { episodes, traces } = kept.tables.columns;
  const called = (trace: number) =>
    Boolean(traces.turns[trace] || traces.outputTokens[trace] || traces.truncated[trace]);
  const ok = kept.rows.filter((row) => episodes.ok[row] === 1);
  const empty = ok.filter((row) => {
    const own = kept.tracesOf(row);
    return own.length > 0 && !own.some(called);
  });
  // If no episode of a run has a call and yet some earned a reward, it was saved without its transcripts.
  const unrecorded = new Set(empty.filter((row) => kept.reward(row)).map((row) => snapshot.run(row)));
  for (const run of unrecorded) {
    if (snapshot.rowsByRun.get(run)?.some((row) => kept.tracesOf(row).some(called))) unrecorded.delete(run);
  }
  const count = empty.filter((row) => !unrecorded.has(snapshot.run(row))).length;
  if (count === 0) return [];
  return [
    `${format.count(count)} of ${format.plural(ok.length, "ok episode")} made no model call. Their rewards are counted.`,
  ];
}
