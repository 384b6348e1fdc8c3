import { digestFilter, type EpisodeFilter } from "@episodekit/aggregates";
import type { SavedRun } from "@episodekit/reader";
import { episodeFetcher } from "@episodekit/reader/internal";
import { type Filter, filterOf } from "../filter.ts";
import type { Entry } from "../scan/block.ts";
import { Source } from "../source.ts";
import { type Digested, itemOf } from "./digest-job.ts";
import { type ListRow, listRow } from "./list-row.ts";

/** Up to this share of the episodes, fetching each match is quicker than reading them all on threads. */
const MAX_SHARE_TO_FETCH = 0.2;

export async function* list(source: Source, options: Filter): AsyncGenerator<ListRow> {
  const filter = filterOf(options);
  const indexed = filter && (await matchesInIndex(source, filter));
  if (indexed) {
    source.progress.filtered += indexed.filtered;
    for (const [run, matches] of indexed.matches) {
      const fetch = episodeFetcher(run, { ...source.options, lazy: true });
      for (const { file, entry } of matches)
        yield listRow(itemOf(file, entry, await fetch(entry.location)), source.options);
    }
    return;
  }

  const skipped = { rejected: 0, filtered: 0 };
  const settings = { ...filter, rules: source.options.rules };
  for await (const { entries } of source.entries({ name: "list", settings }, skipped)) {
    for (const { value } of entries) {
      if (value) yield value;
      else source.countFiltered(skipped);
    }
  }
}

/** Undefined unless the runs are indexed and free of problems, and the matches are few and lie in plain files. */
async function matchesInIndex(source: Source, filter: EpisodeFilter) {
  if (filter.text !== undefined || !source.isIndexed()) return undefined;
  const quiet = new Source(source.runs, { ...source.options, onProblem: undefined });
  const wanted = digestFilter(filter);
  const skipped = { rejected: 0, filtered: 0 };
  const matches = new Map<SavedRun, { file: string; entry: Entry<Digested> }[]>(source.runs.map((run) => [run, []]));
  let count = 0;
  for await (const { run, file, entries } of quiet.entries(quiet.digestJob(), skipped, { index: true })) {
    for (const entry of entries.filter(({ value }) => value.digest && wanted(value.digest))) {
      const [, parts, updates] = entry.location;
      if (![...parts, ...updates].every(([, , , , plain]) => plain)) return undefined;
      matches.get(run)?.push({ file, entry });
      count++;
    }
    if (skipped.rejected > 0 || count > Math.max(100, quiet.progress.episodes * MAX_SHARE_TO_FETCH)) return undefined;
  }
  return skipped.rejected > 0 ? undefined : { matches, filtered: quiet.progress.episodes - count };
}
