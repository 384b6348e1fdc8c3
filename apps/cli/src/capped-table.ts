import { format } from "@episodekit/utils";
import { paint, table } from "./layout.ts";

interface Layout {
  readonly heading: string[];
  readonly align: string;
  readonly most: number;
  /** What an item is called. */
  readonly noun: string;
  /** The flag that lists them all. */
  readonly flag?: string;
}

/** A heading and the rows of the first items, then how many more there are. Nothing if there are none. */
export function cappedTable<Item>(
  items: readonly Item[],
  { heading, align, most, noun, flag = "--json" }: Layout,
  row: (item: Item) => string[],
): string[] {
  if (items.length === 0) return [];
  const more = items.length - most;
  const lines = table([heading, ...items.slice(0, most).map(row)], align);
  return more > 0 ? [...lines, paint("dim", `and ${format.plural(more, `more ${noun}`)}, which ${flag} lists`)] : lines;
}
