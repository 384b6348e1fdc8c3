import type { EpisodeItem } from "@episodekit/reader";
import type { Filter } from "../filter.ts";
import type { Source } from "../source.ts";
import { UsageError } from "../usage-error.ts";

/** @since 1.1.0 */
export interface EpisodeQuestion extends Filter {
  /** The id of the episode or of one of its traces, or the start of that id. */
  readonly id?: string | undefined;
  /** The line of its file on which the episode starts. */
  readonly line?: number | undefined;
}

/** So many random digits name one episode, and spare reading the rest of a large run. */
const RANDOM_PREFIX = /^(?=.*[a-f])(?!.*(.)\1{4})[\da-f]{12,}$/;

export async function find(source: Source, { id, line, ...filter }: EpisodeQuestion): Promise<EpisodeItem | undefined> {
  let first: EpisodeItem | undefined;
  let rival: string | undefined;
  for await (const item of source.episodes(filter)) {
    if (line !== undefined && item.line !== line) continue;
    const ids = [item.episode.id, ...item.episode.traces.map((trace) => trace.id)];
    if (id === undefined || ids.includes(id)) return item;
    if (!ids.some((whole) => whole.startsWith(id))) continue;
    if (RANDOM_PREFIX.test(id)) return item;
    first ??= item;
    if (item.episode.id !== first.episode.id) rival ??= item.episode.id;
  }
  if (first && rival !== undefined) {
    throw new UsageError(
      `Several episodes match ${id}, such as ${first.episode.id} and ${rival}. Give more of the id.`,
    );
  }
  return first;
}
