// The attempts that were scored together.
import { attemptsKey, type Selection } from "@episodekit/aggregates/tables";
import type * as api from "../api.ts";
import type { Browsed } from "./browse.ts";
import { PAGE_SIZE, pageOf, type Query } from "./query.ts";

const meanOf = (values: readonly number[]) =>
  values.length > 0 ? values.reduce((sum, value) => sum + value) / values.length : null;

/** The best first, and among equal rewards the most favoured. Those that have no reward come last. */
function attemptsOf(members: Selection) {
  const { episodes, traces } = members.tables.columns;
  const attempts = members.rows.flatMap((row) => {
    const judged = members.judged(members.tracesOf(row));
    if (judged.length === 0) return [{ row, trace: 0, reward: null, advantage: null }];
    return judged.map((at) => {
      const figure = (column: Float64Array) =>
        traces.dropped[at] !== 0 || Number.isNaN(column[at]) ? null : (column[at] as number);
      const trace = at - (episodes.tracesStart[row] as number);
      return { row, trace, reward: figure(traces.reward), advantage: figure(traces.advantage) };
    });
  });
  const descending = (a: number | null, b: number | null) => (b ?? -Number.MAX_VALUE) - (a ?? -Number.MAX_VALUE);
  return attempts.sort((a, b) => descending(a.reward, b.reward) || descending(a.advantage, b.advantage));
}

export function groupSummary(members: Selection): api.GroupSummary {
  const attempts = attemptsOf(members);
  const rewards = attempts.flatMap(({ reward }) => reward ?? []);
  const advantages = attempts.flatMap(({ advantage }) => advantage ?? []).sort((a, b) => a - b);
  const baselines = attempts.flatMap(({ reward, advantage }) =>
    reward === null || advantage === null ? [] : reward - advantage,
  );
  return {
    attempts: attempts.length,
    best: rewards[0] ?? null,
    worst: rewards.at(-1) ?? null,
    mean: meanOf(rewards),
    baseline: meanOf(baselines),
    advantages: advantages.length > 0 ? [advantages[0] as number, advantages.at(-1) as number] : null,
  };
}

export async function group({ kept, view }: Browsed, query: Query): Promise<api.Group> {
  const all = kept.filter((row) => attemptsKey(kept.tables, row) === query.group);
  // A step that was redone can give a task's attempts the key that the abandoned ones have.
  const standing = all.filter((row) => kept.tables.columns.episodes.superseded[row] !== 1);
  const members = standing.rows.length > 0 ? standing : all;
  const attempts = attemptsOf(members);
  const page = pageOf(query, attempts.length);
  const shown = attempts.slice(page.offset, page.offset + PAGE_SIZE);
  const rows = [...new Set(shown.map(({ row }) => row))];
  return {
    ...page,
    summary: groupSummary(members),
    episodes: await Promise.all(rows.map(view)),
    attempts: shown.map(({ row, trace }) => [rows.indexOf(row), trace]),
  };
}
