// A report is this page with its data inside it. It answers here what the server would otherwise be asked.
import { digestFilter } from "@episodekit/aggregates";
import {
  conditionFields,
  excerptAround,
  FieldCheck,
  format,
  holdsFields,
  isIdOrStart,
  textPattern,
  withAgents,
} from "@episodekit/aggregates/internal";
import { HTTPException } from "hono/http-exception";
import { type Browsable, episode, group, neighbours, rows } from "../src/answers/browse.ts";
import { comparisonAnswer } from "../src/answers/comparison.ts";
import { metricKeys, parseFilter, type Query } from "../src/answers/query.ts";
import type { Answers, Entry, Report, ReportedRun } from "../src/api.ts";
import { textsOfEpisode } from "./texts.ts";

const DONE = { busy: false, fraction: 1 };

export const report: Report | undefined =
  JSON.parse(document.getElementById("report")?.textContent ?? "null") ?? undefined;

/** Says so if the report has only some of a run's episodes. */
export function sampleNote({ runs, maxBytes }: Report, id: string | undefined): string | undefined {
  const run = runs.find(({ name }) => name.id === id);
  if (!run || run.episodes.length >= run.status.episodes) return undefined;
  const kept = `${format.count(run.episodes.length)} of ${format.plural(run.status.episodes, "episode")}`;
  return `To stay near ${format.short(maxBytes / 1e6)} MB, this report has the transcripts of ${kept}: those that findings name, and a seeded sample. Figures, curves and findings cover the whole run.`;
}

export async function askReport(from: Report, name: keyof Answers, query: Query): Promise<Response> {
  try {
    return Response.json(await answer(from, name, query));
  } catch (error) {
    return new Response((error as Error).message, { status: 400 });
  }
}

function missing(what: string): never {
  throw new HTTPException(404, { message: `This report does not hold ${what}.` });
}

function answer({ runs, comparisons }: Report, name: keyof Answers, query: Query) {
  if (name === "runs") return { runs: runs.map((run) => run.name) };
  const run = runs.find((run) => run.name.id === query.run) ?? missing(`a run called "${query.run}"`);
  switch (name) {
    case "overview":
      return run.overviews[query.by ?? ""] ?? missing("this breakdown");
    case "metrics": {
      const chosen = metricKeys(query);
      return {
        ...run.metrics,
        curves: chosen.flatMap((key) => run.metrics.curves.filter((curve) => curve.key === key)),
      };
    }
    case "compare": {
      const found = comparisons.find(({ a, b }) => a === query.run && b === query.b);
      return {
        ...DONE,
        ...comparisonAnswer(found ?? missing("this comparison, only those with its first run"), query),
      };
    }
    case "tokens":
      return missing("tokens");
    case "status":
    case "curves":
    case "findings":
      return run[name];
    default:
      return { episode, group, neighbours, rows }[name](browsable(run), query);
  }
}

function checkFields(episodes: ReportedRun["episodes"], fields: readonly string[]): void {
  const check = new FieldCheck(fields, "episode of this report");
  for (const { digest } of episodes) {
    const absent = fields.find((name) => !holdsFields(digest, [name]));
    if (absent) missing(`"${absent}": it can be filtered by figures, rewards, metrics and a task's short fields`);
    check.add(digest);
  }
  if (check.problem) throw new RangeError(check.problem);
}

function browsable({ episodes }: ReportedRun): Browsable<Entry & ReportedRun["episodes"][number]> {
  const entries = episodes.map(({ digest, view }) => ({ ...view.row, digest, view }));
  return {
    async fold(_name, query, start) {
      const { text, ...filter } = parseFilter(query);
      checkFields(entries, conditionFields(filter));
      const [fold, wanted, pattern] = [
        start(),
        digestFilter(filter),
        text === undefined ? undefined : textPattern(text),
      ];
      const kept = entries.flatMap((entry) => {
        if (!wanted(entry.digest)) return [];
        if (!pattern || isIdOrStart(text ?? "", entry.id)) return [entry];
        const found = textsOfEpisode(entry.view).find((candidate) => pattern.test(candidate));
        return found === undefined ? [] : [{ ...entry, match: excerptAround(found, pattern) }];
      });
      for (const [position, { digest }] of kept.entries()) fold.add(withAgents(digest, filter.agents), position);
      return {
        ...DONE,
        value: fold.result(),
        at: (position) => kept[position] as (typeof kept)[number],
        positionOf: (ref) => kept.findIndex((entry) => entry.ref === ref),
      };
    },
    async find(ref) {
      const found = entries.filter((entry) => entry.ref.startsWith(ref));
      return found.find((entry) => entry.ref === ref) ?? (found.length === 1 ? found[0] : missing(`episode "${ref}"`));
    },
    view: async (entry) => entry.view,
  };
}
