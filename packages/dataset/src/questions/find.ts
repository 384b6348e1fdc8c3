import type { EpisodeItem } from "@episodekit/reader";
import type { Filter } from "../filter.ts";
import type { Source } from "../source.ts";
import type { Snapshot } from "../tables/snapshot.ts";
import { UsageError } from "../usage-error.ts";

export interface EpisodeQuestion extends Filter {
  /** The id of the episode or of one of its traces, or the start of that id. */
  readonly id?: string | undefined;
  /** The line of its file on which the episode starts. */
  readonly line?: number | undefined;
}

export async function find(source: Source, { id, line, ...filter }: EpisodeQuestion): Promise<EpisodeItem | undefined> {
  let first: EpisodeItem | undefined;
  let rival: string | undefined;
  // An id or a line asks for that episode, even if a resume abandoned it.
  const included = { includeSuperseded: (id ?? line) !== undefined, includeDuplicates: line !== undefined };
  for await (const { snapshot, kept } of source.batches({
    ...included,
    ...filter,
    ids: id !== undefined,
    showsEpisodes: true,
    forgets: true,
  })) {
    for (const row of kept.rows) {
      if (line !== undefined && snapshot.origin(row).line !== line) continue;
      if (id === undefined) return await snapshot.item(row);
      const ids = idsAt(snapshot, row, kept.tracesOf(row));
      if (ids.includes(id)) return await snapshot.item(row);
      // A later episode may have exactly this id, so the start of one counts only at the end.
      if (!ids.some((whole) => whole.startsWith(id))) continue;
      first ??= await snapshot.item(row);
      if (ids[0] !== first.episode.id) rival ??= ids[0];
    }
  }
  if (first && rival !== undefined) {
    throw new UsageError(
      `Several episodes match ${id}, such as ${first.episode.id} and ${rival}. Give more of the id.`,
    );
  }
  return first;
}

/** An episode's own id, then those of its traces. */
function idsAt(snapshot: Snapshot, row: number, traces: readonly number[]): string[] {
  return [snapshot.tables.columns.episodes.id.at(row), ...traces.map((trace) => snapshot.traceId(trace))];
}
