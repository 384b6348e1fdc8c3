import type { Selection } from "@episodekit/aggregates/tables";
import { format } from "@episodekit/utils";

/** The warning about episodes that ended ok although the model was never called, if there are any. */
export function emptyEpisodeWarnings(kept: Selection): string[] {
  const { episodes, traces } = kept.tables.columns;
  const called = (trace: number) =>
    Boolean(traces.turns[trace] || traces.outputTokens[trace] || traces.truncated[trace]);
  const ok = kept.rows.filter((row) => episodes.ok[row] === 1);
  const empty = ok.filter((row) => {
    const own = kept.tracesOf(row);
    return own.length > 0 && !own.some(called);
  });
  // If no episode has a call and yet some earned a reward, the records were saved without their transcripts.
  const unrecorded = () => !kept.traces.some(called) && empty.some((row) => kept.reward(row));
  if (empty.length === 0 || unrecorded()) return [];
  return [
    `${format.count(empty.length)} of ${format.plural(ok.length, "ok episode")} made no model call. Their rewards are counted.`,
  ];
}
