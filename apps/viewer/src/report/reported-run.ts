import { digestEpisode } from "@episodekit/aggregates";
import { attemptsKey, groupMembers } from "@episodekit/aggregates/internal";
import { type LiveEntry, LiveRun, type LiveRunOptions } from "@episodekit/dataset/internal";
import type { EpisodeItem, SavedRun } from "@episodekit/reader";
import type { Redactor } from "@episodekit/redact";
import type { Episode } from "@episodekit/schema";
import { toRow } from "../answers/browse.ts";
import { episodeView } from "../answers/episode-view.ts";
import * as figures from "../answers/figures.ts";
import { BREAKDOWNS, type EpisodeView, type Metrics, type Progress, type ReportedRun } from "../api.ts";
import { describeRun } from "../library.ts";
import { Sample, sizeOf } from "./sample.ts";

/** Of a run's size in the report, the most that its logged metrics take. */
const METRICS_SHARE = 0.2;

export interface Redactors {
  /** Sees each episode once, so that its counts are right. */
  readonly counting: Redactor;
  readonly other: Redactor;
}

/** Asks until the answer covers the whole run. */
export async function whole<Answer extends Progress>(ask: () => Promise<Answer>): Promise<Answer> {
  for (;;) {
    const answer = await ask();
    if (!answer.busy) return answer;
  }
}

/**
 * What a report holds of a run, and the run for further questions. Every figure is taken from redacted episodes, since
 * an error's first words or a task's prompt, once cut short, might no longer be recognised as a secret.
 */
export async function reportRun(
  id: string,
  run: SavedRun,
  { counting, other }: Redactors,
  { maxBytes, ...options }: LiveRunOptions & { readonly maxBytes: number },
): Promise<{ reported: ReportedRun; live: LiveRun }> {
  function kept(entry: Omit<LiveEntry, "location">, episode: Episode) {
    const view = episodeView({ ...entry, file: other.text(entry.file) }, episode);
    // Token ids spell out the text that was redacted, so a report has none.
    const traces = view.traces.map((trace) => ({ ...trace, signals: [] }));
    return { digest: entry.digest, view: { ...view, traces } satisfies EpisodeView };
  }
  const sample = new Sample<ReportedRun["episodes"][number] & { position: number }>(maxBytes);
  let count = 0;
  function transform({ episode: original, kind, step, file, line }: EpisodeItem): Episode {
    const [episode, position] = [counting.episode(original), count++];
    const digest = digestEpisode(episode, { rules: options.rules, kind, step });
    const entry = { ref: episode.id, reply: "", match: null, digest, file, line };
    sample.offer(attemptsKey(digest) ?? episode.id, () => ({ ...kept(entry, episode), position }));
    return episode;
  }
  const live = new LiveRun(run, { ...options, transform });
  await live.read();
  const status = await live.status();
  if (status.failure !== null) throw new Error(`${run.label} could not be read to its end: ${status.failure}`);

  const findings = await whole(() => figures.findings(live));
  const curves = await whole(() => figures.curves(live, {}));
  const overviews: Record<string, ReportedRun["overviews"][string]> = {};
  for (const by of BREAKDOWNS) overviews[by] = await whole(() => figures.overview(live, { by }));
  const metrics = await fittingMetrics(live, other, maxBytes * METRICS_SHARE);

  const { at, positionOf } = await whole(() => live.fold("none", {}, () => ({ add() {}, result() {} })));
  const episodes = new Map<number, ReportedRun["episodes"][number]>();
  let room = maxBytes - sizeOf([findings, curves, overviews, metrics]);
  // A run that fits is kept whole.
  const all = sample.take(maxBytes);
  if (all.length < count || sizeOf(all) > room) {
    async function keep(position: number) {
      if (episodes.has(position)) return;
      episodes.set(position, kept(at(position), other.episode(await live.episode(at(position)))));
      room -= sizeOf(episodes.get(position));
    }
    const named = findings.findings.flatMap((finding) => finding.episodes.map(positionOf));
    for (const position of named) await keep(position);
    // An episode makes sense beside its group, but half the room is the sample's.
    const groups = new Set(named.flatMap((position) => attemptsKey(at(position).digest) ?? []));
    const mates = await whole(() => live.fold("mates", {}, () => groupMembers(...groups)));
    for (const position of mates.value) if (room > maxBytes / 2) await keep(position);
  }
  for (const { position, ...episode } of sample.take(room)) episodes.set(position, episode);

  const name = describeRun(id, run);
  const reported: ReportedRun = {
    name: {
      ...name,
      path: other.text(name.path),
      model: name.model && other.text(name.model),
      environments: name.environments.map(other.text),
    },
    // A refused line was never redacted, and the reason can quote it.
    status: { ...status, id, problems: [], warnings: status.warnings.map(other.text) },
    findings: JSON.parse(JSON.stringify(findings), (key, value) => (key === "run" ? null : value)),
    curves,
    overviews,
    metrics,
    episodes: [...episodes]
      .sort(([a], [b]) => a - b)
      .map(([position, { digest, view }]) => ({ digest, view: { ...view, row: toRow(at(position), digest) } })),
  };
  return { reported, live };
}

/** Short keys go first: they are the headline figures. */
async function fittingMetrics(live: LiveRun, redactor: Redactor, maxBytes: number): Promise<Metrics> {
  const table = await live.metrics();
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
