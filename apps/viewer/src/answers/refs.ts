import type { EpisodeTables } from "@episodekit/aggregates/tables";
import { HTTPException } from "hono/http-exception";

/** What links call the episodes of a run: each one's id, with a suffix if an earlier one has that id too. */
export class Refs {
  readonly #ids: readonly string[];
  readonly #firstRows = new Map<string, number>();

  constructor(tables: EpisodeTables) {
    this.#ids = Array.from({ length: tables.sizes.episodes }, (_, row) => tables.columns.episodes.id.at(row));
    for (let row = tables.sizes.episodes - 1; row >= 0; row--) this.#firstRows.set(this.#ids[row] as string, row);
  }

  readonly ref = (row: number): string => {
    const id = this.#ids[row] as string;
    return this.#firstRows.get(id) === row ? id : `${id}~${row + 1}`;
  };

  /** The row of the episode with this ref, or whose id starts so. */
  readonly find = (ref: string): number => {
    const suffixed = Number(/~(\d+)$/.exec(ref)?.[1]) - 1;
    const exact =
      this.#firstRows.get(ref) ?? (suffixed in this.#ids && this.ref(suffixed) === ref ? suffixed : undefined);
    if (exact !== undefined) return exact;
    const [id, rival] = new Set(this.#ids.filter((whole) => ref && whole.startsWith(ref)));
    if (id === undefined) throw new HTTPException(404, { message: `This run has no episode "${ref}".` });
    if (rival === undefined) return this.#firstRows.get(id) as number;
    throw new HTTPException(400, { message: `Several episodes match ${ref}, such as ${id} and ${rival}.` });
  };
}
