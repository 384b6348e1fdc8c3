import { compareRuns } from "@episodekit/aggregates";
import { wording } from "@episodekit/aggregates/internal";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import type * as api from "./api.ts";
import { episodeView } from "./episode-view.ts";
import * as folds from "./folds.ts";
import type { Library } from "./library.ts";
import { choice, number, parseFilter, type Query } from "./query.ts";
import { toRow } from "./run-index.ts";

const PAGE_SIZE = 50;
const MAX_TASKS = 100;

const ANSWERS = {
  runs: (library: Library): api.RunList => ({ runs: library.names }),

  status: (library: Library, query: Query): api.RunStatus => library.index(query.run).status,

  async overview(library: Library, query: Query): Promise<api.Overview> {
    const by = choice(query, "by", ["agent", "env", "kind", "model", "step", "task"]) ?? "agent";
    const { value, ...progress } = await select(library, query).fold(`by ${by}`, () => folds.overview(by));
    return { ...progress, ...value };
  },

  async curves(library: Library, query: Query): Promise<api.Curves> {
    const { value, ...progress } = await select(library, query).fold("curves", folds.curves);
    return { ...progress, ...value };
  },

  async rows(library: Library, query: Query): Promise<api.RowPage> {
    const { value: entries, ...progress } = await inOrder(library, query);
    const lastPage = Math.ceil(entries.length / PAGE_SIZE);
    const offset = (Math.max(1, Math.min(Math.floor(number(query, "page") ?? 1), lastPage)) - 1) * PAGE_SIZE;
    const rows = entries.slice(offset, offset + PAGE_SIZE).map(toRow);
    return { ...progress, matched: entries.length, offset, pageSize: PAGE_SIZE, rows };
  },

  async neighbours(library: Library, query: Query): Promise<api.Neighbours> {
    const { value: entries, ...progress } = await inOrder(library, query);
    const at = entries.findIndex((entry) => entry.ref === query.episode);
    const beside = (distance: number) => (at >= 0 && entries[at + distance]?.ref) || null;
    return {
      ...progress,
      position: at < 0 ? null : at,
      matched: entries.length,
      pageSize: PAGE_SIZE,
      previous: beside(-1),
      next: beside(1),
    };
  },

  async episode(library: Library, query: Query): Promise<api.EpisodeAnswer> {
    const index = library.index(query.run);
    const entry = index.find(query.episode ?? "");
    if (entry) return { busy: false, fraction: 1, episode: episodeView(entry, await index.episode(entry)) };
    if (index.progress.busy) return { ...index.progress, episode: null };
    throw new HTTPException(404, { message: `This run has no episode "${query.episode}".` });
  },

  async compare(library: Library, query: Query): Promise<api.ComparisonAnswer> {
    const scores = (run: string | undefined) =>
      select(library, { ...query, run }).fold("tasks", () => folds.taskScores(parseFilter(query).agents));
    const [a, b] = await Promise.all([scores(query.run), scores(query.b)]);
    const whole = compareRuns(a.value, b.value, { pairBy: choice(query, "pair", ["key", "index"]) });
    const { pairs, only_in_a, only_in_b } = whole;
    return {
      busy: a.busy || b.busy,
      fraction: (a.fraction + b.fraction) / 2,
      comparison: {
        ...whole,
        pairs: pairs.filter((_, index) => index < MAX_TASKS || index >= pairs.length - MAX_TASKS),
        only_in_a: only_in_a.slice(0, MAX_TASKS),
        only_in_b: only_in_b.slice(0, MAX_TASKS),
      },
      unpaired: { a: only_in_a.length, b: only_in_b.length },
      cautions: wording.cautions(whole),
    };
  },
};

function select(library: Library, query: Query) {
  return library.selection(query.run, parseFilter(query));
}

function inOrder(library: Library, query: Query) {
  const key = choice(query, "sort", folds.SORT_KEYS);
  const descending = choice(query, "order", ["asc", "desc"]) === "desc";
  return select(library, query).fold(`order ${key} ${descending}`, () => folds.ordered(key, descending));
}

export function routes(library: Library): Hono {
  const app = new Hono();
  for (const [name, answer] of Object.entries(ANSWERS)) {
    app.get(`/${name}`, async (context) => {
      const text = JSON.stringify(await answer(library, context.req.query()));
      return context.body(text, 200, { "Content-Type": "application/json" });
    });
  }
  return app;
}
