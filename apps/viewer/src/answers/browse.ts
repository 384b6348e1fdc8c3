// The answers about single episodes. The server gives them for a run, and a report's page for the episodes that it holds.
import { taskLabel } from "@episodekit/aggregates";
import { fieldOf, type Selection, sorted, sortValue, totalsAt } from "@episodekit/aggregates/tables";
import type * as api from "../api.ts";
import { group } from "./group.ts";
import { choice, field, PAGE_SIZE, pageOf, type Query } from "./query.ts";

/** The episodes that a filter keeps, and what is shown of the one at a row. */
export interface Browsed {
  /** It has only the traces of the filter's agents. */
  readonly kept: Selection;
  ref(row: number): string;
  /** The row of the episode with this `ref`, or whose id starts so. Throws unless there is just one. */
  find(ref: string): number;
  entry(row: number): Promise<api.Entry>;
  view(row: number): Promise<api.EpisodeView>;
}

export function toRow({ ref, reply, match }: api.Entry, selection: Selection, row: number): api.Row {
  const { id, env, kind, step, ok, task } = selection.tables.digest(row);
  const labels = { task: task && taskLabel(task), prompt: task?.prompt ?? "", reply, match };
  const totalTokens = sortValue(fieldOf("total_tokens"), selection, row) as number | null;
  return { ref, id, env, kind, step, ok, ...labels, ...totalsAt(selection, row), totalTokens };
}

function inOrder({ kept }: Browsed, query: Query): readonly number[] {
  const key = field(query, "sort");
  const descending = choice(query, "order", ["asc", "desc"]) === "desc";
  if (key === undefined) return descending ? kept.rows.toReversed() : kept.rows;
  return sorted(kept, `${descending ? "-" : ""}${key}`).rows;
}

async function rows(run: Browsed, query: Query): Promise<api.RowPage> {
  const all = inOrder(run, query);
  const page = pageOf(query, all.length);
  const shown = all.slice(page.offset, page.offset + PAGE_SIZE);
  const key = field(query, "sort");
  const rowAt = async (row: number): Promise<api.Row> => ({
    ...toRow(await run.entry(row), run.kept, row),
    ...(key && { sortValue: sortValue(fieldOf(key), run.kept, row) }),
  });
  return { ...page, rows: await Promise.all(shown.map(rowAt)) };
}

async function neighbours(run: Browsed, query: Query): Promise<api.Neighbours> {
  const all = inOrder(run, query);
  let index = -1;
  try {
    index = all.indexOf(run.find(query.episode ?? ""));
  } catch {
    // The episode's own answer says that it is not there.
  }
  function beside(distance: number) {
    const row = index < 0 ? undefined : all[index + distance];
    return row === undefined ? null : run.ref(row);
  }
  const position = index < 0 ? null : index;
  return { position, matched: all.length, pageSize: PAGE_SIZE, previous: beside(-1), next: beside(1) };
}

async function episode(run: Browsed, query: Query): Promise<api.EpisodeAnswer> {
  return { episode: await run.view(run.find(query.episode ?? "")) };
}

export const BROWSING = { rows, neighbours, episode, group };

/** An episode and a group are shown whatever the table's filters keep, so they ignore the table's part of a query. */
export const tableQuery = (name: keyof typeof BROWSING, query: Query): Query =>
  name === "episode" || name === "group" ? {} : query;
