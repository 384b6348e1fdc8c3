import { type EpisodeFilter, lastReply, summaryTrace } from "@episodekit/aggregates";
import { conditionFields, FieldCheck, Selection } from "@episodekit/aggregates/tables";
import type { Snapshot } from "@episodekit/dataset";
import type { EpisodeItem } from "@episodekit/reader";
import type { Episode } from "@episodekit/schema";
import { errorMessage } from "@episodekit/utils";
import { HTTPException } from "hono/http-exception";
import { LRUCache } from "lru-cache";
import type { Browsed } from "./answers/browse.ts";
import { episodeView } from "./answers/episode-view.ts";
import { Refs } from "./answers/refs.ts";

const MAX_ANSWERS = 32;
const REPLY_LENGTH = 120;

/** The start of an episode's last reply. */
export function replyOf(episode: Episode): string {
  const trace = summaryTrace(episode);
  return trace ? lastReply(trace).slice(0, REPLY_LENGTH) : "";
}

/** One reading of a run, and the answers that have been made of it. */
export class RunTables {
  readonly snapshot: Snapshot;
  /** The first few, as `file:line: cause`. */
  readonly problems: readonly string[];
  readonly #answers = new LRUCache<string, object>({ max: MAX_ANSWERS });
  #refs: Refs | undefined;

  constructor(snapshot: Snapshot, problems: readonly string[]) {
    this.snapshot = snapshot;
    this.problems = problems;
  }

  /** The page asks the same again and again, to follow a run that may grow. */
  async remember<Answer extends object>(question: unknown, answer: () => Answer | Promise<Answer>): Promise<Answer> {
    const key = JSON.stringify(question);
    const known = (this.#answers.get(key) as Answer | undefined) ?? (await answer());
    this.#answers.set(key, known);
    return known;
  }

  /** The episodes that a filter keeps, with only the traces of its agents. Refuses a field that no episode has. */
  select(filter: EpisodeFilter, shown: readonly string[] = []): Selection {
    const all = new Selection(this.snapshot.tables);
    const { problem } = new FieldCheck([...conditionFields(filter), ...shown]).add(all);
    if (problem) throw new HTTPException(400, { message: problem });
    return this.snapshot.select({ ...filter, fields: shown }).withAgents(filter.agents);
  }

  /** By default it has every episode once, superseded ones too. */
  browse(kept = this.snapshot.distinct()): Browsed {
    const { snapshot } = this;
    this.#refs ??= new Refs(snapshot.tables);
    const { ref, find } = this.#refs;
    const entryOf = (row: number, { episode }: EpisodeItem) => ({
      ref: ref(row),
      reply: replyOf(episode),
      match: snapshot.match(row),
    });
    return {
      kept,
      ref,
      find,
      entry: async (row) => entryOf(row, await this.item(row, { lazy: true })),
      view: async (row) => {
        const item = await this.item(row);
        return episodeView(entryOf(row, item), item, snapshot.tables, row);
      },
    };
  }

  /** The run may have been rewritten since it was read. */
  item(row: number, options?: { lazy: boolean }): Promise<EpisodeItem> {
    const notFound = (error: unknown) => Promise.reject(new HTTPException(404, { message: errorMessage(error) }));
    return this.snapshot.item(row, options).catch(notFound);
  }
}
