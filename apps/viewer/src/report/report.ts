import type { Selection } from "@episodekit/aggregates/tables";
import { copyStream, parquetRows } from "@episodekit/dataset";
import { findRuns, type SavedRun } from "@episodekit/reader";
import { createRedactor, type RedactionReport, type RedactOptions } from "@episodekit/redact";
import { loadSources } from "@episodekit/sources";
import { ends } from "../answers/comparison.ts";
import { compare } from "../answers/figures.ts";
import type { Compared, ReportedRun } from "../api.ts";
import { idOf } from "../run-ids.ts";
import type { ViewerOptions } from "../viewer.ts";
import { reportHtml } from "./html.ts";
import { rankingOf } from "./ranking.ts";
import { reportRun } from "./reported-run.ts";

const MAX_BYTES = 20e6;
/** At each end of a comparison's lists. */
const MAX_TASKS = 500;

export interface ReportOptions
  extends Pick<ViewerOptions, "rules" | "parquet" | "sources">,
    Pick<RedactOptions, "secrets"> {
  /** Past about this size, it keeps the episodes that findings name and a seeded sample. The default is 20 MB. */
  readonly maxBytes?: number | undefined;
}

export interface HtmlReport {
  readonly html: string;
  /** For each run: its episodes, how many of their transcripts were kept, and how many records could not be read. */
  readonly runs: readonly { id: string; episodes: number; kept: number; rejected: number }[];
  readonly redaction: RedactionReport;
}

/**
 * The viewer's page with these runs, or those at these paths, inside it, redacted. It opens from disk, with no server and no network.
 *
 * @example
 * ```ts
 * const { html } = await createReport(["outputs/my-training"]);
 * await writeFile("report.html", html);
 * ```
 */
export async function createReport(
  runs: readonly (string | SavedRun)[],
  options: ReportOptions = {},
): Promise<HtmlReport> {
  const { rules, parquet = parquetRows, secrets, maxBytes = MAX_BYTES } = options;
  if (!(maxBytes > 0)) throw new RangeError(`A report's size must be above 0, not ${maxBytes}.`);
  const paths = runs.filter((run) => typeof run === "string");
  const found = [
    ...(await findRuns(paths, { parquet, sources: await loadSources(options.sources) })),
    ...runs.filter((run) => typeof run !== "string"),
  ];
  const redaction = { secrets, configs: found.map(({ config }) => config) };
  const redactors = { counting: createRedactor(redaction), other: createRedactor(redaction) };
  const { text } = redactors.other;
  const named = found.map(({ name, path, label }) => ({ name: text(name), path: text(path), label: text(label) }));

  const read: { reported: ReportedRun; all: Selection }[] = [];
  for (const [at, run] of found.entries()) {
    const stream = run.path === "-" ? copyStream(run) : undefined;
    try {
      await stream?.ended;
      const id = idOf(named[at] as (typeof named)[number], named);
      read.push(
        await reportRun(id, stream?.run ?? run, redactors, { rules, parquet, maxBytes: maxBytes / found.length }),
      );
    } finally {
      await stream?.close();
    }
  }

  const [first, ...others] = read;
  const comparisons = [];
  for (const [a, b] of first ? others.flatMap((other) => [[first, other] as const, [other, first] as const]) : []) {
    const compared = cutShort(compare(a.all, b.all, {}));
    comparisons.push({ ...compared, a: a.reported.name.id, b: b.reported.name.id });
  }
  const ranking = rankingOf(read.map(({ reported, all }) => ({ id: reported.name.id, all })));
  const reported = read.map((run) => run.reported);
  return {
    html: await reportHtml({ runs: reported, comparisons, ranking, maxBytes }),
    runs: reported.map(({ status: { id, episodes, rejected }, ...run }) => ({
      id,
      episodes,
      kept: run.episodes.length,
      rejected,
    })),
    redaction: redactors.counting.report(),
  };
}

function cutShort({ comparison, cautions }: Compared): Compared {
  const { pairs, only_in_a, only_in_b } = comparison;
  if (Math.max(pairs.length, only_in_a.length, only_in_b.length) <= 2 * MAX_TASKS) return { comparison, cautions };
  const lists = {
    pairs: ends(pairs, MAX_TASKS),
    only_in_a: ends(only_in_a, MAX_TASKS),
    only_in_b: ends(only_in_b, MAX_TASKS),
  };
  const note = `This report has only the first and last ${MAX_TASKS} of each list of tasks. The verdict is of all of them.`;
  return { comparison: { ...comparison, ...lists }, cautions: [...cautions, note] };
}
