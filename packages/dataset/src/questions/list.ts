import type { FieldName } from "@episodekit/aggregates";
import { fieldOf, sorted, sortValue } from "@episodekit/aggregates/tables";
import type { Filter } from "../filter.ts";
import type { Source } from "../source.ts";
import { UsageError } from "../usage-error.ts";
import { type ListRow, listRow } from "./list-row.ts";

export interface ListQuestion extends Filter {
  /** A field to sort by, lowest first, or `-FIELD` for highest first. Episodes without it come last. */
  readonly sort?: FieldName | undefined;
  /** The most rows to give. */
  readonly limit?: number | undefined;
}

export async function* list(source: Source, question: ListQuestion): AsyncGenerator<ListRow> {
  const { limit = Number.POSITIVE_INFINITY, sort } = question;
  if (!(limit >= 1)) throw new UsageError(`The limit must be 1 or more, not ${limit}.`);
  const field = sort?.replace(/^-/, "");
  const fields = field === undefined ? [] : [field];
  let given = 0;
  // Unsorted, the rows come as the episodes are read.
  for await (const { snapshot, kept } of source.batches({
    ...question,
    fields,
    showsEpisodes: true,
    whole: !!field,
    forgets: true,
  })) {
    const judged = kept.withAgents(question.agents);
    for (const row of (sort ? sorted(judged, sort) : kept).rows) {
      const shown: ListRow = listRow(await snapshot.item(row, { lazy: true }), kept, row);
      if (field) shown.sort_value = sortValue(fieldOf(field), judged, row);
      yield shown;
      if (++given >= limit) return;
    }
  }
}
