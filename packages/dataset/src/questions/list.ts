import type { Filter } from "../filter.ts";
import type { Source } from "../source.ts";
import { type ListRow, listRow } from "./list-row.ts";

export async function* list(source: Source, filter: Filter): AsyncGenerator<ListRow> {
  for await (const item of source.episodes(filter)) yield listRow(item, source.options);
}
