import { digestFilter, type EpisodeFilter, type FieldName, type FieldValue } from "@episodekit/aggregates";
import { compareValues } from "@episodekit/aggregates/internal";
import { episodeFetcher } from "@episodekit/reader/internal";
import { type Filter, fieldsOf, filterOf } from "../filter.ts";
import type { Source } from "../source.ts";
import { UsageError } from "../usage-error.ts";
import { type ListRow, listRow, type RowSettings, sortValue } from "./list-row.ts";

export interface ListQuestion extends Filter {
  /** A field to sort by, lowest first, or `-FIELD` for highest first. Episodes without it come last. */
  readonly sort?: FieldName | undefined;
  /** The most rows to give. */
  readonly limit?: number | undefined;
}

/** An episode that the filters keep. */
interface Match {
  readonly value: FieldValue | null | undefined;
  row(): ListRow | Promise<ListRow>;
}

/** Up to this share of the episodes, fetching each match is quicker than reading them all on threads. */
const MAX_SHARE_TO_FETCH = 0.2;

export async function* list(source: Source, question: ListQuestion): AsyncGenerator<ListRow> {
  const { limit = Number.POSITIVE_INFINITY } = question;
  if (!(limit >= 1)) throw new UsageError(`The limit must be 1 or more, not ${limit}.`);
  const sort = question.sort?.replace(/^-/, "");
  const filter = filterOf(question);
  const fields = fieldsOf({ ...filter, fields: sort === undefined ? [] : [sort] });
  const settings = { ...filter, rules: source.options.rules, sort, fields };
  const ranking = () => new Ranking(question.sort?.startsWith("-") ? -1 : 1, limit);

  let matches: AsyncIterable<Match> | readonly Match[] =
    ((filter || sort) && (await fromIndex(source, settings, ranking()))) || fromEpisodes(source, settings);
  if (sort !== undefined && !Array.isArray(matches)) {
    const ranked = ranking();
    for await (const match of matches) ranked.add(match);
    matches = ranked.result();
  }

  let given = 0;
  for await (const { value, row } of matches) {
    if (given === 0 && value === null) await source.checkFields(fields);
    yield await row();
    if (++given >= limit) return;
  }
  if (given === 0) await source.checkFields(fields);
}

/** The first matches in order. Ties stay as they came, and with a limit little is held. */
class Ranking {
  #matches: Match[] = [];
  readonly #direction: number;
  readonly #limit: number;

  constructor(direction: 1 | -1, limit: number) {
    this.#direction = direction;
    this.#limit = limit;
  }

  add(match: Match): void {
    if (this.#matches.push(match) > 2 * this.#limit + 1000) this.#matches = this.result();
  }

  result(): Match[] {
    const order = ({ value: a }: Match, { value: b }: Match) =>
      a == null || b == null ? Number(a == null) - Number(b == null) : this.#direction * compareValues(a, b);
    return this.#matches.sort(order).slice(0, this.#limit);
  }
}

async function* fromEpisodes(source: Source, settings: EpisodeFilter & RowSettings): AsyncGenerator<Match> {
  const skipped = { rejected: 0, filtered: 0 };
  for await (const { entries } of source.entries({ name: "list", settings }, skipped)) {
    for (const { value: row } of entries) {
      if (row) yield { value: row.sort_value, row: () => row };
      else source.countFiltered(skipped);
    }
  }
}

/**
 * Undefined unless the runs are free of problems and lie in plain files. Unsorted, they must also be indexed and have
 * few matches. Sorting always comes this way if it can, because it then holds places instead of rows.
 */
async function fromIndex(source: Source, settings: EpisodeFilter & RowSettings, ranking: Ranking) {
  const sorted = settings.sort !== undefined;
  if (settings.text !== undefined || source.hasStream() || !(sorted || source.isIndexed())) return undefined;
  const quiet = source.quiet();
  const wanted = digestFilter(settings);
  const skipped = { rejected: 0, filtered: 0 };
  const fetchers = new Map(source.runs.map((run) => [run, episodeFetcher(run, { ...source.options, lazy: true })]));
  let count = 0;
  for await (const { run, file, entries } of quiet.entries(await quiet.digestJobFor(settings), skipped, {
    index: true,
  })) {
    const fetch = fetchers.get(run) as ReturnType<typeof episodeFetcher>;
    const matchAt = (location: Parameters<typeof fetch>[0], place: Place, value: Match["value"]): Match => ({
      value,
      row: async () => listRow({ episode: await fetch(location), ...place }, settings),
    });
    for (const { location, line, value } of entries) {
      const { digest } = value;
      if (!digest || !wanted(digest)) continue;
      const [, parts, updates] = location;
      if (![...parts, ...updates].every(([, , , , plain]) => plain)) return undefined;
      const place = { file, line, kind: digest.kind, step: digest.step ?? undefined };
      ranking.add(matchAt(location, place, sortValue(digest, settings)));
      count++;
    }
    const many = !sorted && count > Math.max(100, quiet.progress.episodes * MAX_SHARE_TO_FETCH);
    if (skipped.rejected > 0 || many) return undefined;
  }
  if (skipped.rejected > 0) return undefined;
  source.progress.episodes += quiet.progress.episodes;
  source.progress.filtered += quiet.progress.episodes - count;
  return ranking.result();
}

type Place = Omit<Parameters<typeof listRow>[0], "episode">;
