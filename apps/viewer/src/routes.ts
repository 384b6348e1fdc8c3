import { UsageError } from "@episodekit/dataset";
import type { LiveEntry, LiveRun } from "@episodekit/dataset/internal";
import { errorMessage } from "@episodekit/utils";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import * as browse from "./answers/browse.ts";
import { comparisonAnswer } from "./answers/comparison.ts";
import { episodeView } from "./answers/episode-view.ts";
import * as figures from "./answers/figures.ts";
import { number, parseFilter, type Query } from "./answers/query.ts";
import { type Decode, tokensOf } from "./answers/tokens.ts";
import type { Answers } from "./api.ts";
import type { Library } from "./library.ts";

const notFound = (message: string) => new HTTPException(404, { message });

/** The run may have been rewritten since it was last scanned. */
const read = (run: LiveRun, entry: LiveEntry) =>
  run.episode(entry).catch((error) => Promise.reject(notFound(errorMessage(error))));

function browsable(run: LiveRun): browse.Browsable<LiveEntry> {
  return {
    fold: (name, query, start) => run.fold(name, parseFilter(query), start),
    async find(ref) {
      const { entry, busy } = await run.find(ref);
      if (ref && (entry || busy)) return entry;
      throw notFound(`This run has no episode "${ref}".`);
    },
    view: async (entry) => episodeView(entry, await read(run, entry)),
  };
}

export function routes(library: Library, decode: Decode | undefined): Hono {
  const runOf = (query: Query) => library.open(query.run);
  const answers: { [Name in keyof Answers]: (query: Query) => Promise<Answers[Name]> | Answers[Name] } = {
    runs() {
      // A tree of many runs takes a while. The page asks again, and then gets what was found.
      void library.lookForRuns();
      return { runs: library.names };
    },
    status: (query) => library.status(query.run),
    overview: (query) => figures.overview(runOf(query), query),
    curves: (query) => figures.curves(runOf(query), query),
    findings: (query) => figures.findings(runOf(query)),
    metrics: (query) => figures.metrics(runOf(query), query),
    rows: (query) => browse.rows(browsable(runOf(query)), query),
    neighbours: (query) => browse.neighbours(browsable(runOf(query)), query),
    episode: (query) => browse.episode(browsable(runOf(query)), query),
    group: (query) => browse.group(browsable(runOf(query)), query),
    async tokens(query) {
      const run = runOf(query);
      const entry = await browsable(run).find(query.episode ?? "");
      const trace = entry && (await read(run, entry)).traces[(number(query, "trace") ?? 1) - 1];
      if (!trace) throw notFound("There is no such trace.");
      return tokensOf(trace, decode);
    },
    async compare(query) {
      const { busy, fraction, ...compared } = await figures.compare(runOf(query), library.open(query.b), query);
      return { busy, fraction, ...comparisonAnswer(compared, query) };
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
