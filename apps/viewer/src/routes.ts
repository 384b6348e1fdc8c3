import type { Selection } from "@episodekit/aggregates/tables";
import { UsageError } from "@episodekit/dataset";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { BROWSING, filterFor } from "./answers/browse.ts";
import { comparisonAnswer } from "./answers/comparison.ts";
import * as figures from "./answers/figures.ts";
import { number, parseFilter, type Query } from "./answers/query.ts";
import { type Decode, tokensOf } from "./answers/tokens.ts";
import type { Answers, Compared } from "./api.ts";
import type { Library } from "./library.ts";

export function routes(library: Library, decode: Decode | undefined): Hono {
  const runOf = (query: Query) => library.open(query.run);

  const ofSelection =
    <Answer extends object>(name: string, answer: (kept: Selection, query: Query) => Answer) =>
    async (query: Query) => {
      const filter = parseFilter(query);
      const tables = await runOf(query).tables(filter);
      return tables.remember([name, query], () => answer(tables.select(filter), query));
    };
  const browsing =
    <Name extends keyof typeof BROWSING>(name: Name) =>
    async (query: Query) => {
      const filter = filterFor(name, query);
      const tables = await runOf(query).tables(filter);
      const answer = () => BROWSING[name](tables.browse(filter), query) as Promise<Answers[Name]>;
      // Transcripts are large, and the page asks for them again only when the run has changed.
      return name === "episode" || name === "group" ? answer() : tables.remember([name, query], answer);
    };

  const answers: { [Name in keyof Answers]: (query: Query) => Promise<Answers[Name]> | Answers[Name] } = {
    runs() {
      // A tree of many runs takes a while. The page asks again, and then gets what was found.
      void library.lookForRuns();
      return { runs: library.names };
    },
    status: (query) => library.status(query.run),
    overview: ofSelection("overview", figures.overview),
    curves: ofSelection("curves", figures.curves),
    findings: (query) => runOf(query).findings.get(),
    metrics: async (query) => figures.metrics(await runOf(query).metrics.get(), query),
    rows: browsing("rows"),
    neighbours: browsing("neighbours"),
    episode: browsing("episode"),
    group: browsing("group"),
    async tokens(query) {
      const tables = await runOf(query).tables();
      const { episode } = await tables.item(tables.browse({}).find(query.episode ?? ""));
      const trace = episode.traces[(number(query, "trace") ?? 1) - 1];
      if (!trace) throw new HTTPException(404, { message: "There is no such trace." });
      return tokensOf(trace, decode);
    },
    async compare(query) {
      const filter = parseFilter(query);
      const [a, b] = await Promise.all([runOf(query).tables(filter), library.open(query.b).tables(filter)]);
      // A comparison is kept for as long as both readings are.
      const byB = await a.remember(["compare", filter, query.pair], () => new WeakMap<object, Compared>());
      if (!byB.has(b)) byB.set(b, figures.compare(a.select(filter), b.select(filter), query));
      return comparisonAnswer(byB.get(b) as Compared, query);
    },
  };

  const app = new Hono();
  for (const [name, answer] of Object.entries(answers)) {
    app.get(`/${name}`, async (context) => {
      try {
        const text = JSON.stringify(await answer(context.req.query()));
        return context.body(text, 200, { "Content-Type": "application/json" });
      } catch (error) {
        throw error instanceof UsageError ? new HTTPException(400, { message: error.message }) : error;
      }
    });
  }
  return app;
}
