import { taskKey } from "@episodekit/aggregates";
import type { Episode, Trace } from "@episodekit/schema";
import type { Columns } from "./columns.ts";
import type { TraceRowOptions } from "./trace-rows.ts";

/** The first columns of a table of what happened inside traces. They have the values of the table of traces. */
export interface TraceKeys {
  readonly episode_id: string;
  readonly trace_id: string;
  readonly run_id: string | null;
  readonly kind: string | null;
  readonly step: number | null;
  readonly env_id: string;
  readonly task_key: string | null;
  readonly agent: string;
}

export const traceKeyColumns: Columns<TraceKeys> = {
  episode_id: "string",
  trace_id: "string",
  run_id: "string",
  kind: "string",
  step: "int64",
  env_id: "string",
  task_key: "string",
  agent: "string",
};

export function episodeKeys(episode: Episode, { kind, step }: TraceRowOptions) {
  const { run } = episode;
  return {
    run_id: run?.id ?? null,
    kind: kind ?? run?.work?.type ?? run?.type ?? null,
    step: step ?? run?.work?.step ?? null,
  };
}

/** Each trace of an episode, with its keys. */
export function keyedTraces(episode: Episode, options: TraceRowOptions): [TraceKeys, Trace][] {
  const shared = { ...episodeKeys(episode, options), env_id: episode.env.id, task_key: taskKey(episode) };
  return episode.traces.map((trace) => [
    { episode_id: episode.id, trace_id: trace.id, ...shared, agent: trace.agent.name },
    trace,
  ]);
}
