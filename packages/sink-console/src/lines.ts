import {
  duration,
  episodeFailure,
  lastError,
  numTotalTokens,
  numTurns,
  reward,
  summaryTrace,
} from "@episodekit/aggregates";
import type { Episode } from "@episodekit/schema";
import { type End, type EpisodeBatch, type MetricsBatch, printable, type Run } from "@episodekit/sink";
import { format } from "@episodekit/utils";

export type Paint = (style: "green" | "red" | "dim" | "bold", text: string) => string;

const MAX_NAME = 40;
const MAX_ERROR = 160;
const MAX_METRICS = 8;

export function episodeLine(episode: Episode, batch: EpisodeBatch, paint: Paint): string {
  const trace = summaryTrace(episode);
  const seconds = trace && duration(trace.timing.agent);
  const { idx, name } = episode.task.data;
  // An episode that is ok may still show an error that it recovered from.
  const error = episodeFailure(episode) ?? [episode, ...episode.traces].map((each) => lastError(each)).find(Boolean);
  const dropped = episode.traces.find((each) => each.dropped != null)?.dropped;
  return columns(
    episode.ok ? paint("green", "ok    ") : paint("red", "failed"),
    paint("dim", printable(episode.id.slice(0, 8)).padEnd(8)),
    batch.step !== undefined && `step ${batch.step} ${batch.kind.padEnd(5)}`,
    clip(episode.env.name || episode.env.id, MAX_NAME),
    (idx == null ? clip(name ?? "", MAX_NAME) : `#${idx}`).padEnd(4),
    `reward ${(trace && trace.dropped == null ? reward(trace).toFixed(3) : "-").padStart(6)}`,
    count(numTurns(episode), "turn", 2),
    count(numTotalTokens(episode), "token", 6),
    (seconds ? `${seconds.toFixed(1)} s` : "").padStart(7),
    error && paint("red", clip(`${error.type}: ${error.message}`, MAX_ERROR)),
    dropped != null && clip(`dropped: ${dropped}`, MAX_ERROR),
  );
}

export function metricsLine({ step, producer, values }: MetricsBatch, paint: Paint): string {
  return columns(
    paint("bold", step === undefined ? "metrics" : `step ${step} metrics`),
    producer && printable(producer),
    figures(values),
  );
}

export function summaryLines(run: Run, { status, error, summary }: End, paint: Paint): string[] {
  const parts = [
    `${count(summary.episodes, "episode").trim()} of ${count(summary.tasks, "task").trim()}`,
    summary.avg_reward !== null && `mean reward ${summary.avg_reward.toFixed(3)}`,
    summary.episodes > 0 && `error rate ${(summary.avg_error * 100).toFixed(1)}%`,
    summary.dropped_traces &&
      `${count(summary.dropped_traces, "trace").trim()} dropped (${format.share(summary.avg_dropped)})`,
  ];
  return [
    `${paint("bold", `${printable(run.name)} ${status}:`)} ${parts.filter(Boolean).join(", ")}`,
    figures(summary.avg_metrics),
    paint("red", printable(error ?? "")),
  ]
    .filter(Boolean)
    .map((line, index) => (index === 0 ? line : `  ${line}`));
}

function figures(values: Readonly<Record<string, number>>): string {
  const all = Object.entries(values);
  const shown = all.slice(0, MAX_METRICS).map(([name, value]) => `${printable(name)} ${figure(value)}`);
  return columns(...shown, all.length > MAX_METRICS && `and ${all.length - MAX_METRICS} more`);
}

const figure = (value: number) => (Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));

const columns = (...cells: (string | false | null | undefined)[]) => cells.filter(Boolean).join("  ").trimEnd();

const count = (n: number, noun: string, width = 0) => `${String(n).padStart(width)} ${noun}${n === 1 ? " " : "s"}`;

const clip = (text: string, most: number) =>
  printable(text.length > most ? `${text.slice(0, most - 1).toWellFormed()}…` : text);
