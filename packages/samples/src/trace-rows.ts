import {
  advantageOf,
  branches,
  duration,
  isTruncated,
  lastError,
  lastReply,
  messageText,
  modelName,
  numTurns,
  type RulesOptions,
  reward,
  scoredRewards,
  staleness,
  sumUsage,
  taskKey,
  tokenCounts,
  usage,
} from "@episodekit/aggregates";
import { type Episode, stringifyExact, type Trace } from "@episodekit/schema";
import { asFloat, exactMember, exactObject, writtenKeys } from "@episodekit/schema/exact";
import type { Columns } from "./columns.ts";
import { asDate, asInt64, taskIndex } from "./numbers.ts";
import { episodeKeys } from "./trace-keys.ts";

/** One trace as a flat row. For an episode without traces, `trace_id` and all that describes a trace are null. */
export interface TraceRow {
  readonly episode_id: string;
  readonly trace_id: string | null;
  readonly run_id: string | null;
  /** `train` or `eval`. */
  readonly kind: string | null;
  readonly step: number | null;
  readonly env_id: string;
  readonly env_name: string | null;
  readonly group_id: string | null;
  /** Of the episode's task, as is `task_idx`, so that a judge's row joins its solver's. */
  readonly task_key: string | null;
  readonly task_idx: number | bigint | null;
  readonly agent: string | null;
  readonly trainable: boolean | null;
  readonly model: string | null;
  /** Null for a dropped trace, so that it enters no mean. */
  readonly reward: number | null;
  readonly advantage: number | null;
  readonly episode_ok: boolean;
  readonly ok: boolean | null;
  readonly is_truncated: boolean | null;
  readonly stop_condition: string | null;
  /** Of the trace's last error, else the episode's, as is `error_message`. */
  readonly error_type: string | null;
  readonly error_message: string | null;
  readonly num_turns: number | null;
  readonly num_branches: number | null;
  readonly num_input_tokens: number | null;
  readonly num_output_tokens: number | null;
  readonly num_total_tokens: number | null;
  readonly prompt_tokens: number | null;
  readonly completion_tokens: number | null;
  readonly cached_input_tokens: number | null;
  readonly reasoning_tokens: number | null;
  readonly cost: number | null;
  readonly started_at: Date | null;
  readonly agent_seconds: number | null;
  /** The first user message, else the task's prompt. */
  readonly prompt: string | null;
  /** The task's `answer`: as it is if text, else as JSON. */
  readonly answer: string | null;
  readonly reply: string | null;
  /** A JSON object of the unweighted scores. */
  readonly scores: string | null;
  /** A JSON object. */
  readonly metrics: string | null;
  /** The policy version that was live when the episode started. */
  readonly policy_version?: number | null;
  /** In training work, how many versions older that is than the one that its `step` trains. */
  readonly staleness?: number | null;
  /** In training work, whether the trace is marked as having been in a batch. */
  readonly effective?: boolean | null;
  /** Why the trace's reward counts for nothing, or null if it counts. */
  readonly dropped?: string | null;
  /** The cost of the calls in `extra_usage`, which is no part of `cost`. */
  readonly judge_cost?: number | null;
}

export const traceColumns: Columns<TraceRow> = {
  episode_id: "string",
  trace_id: "string",
  run_id: "string",
  kind: "string",
  step: "int64",
  env_id: "string",
  env_name: "string",
  group_id: "string",
  task_key: "string",
  task_idx: "int64",
  agent: "string",
  trainable: "boolean",
  model: "string",
  reward: "float64",
  advantage: "float64",
  episode_ok: "boolean",
  ok: "boolean",
  is_truncated: "boolean",
  stop_condition: "string",
  error_type: "string",
  error_message: "text",
  num_turns: "int64",
  num_branches: "int64",
  num_input_tokens: "int64",
  num_output_tokens: "int64",
  num_total_tokens: "int64",
  prompt_tokens: "int64",
  completion_tokens: "int64",
  cached_input_tokens: "int64",
  reasoning_tokens: "int64",
  cost: "float64",
  started_at: "timestamp",
  agent_seconds: "float64",
  prompt: "text",
  answer: "text",
  reply: "text",
  scores: "text",
  metrics: "text",
  policy_version: "int64",
  staleness: "int64",
  effective: "boolean",
  dropped: "string",
  judge_cost: "float64",
};

export interface TraceRowOptions extends RulesOptions {
  /** Where the episode was found or logged. These two win over what its `run` says. */
  readonly kind?: string | undefined;
  readonly step?: number | undefined;
  /** For a record that does not name its own. */
  readonly model?: string | undefined;
}

/** A row for each of an episode's traces. An episode without traces gives one row, so that its failure is counted. */
export function traceRows(episode: Episode, options: TraceRowOptions = {}): TraceRow[] {
  const keys = episodeKeys(episode, options);
  const version = episode.run?.work?.policy?.start ?? null;
  const trains = keys.kind === "train";
  const key = taskKey(episode);
  return (episode.traces.length > 0 ? episode.traces : [null]).map((trace) => {
    const error = (trace && lastError(trace)) ?? lastError(episode);
    const tokens = trace && tokenCounts(trace, options);
    const used = trace && usage(trace);
    const { data } = (trace ?? episode).task;
    const firstUserMessage = trace?.nodes.find(({ message }) => message.role === "user")?.message;
    return {
      episode_id: episode.id,
      trace_id: trace?.id ?? null,
      run_id: keys.run_id,
      kind: keys.kind,
      step: keys.step,
      env_id: episode.env.id,
      env_name: episode.env.name ?? null,
      group_id: episode.group?.id ?? null,
      task_key: key,
      task_idx: asInt64(taskIndex(episode.task.data)),
      agent: trace?.agent.name ?? null,
      trainable: trace?.agent.trainable ?? null,
      model: trace && (modelName(trace) ?? options.model ?? null),
      reward: trace && trace.dropped == null ? reward(trace) : null,
      advantage: advantageOf(trace),
      episode_ok: episode.ok,
      ok: trace?.ok ?? null,
      is_truncated: trace && isTruncated(trace, options),
      stop_condition: trace?.stop_condition ?? null,
      error_type: error?.type ?? null,
      error_message: error?.message ?? null,
      num_turns: trace && numTurns(trace),
      num_branches: trace && branches(trace).length,
      num_input_tokens: tokens?.input ?? null,
      num_output_tokens: tokens?.output ?? null,
      num_total_tokens: tokens?.total ?? null,
      prompt_tokens: used?.prompt_tokens ?? null,
      completion_tokens: used?.completion_tokens ?? null,
      cached_input_tokens: used?.cached_input_tokens ?? null,
      reasoning_tokens: used?.reasoning_tokens ?? null,
      cost: used?.cost ?? null,
      started_at: trace && asDate(trace.timing.start),
      agent_seconds: trace && duration(trace.timing.agent),
      prompt: firstUserMessage ? messageText(firstUserMessage) : typeof data.prompt === "string" ? data.prompt : null,
      answer: asText(exactMember(data, "answer")),
      reply: trace && lastReply(trace),
      scores: trace && stringifyExact(scoresOf(trace)),
      metrics: trace && stringifyExact(metricsOf(trace)),
      policy_version: version,
      staleness: staleness(keys.kind, keys.step, version),
      effective: trace && trains ? trace.info.effective === true : null,
      dropped: trace?.dropped ?? null,
      judge_cost: (trace && sumUsage(trace.extra_usage)?.cost) ?? null,
    };
  });
}

function scoresOf(trace: Trace): object {
  return exactObject(scoredRewards(trace).map(([name, { score }]) => [name, asFloat(score)]));
}

function metricsOf({ metrics }: Trace): object {
  return exactObject(writtenKeys(metrics).map((name) => [name, metrics[name] == null ? null : asFloat(metrics[name])]));
}

function asText(value: unknown): string | null {
  return value == null || typeof value === "string" ? (value ?? null) : stringifyExact(value);
}
