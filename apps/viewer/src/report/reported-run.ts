import { digestEpisode, digestSignals, type EpisodeSignals } from "@episodekit/aggregates";
import { attemptsKey, EpisodeTables, Selection } from "@episodekit/aggregates/tables";
import { diagnosisOf, openDataset, runWarnings } from "@episodekit/dataset";
import { type EpisodeItem, readAt, type SavedRun } from "@episodekit/reader";
import type { Redactor } from "@episodekit/redact";
import type { Episode } from "@episodekit/schema";
import { groupBy } from "@episodekit/utils";
import { episodeView } from "../answers/episode-view.ts";
import * as figures from "../answers/figures.ts";
import { examplesOf, withExamples } from "../answers/finding-episodes.ts";
import { withKeys } from "../answers/findings.ts";
import { groupSummary } from "../answers/group.ts";
import { Refs } from "../answers/refs.ts";
import { BREAKDOWNS, type Metrics, type ReportedRun } from "../api.ts";
import { describeRun } from "../library.ts";
import { MetricTable } from "../metric-log.ts";
import type { OpenRunOptions } from "../open-run.ts";
import { replyOf } from "../run-tables.ts";
import { Sample, sizeOf } from "./sample.ts";

/** Of a run's size in the report, the most that its logged metrics take. */
const METRICS_SHARE = 0.2;

type Kept = ReportedRun["episodes"][number] & { readonly row: number };

export interface Redactors {
  /** Sees each episode once, so that its counts are right. */
  readonly counting: Redactor;
  readonly other: Redactor;
}

/**
 * What a report holds of a run, and its episodes for further questions. Every figure is taken from redacted episodes, since
 * an error's first words or a task's prompt, once cut short, might no longer be recognised as a secret.
 */
export async function reportRun(
  id: string,
  run: SavedRun,
  { counting, other }: Redactors,
  { maxBytes, rules, parquet }: OpenRunOptions & { readonly maxBytes: number },
): Promise<{ reported: ReportedRun; all: Selection }> {
  const tables = new EpisodeTables();
  const places: Pick<EpisodeItem, "file" | "line" | "location">[] = [];
  const signals: EpisodeSignals[] = [];
  function kept(row: number, episode: Episode): Kept {
    const { file, line } = places[row] as (typeof places)[number];
    const entry = { ref: episode.id, reply: replyOf(episode), match: null };
    const view = episodeView(entry, { episode, file: other.text(file), line }, tables, row);
    // Token ids spell out the text that was redacted, so a report has none.
    const traces = view.traces.map((trace) => ({ ...trace, signals: [] }));
    return { row, digest: tables.digest(row), view: { ...view, traces } };
  }

  const sample = new Sample<Kept>(maxBytes);
  const dataset = await openDataset(run, { rules, index: false, ...(parquet && { parquet }) });
  for await (const item of dataset.episodes()) {
    const { kind, step, file, line, location } = item;
    const episode = counting.episode(item.episode);
    const row = tables.add(digestEpisode(episode, { rules, kind, step }));
    places.push({ file, line, location });
    signals.push(digestSignals(episode));
    sample.offer(attemptsKey(tables, row) ?? episode.id, () => kept(row, episode));
  }

  const { episodes: read, rejected, nonFinite, duplicates, superseded } = dataset.progress;
  const [all, refs] = [new Selection(tables), new Refs(tables)];
  const rows = { runs: [run], run: () => run, signals: (row: number) => signals[row], id: async () => "" };
  const findings = withKeys(await diagnosisOf(rows, all, { rules, allEpisodes: true }));
  const [curves, totals] = [figures.curves(all), figures.totalsOf(all)];
  const overviews = Object.fromEntries(BREAKDOWNS.map((by) => [by, figures.overview(all, { by }, totals)]));
  const metrics = fittingMetrics(await MetricTable.read(run), other, maxBytes * METRICS_SHARE);

  const episodes = new Map<number, Kept>();
  let room = maxBytes - sizeOf([withExamples(findings), curves, overviews, metrics]);
  // A run that fits is kept whole.
  const sampled = sample.take(maxBytes);
  if (sampled.length < all.rows.length || sizeOf(sampled) > room) {
    async function keep(row: number) {
      if (episodes.has(row)) return;
      episodes.set(row, kept(row, other.episode(await readAt(run, places[row]?.location ?? "", { parquet }))));
      room -= sizeOf(episodes.get(row));
    }
    const named = findings.findings.flatMap((finding) => examplesOf(finding).map(refs.find));
    for (const row of named) await keep(row);
    // An episode makes sense beside its group, but half the room is the sample's.
    const groups = new Set<string | null>(named.flatMap((row) => attemptsKey(tables, row) ?? []));
    for (const row of all.rows) if (room > maxBytes / 2 && groups.has(attemptsKey(tables, row))) await keep(row);
  }
  for (const episode of sample.take(room)) episodes.set(episode.row, episode);

  const keptIds = new Set([...episodes.values()].map(({ digest }) => digest.id));
  const keptFindings = findings.findings.map((finding) => ({
    ...finding,
    episodes: finding.episodes.filter((shownBy) => keptIds.has(shownBy)),
  }));
  const partialGroups = [...groupBy(all.rows, (row) => attemptsKey(tables, row))].flatMap(([key, members]) => {
    const isPartial = members.some((row) => episodes.has(row)) && !members.every((row) => episodes.has(row));
    return key !== null && isPartial ? [[key, groupSummary(all.withRows(members))] as const] : [];
  });

  const name = describeRun(id, run);
  const reported: ReportedRun = {
    name: {
      ...name,
      path: other.text(name.path),
      model: name.model && other.text(name.model),
      environments: [...new Set([...name.environments.map(other.text), ...figures.facets(tables).envs])].filter(
        Boolean,
      ),
    },
    status: {
      ...figures.facets(tables),
      id,
      episodes: all.rows.length,
      rejected,
      // A refused line was never redacted, and the reason can quote it.
      problems: [],
      warnings: runWarnings(run, read - duplicates, nonFinite, { duplicates, superseded }).map(other.text),
      version: 0,
      read: null,
      updating: false,
      failure: null,
    },
    findings: JSON.parse(JSON.stringify({ ...findings, findings: keptFindings }), (key, value) =>
      key === "run" ? null : value,
    ),
    curves,
    overviews,
    partialGroups,
    metrics,
    episodes: [...episodes.values()]
      .sort((a, b) => a.row - b.row)
      .map(({ row, digest, view }) => ({ digest, view: { ...view, row: { ...view.row, ref: refs.ref(row) } } })),
  };
  return { reported, all };
}

/** Short keys go first: they are the headline figures. */
function fittingMetrics(table: MetricTable, redactor: Redactor, maxBytes: number): Metrics {
  const curves = [];
  let room = maxBytes;
  for (const key of table.keys.sort((a, b) => a.length - b.length)) {
    const curve = { ...table.curve(key), key: redactor.text(key) };
    room -= sizeOf(curve);
    if (room < 0) break;
    curves.push(curve);
  }
  const omitted = table.keys.length - curves.length;
  return { keys: curves.map(({ key }) => key), curves, rejected: table.rejected, omitted };
}
