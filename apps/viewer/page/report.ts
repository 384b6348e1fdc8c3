// A report is this page with its data inside it. It answers here what the server would otherwise be asked.
import {
  conditionFields,
  EpisodeTables,
  excerptAround,
  FieldCheck,
  holdsFields,
  isIdOrStart,
  Selection,
  selectionFilter,
  textPattern,
} from "@episodekit/aggregates/tables";
import { format } from "@episodekit/utils";
import { HTTPException } from "hono/http-exception";
import { BROWSING, type Browsed, tableQuery } from "../src/answers/browse.ts";
import { comparisonAnswer } from "../src/answers/comparison.ts";
import { showing, withExamples } from "../src/answers/finding-episodes.ts";
import { metricKeys, parseFilter, type Query, shownFields } from "../src/answers/query.ts";
import type { Answers, EpisodeView, Report, ReportedRun } from "../src/api.ts";
import { textsOfEpisode } from "./texts.ts";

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

async function answer({ runs, comparisons, ranking }: Report, name: keyof Answers, query: Query) {
  if (name === "runs") return { runs: runs.map((run) => run.name) };
  if (name === "ranking") return ranking;
  const run = runs.find((run) => run.name.id === query.run) ?? missing(`a run called "${query.run}"`);
  switch (name) {
    case "overview":
      return run.overviews[query.by ?? ""] ?? missing("this breakdown");
    case "metrics": {
      const chosen = metricKeys(query, run.metrics.keys);
      return {
        ...run.metrics,
        curves: chosen.flatMap((key) => run.metrics.curves.filter((curve) => curve.key === key)),
      };
    }
    case "compare": {
      const found = comparisons.find(({ a, b }) => a === query.run && b === query.b);
      return comparisonAnswer(found ?? missing("this comparison, only those with its first run"), query);
    }
    case "tokens":
      return missing("tokens");
    case "status":
    case "curves":
      return run[name];
    case "findings":
      return withExamples(run.findings);
    case "group": {
      const group = await BROWSING.group(browse(run, {}), query);
      return { ...group, summary: new Map(run.partialGroups).get(query.group ?? "") ?? group.summary };
    }
    default:
      return BROWSING[name](browse(run, tableQuery(name, query)), query);
  }
}

/** A report has only the episodes that count, and not where they came from. */
const OF_LIVE_RUNS = ["run", "attempt", "superseded"];

function checkFields(all: Selection, fields: readonly string[]): void {
  const absent = fields.find((name) => OF_LIVE_RUNS.includes(name) || !holdsFields(all.tables, [name]));
  if (absent) missing(`"${absent}": it can be filtered by figures, rewards, metrics and a task's short fields`);
  const { problem } = new FieldCheck(fields, "episode of this report").add(all);
  if (problem) throw new RangeError(problem);
}

function browse({ episodes, findings }: ReportedRun, query: Query): Browsed {
  const { text: _, ...filter } = parseFilter(query);
  const text = query.text || undefined;
  const all = new Selection(new EpisodeTables(episodes.map(({ digest }) => digest)));
  checkFields(all, [...conditionFields(filter), ...shownFields(query)]);
  if (filter.where?.some((condition) => /^[^=~]*=~/.test(condition)))
    missing("the means to match a pattern: write ~ for =~");
  const view = (row: number) => episodes[row]?.view as EpisodeView;
  const ref = (row: number) => view(row).row.ref;
  const pattern = textPattern(text ?? "");
  /** Null for an episode that is kept without a match to show, and undefined for one that is not kept. */
  function matchAt(row: number): string | null | undefined {
    if (text === undefined || isIdOrStart(text, view(row).row.id)) return null;
    const found = textsOfEpisode(view(row)).find((candidate) => pattern.test(candidate));
    return found && excerptAround(found, pattern);
  }
  const kept = selectionFilter(filter)(query.finding ? showing(all, findings, query.finding) : all).filter(
    (row) => matchAt(row) !== undefined,
  );
  return {
    kept: kept.withAgents(filter.agents),
    ref,
    find(wanted) {
      const found = all.rows.filter((row) => ref(row).startsWith(wanted));
      const only = found.length === 1 ? found[0] : undefined;
      return found.find((row) => ref(row) === wanted) ?? only ?? missing(`episode "${wanted}"`);
    },
    entry: async (row) => ({ ...view(row).row, match: matchAt(row) ?? null }),
    view: async (row) => view(row),
  };
}
