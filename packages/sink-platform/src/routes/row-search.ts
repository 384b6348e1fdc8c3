import * as z from "zod";
import type { Api } from "../api.ts";

const MAX_PAGE = 1000;
const SCAN_PAGE = 100;

const pageShape = z.object({ samples: z.array(z.object({ sample_id: z.unknown() })), total: z.number() });

/** Looks for rows in a table that is read by pages. It remembers how far it got, so a failed read costs one page. */
export class RowSearch {
  readonly #found = new Set<string>();
  readonly #api: Api;
  readonly #path: string;
  readonly #wanted: ReadonlySet<string>;
  readonly #filter: { readonly step?: number };
  #nextPage = 1;

  constructor(api: Api, path: string, sampleIds: readonly string[], filter: { readonly step?: number } = {}) {
    this.#api = api;
    this.#path = path;
    this.#wanted = new Set(sampleIds);
    this.#filter = filter;
  }

  /** The wanted rows that the table holds, given that `known` of its rows are other rows of ours. */
  async after(known: number, signal: AbortSignal): Promise<ReadonlySet<string>> {
    const surplus = (await this.#read(1, 1, signal)) - known;
    if (surplus < 0) return this.anywhere(signal);
    const expected = Math.min(surplus, this.#wanted.size);
    const limit = alignedLimit(known, expected);
    const done = () => this.#found.size >= expected;
    for (let page = Math.floor(known / limit) + 1; !done() && (page - 1) * limit < known + expected; page++) {
      await this.#read(page, limit, signal);
    }
    // Otherwise the table has another writer, or is not in order of arrival.
    return done() ? this.#found : this.anywhere(signal);
  }

  /** The wanted rows that the table holds. */
  async anywhere(signal: AbortSignal): Promise<ReadonlySet<string>> {
    while ((await this.#read(this.#nextPage, SCAN_PAGE, signal)) > this.#nextPage * SCAN_PAGE) this.#nextPage++;
    return this.#found;
  }

  /** Notes the wanted rows of a page, and returns the size of the table. */
  async #read(page: number, limit: number, signal: AbortSignal) {
    const query = { ...this.#filter, page, limit };
    const { samples, total } = await this.#api.call("GET", this.#path, { query, reply: pageShape, signal });
    for (const { sample_id } of samples) if (this.#wanted.has(`${sample_id}`)) this.#found.add(`${sample_id}`);
    return total;
  }
}

/** A page size near `count` for which a page starts as little before `offset` as can be. A row may be megabytes. */
function alignedLimit(offset: number, count: number): number {
  const least = Math.min(Math.max(count, 1), MAX_PAGE / 2);
  const sizes = Array.from({ length: least + 1 }, (_, index) => least + index);
  return sizes.reduce((best, size) => (offset % size < offset % best ? size : best));
}
