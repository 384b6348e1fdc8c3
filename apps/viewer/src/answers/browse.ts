// The answers about single episodes. The server gives them for a run, and a report's page for the episodes that it holds.
import { type EpisodeDigest, episodeTotals, taskLabel } from "@episodekit/aggregates";
import { type BrowseFold, groupMembers, ordered, SORT_KEYS, withAgents } from "@episodekit/aggregates/internal";
import type * as api from "../api.ts";
import { choice, PAGE_SIZE, pageOf, parseFilter, type Query } from "./query.ts";

const MAX_GROUP_EPISODES = 64;

export interface Browsable<Entry extends api.Entry> {
  /** Over the episodes that the query's filters keep. */
  fold<Value>(
    name: string,
    query: Query,
    start: () => BrowseFold<Value>,
  ): Promise<api.Progress & { value: Value; at(position: number): Entry; positionOf(ref: string): number }>;
  /** Undefined while the reading has not come to it. Throws if it is not there. */
  find(ref: string): Promise<Entry | undefined>;
  view(entry: Entry): Promise<api.EpisodeView>;
}

export function toRow({ ref, reply, match }: Omit<api.Entry, "digest">, digest: EpisodeDigest): api.Row {
  const { id, env, kind, step, ok, task } = digest;
  const labels = { task: task && taskLabel(task), prompt: task?.prompt ?? "", reply, match };
  return { ref, id, env, kind, step, ok, ...labels, ...episodeTotals(digest) };
}

function inOrder<Entry extends api.Entry>(run: Browsable<Entry>, query: Query) {
  const key = choice(query, "sort", SORT_KEYS);
  const descending = choice(query, "order", ["asc", "desc"]) === "desc";
  return run.fold(`order ${key} ${descending}`, query, () => ordered(key, descending));
}

export async function rows<Entry extends api.Entry>(run: Browsable<Entry>, query: Query): Promise<api.RowPage> {
  const { busy, fraction, value: positions, at } = await inOrder(run, query);
  const page = pageOf(query, positions.length);
  const { agents } = parseFilter(query);
  const entries = Array.from(positions.subarray(page.offset, page.offset + PAGE_SIZE), (position) => at(position));
  return { busy, fraction, ...page, rows: entries.map((entry) => toRow(entry, withAgents(entry.digest, agents))) };
}

export async function neighbours<Entry extends api.Entry>(
  run: Browsable<Entry>,
  query: Query,
): Promise<api.Neighbours> {
  const entry = await run.find(query.episode ?? "").catch(() => undefined);
  const { busy, fraction, value: positions, at, positionOf } = await inOrder(run, query);
  const index = entry ? positions.indexOf(positionOf(entry.ref)) : -1;
  function beside(distance: number) {
    const position = index < 0 ? undefined : positions[index + distance];
    return position === undefined ? null : at(position).ref;
  }
  return {
    busy,
    fraction,
    position: index < 0 ? null : index,
    matched: positions.length,
    pageSize: PAGE_SIZE,
    previous: beside(-1),
    next: beside(1),
  };
}

export async function episode<Entry extends api.Entry>(
  run: Browsable<Entry>,
  query: Query,
): Promise<api.EpisodeAnswer> {
  const entry = await run.find(query.episode ?? "");
  return entry
    ? { busy: false, fraction: 1, episode: await run.view(entry) }
    : { busy: true, fraction: 0, episode: null };
}

export async function group<Entry extends api.Entry>(run: Browsable<Entry>, { group = "" }: Query): Promise<api.Group> {
  const { busy, fraction, value: positions, at } = await run.fold(`group ${group}`, {}, () => groupMembers(group));
  const episodes = await Promise.all(positions.slice(0, MAX_GROUP_EPISODES).map((position) => run.view(at(position))));
  return { busy, fraction, size: positions.length, episodes };
}
