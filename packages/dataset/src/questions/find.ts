import { digestFilter } from "@episodekit/aggregates";
import type { EpisodeItem } from "@episodekit/reader";
import { episodeFetcher } from "@episodekit/reader/internal";
import { type Filter, fieldsOf, filterOf } from "../filter.ts";
import type { Source } from "../source.ts";
import { UsageError } from "../usage-error.ts";
import { itemOf } from "./digest-job.ts";

export interface EpisodeQuestion extends Filter {
  /** The id of the episode or of one of its traces, or the start of that id. */
  readonly id?: string | undefined;
  /** The line of its file on which the episode starts. */
  readonly line?: number | undefined;
}

/** So many random digits name one episode, and spare reading the rest of a large run. */
const RANDOM_PREFIX = /^(?=.*[a-f])(?!.*(.)\1{4})[\da-f]{12,}$/;

/** An episode that the filters keep. */
interface Candidate {
  readonly line: number;
  /** Its own id, then those of its traces. */
  readonly ids: readonly string[];
  fetch(): Promise<EpisodeItem>;
}

export async function find(source: Source, { id, line, ...filter }: EpisodeQuestion): Promise<EpisodeItem | undefined> {
  let first: Candidate | undefined;
  let rival: string | undefined;
  const readOnce = filter.text !== undefined || source.hasStream();
  for await (const candidates of (readOnce ? fromEpisodes : fromIndex)(source, filter)) {
    for (const candidate of candidates) {
      const { ids } = candidate;
      if (line !== undefined && candidate.line !== line) continue;
      if (id === undefined || ids.includes(id)) return candidate.fetch();
      if (!ids.some((whole) => whole.startsWith(id))) continue;
      if (RANDOM_PREFIX.test(id)) return candidate.fetch();
      first ??= candidate;
      if (ids[0] !== first.ids[0]) rival ??= ids[0];
    }
  }
  if (first && rival !== undefined) {
    throw new UsageError(`Several episodes match ${id}, such as ${first.ids[0]} and ${rival}. Give more of the id.`);
  }
  if (!first) await source.checkFields(fieldsOf(filter));
  return first?.fetch();
}

async function* fromEpisodes(source: Source, filter: Filter): AsyncGenerator<Candidate[]> {
  for await (const item of source.episodes(filter)) {
    const ids = [item.episode.id, ...item.episode.traces.map((trace) => trace.id)];
    yield [{ line: item.line, ids, fetch: async () => item }];
  }
}

async function* fromIndex(source: Source, filter: Filter): AsyncGenerator<Candidate[]> {
  const wanted = digestFilter(filterOf(filter) ?? {});
  const skipped = { rejected: 0, filtered: 0 };
  for await (const { run, file, entries } of source.entries(await source.digestJobFor(filter), skipped, {
    index: true,
  })) {
    const kept = entries.filter(({ value }) => value.digest && wanted(value.digest));
    source.progress.filtered += entries.length - kept.length;
    yield kept.map((entry) => ({
      line: entry.line,
      ids: [entry.location[0], ...entry.value.traceIds],
      fetch: async () => itemOf(file, entry, await episodeFetcher(run, source.options)(entry.location)),
    }));
  }
}
