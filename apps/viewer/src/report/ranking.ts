import { EpisodeTables, leaderboardOf, Selection } from "@episodekit/aggregates/tables";
import { rankWarnings } from "@episodekit/wording";
import type { Ranking } from "../api.ts";

/** The leaderboard of a report's runs, from their redacted episodes. */
export function rankingOf(runs: readonly { readonly id: string; readonly all: Selection }[]): Ranking {
  const tables = new EpisodeTables();
  for (const { id, all } of runs) {
    for (const row of all.rows) tables.add({ ...all.tables.digest(row), run: { name: id, label: id } });
  }
  const { episodes, traces } = tables.columns;
  const board = leaderboardOf(new Selection(tables));
  const rows = board.rows.map(({ selection, ...row }) => {
    const starts = selection.traces.map((trace) => traces.start[trace] as number).filter((start) => start > 0);
    const date = starts.length > 0 ? new Date(1000 * starts.reduce((a, b) => Math.min(a, b))).toJSON() : null;
    return { ...row, date, runs: [tables.text(episodes.run, selection.rows[0] as number) ?? ""] };
  });
  const poolsSteps = board.rows.some(
    ({ selection }) => new Set(selection.rows.map((row) => episodes.step[row]).filter(Number.isFinite)).size > 1,
  );
  const warnings = rankWarnings(board, { by: "run", filteredByReward: false, poolsSteps });
  // The description of a reported run has all its environments already.
  return { ...board, by: "run", rows, warnings, environments: [] };
}
