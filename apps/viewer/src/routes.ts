import type { Selection } from "@episodekit/aggregates/tables";
import { UsageError } from "@episodekit/dataset";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { BROWSING, tableQuery } from "./answers/browse.ts";
import { comparisonAnswer } from "./answers/comparison.ts";
import * as figures from "./answers/figures.ts";
import { showing, withExamples } from "./answers/finding-episodes.ts";
import { field, number, parseFilter, type Query, shownFields } from "./answers/query.ts";
import { type Decode, tokensOf } from "./answers/tokens.ts";
import type { Answers, Compared } from "./api.ts";
import type { Library } from "./library.ts";
import type { OpenRun } from "./open-run.ts";

export function routes(library: Library, decode: Decode | undefined): Hono {
  const runOf = (query: Query) => library.open(query.run);

  /** The episodes of a run that a query is about, and a way to keep an answer for as long as they are the same. */
  async function episodesOf(run: OpenRun, query: Query) {
    const [filter, shown, key] = [parseFilter(query), shownFields(query), query.finding];
    const [tables, findings] = await Promise.all([run.tables(filter, shown), key ? run.findings.get() : undefined]);
    const version = findings && run.findings.version;
    function select() {
      const kept = tables.select(filter, shown);
      return key && findings ? showing(kept, findings, key) : kept;
    }
    const remember = <Answer extends object>(question: unknown, answer: () => Answer | Promise<Answer>) =>
      tables.remember([question, version], answer);
    return { tables, select, remember };
  }

  const ofSelection =
    <Answer extends object>(name: string, answer: (kept: Selection, query: Query) => Answer) =>
    async (query: Query) => {
      const { select, remember } = await episodesOf(runOf(query), query);
      return remember([name, query], () => answer(select(), query));
    };
  const browsing =
    <Name extends keyof typeof BROWSING>(name: Name) =>
    async (query: Query) => {
      const { tables, select, remember } = await episodesOf(runOf(query), tableQuery(name, query));
      const answer = (kept?: Selection) => BROWSING[name](tables.browse(kept), query) as Promise<Answers[Name]>;
      // Transcripts are large, and the page asks for them again only when the run has changed.
      return name === "episode" || name === "group" ? answer() : remember([name, query], () => answer(select()));
    };

  const answers: { [Name in keyof Answers]: (query: Query) => Promise<Answers[Name]> | Answers[Name] } = {
    runs() {
      // A tree of many runs takes a while. The page asks again, and then gets what was found.
      void library.lookForRuns();
      return { runs: library.names };
    },
    ranking: (query) => library.rankings.get({ ...parseFilter(query), by: field(query, "by") }),
    status: (query) => library.status(query.run),
    overview: ofSelection("overview", figures.overview),
    curves: ofSelection("curves", figures.curves),
    findings: async (query) => withExamples(await runOf(query).findings.get()),
    metrics: async (query) => figures.metrics(await runOf(query).metrics.get(), query),
    rows: browsing("rows"),
    neighbours: browsing("neighbours"),
    episode: browsing("episode"),
    group: browsing("group"),
    async tokens(query) {
      const tables = await runOf(query).tables();
      const { episode } = await tables.item(tables.browse().find(query.episode ?? ""));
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
