import {
  branches,
  isTruncated,
  lastError,
  type RulesOptions,
  reward,
  scoredRewards,
  usage,
} from "@episodekit/aggregates";
import {
  type Episode,
  type Message,
  patch,
  type RecordedError,
  type TaskData,
  type Timing,
  type Tool,
  type Trace,
  type Usage,
} from "@episodekit/schema";
import { asFloat, exactMember, exactObject } from "@episodekit/schema/exact";
import { checkListedSize } from "./listed-size.ts";

export interface SampleBranch {
  readonly messages: readonly Message[];
  readonly num_input_tokens: number;
  readonly num_output_tokens: number;
}

export interface SampleInfo {
  /** The whole episode. */
  readonly native_wrapper?: Episode;
  /** The trace that the row's other fields describe, or null if the episode has none. */
  readonly native_trace_index?: number | null;
  readonly [key: string]: unknown;
}

/** A row of the Platform's sample table. Write it with `stringifyExact`, which keeps `1.0` and big integers. */
export interface Sample {
  readonly sample_id: string;
  readonly example_id: number | null;
  readonly rollout_number: number;
  readonly episode_id: string | null;
  /** Null for an episode without traces, as are `trainable`, `reward` and `timing`. */
  readonly agent: string | null;
  readonly trainable: boolean | null;
  readonly task: TaskData;
  /** Always empty: the prompt is the start of `completion`. */
  readonly prompt: readonly Message[];
  /** Every message of the last branch. */
  readonly completion: readonly Message[];
  readonly answer: unknown;
  readonly tool_defs: readonly Tool[] | null;
  readonly reward: number | null;
  readonly timing: Timing | null;
  readonly is_completed: boolean;
  readonly is_truncated: boolean;
  readonly metrics: Readonly<Record<string, number | null>>;
  readonly error: RecordedError | null;
  readonly stop_condition: string | null;
  readonly trajectory: readonly SampleBranch[];
  readonly token_usage: Usage | null;
  readonly info: SampleInfo | null;
  /** Each reward's unweighted score, under its name, unless a field above has that name. */
  readonly [reward: string]: unknown;
}

export interface TraceSampleOptions extends RulesOptions {
  /** Which attempt at its task this is, from 1. */
  readonly rolloutNumber?: number;
  readonly episodeId?: string | null;
}

/** One trace as a flat sample, as `trace_to_sample` gives it. */
export function traceToSample(trace: Trace, options: TraceSampleOptions = {}): Sample {
  checkListedSize([trace]);
  return flatSample(trace.id, trace.task.data, trace, options);
}

/** The flat fields of a sample. Without a trace, only those that describe the task are filled. */
export function flatSample(id: string, task: TaskData, trace: Trace | undefined, options: TraceSampleOptions): Sample {
  const scores = trace ? scoredRewards(trace) : [];
  const trajectory = (trace ? branches(trace) : []).map((branch) => ({
    messages: branch.messages(),
    num_input_tokens: branch.numInputTokens,
    num_output_tokens: branch.numOutputTokens,
  }));

  const fields = {
    sample_id: id,
    example_id: Number.isSafeInteger(task.idx) ? task.idx : (exactMember(task, "idx") ?? null),
    rollout_number: options.rolloutNumber ?? 1,
    episode_id: options.episodeId ?? null,
    agent: trace?.agent.name ?? null,
    trainable: trace?.agent.trainable ?? null,
    task: withoutNulls(task),
    prompt: [],
    completion: trajectory.at(-1)?.messages ?? [],
    answer: exactMember(task, "answer") ?? null,
    tool_defs: trace?.tools.length ? trace.tools.map(withoutNulls) : null,
    // Python's sum of no rewards is the integer 0.
    reward: trace ? (scores.length > 0 ? asFloat(reward(trace)) : 0) : null,
    timing: trace?.timing ?? null,
    is_completed: trace?.is_completed ?? false,
    is_truncated: trace ? isTruncated(trace, options) : false,
    metrics: trace?.metrics ?? {},
    error: trace ? lastError(trace) : null,
    stop_condition: trace?.stop_condition ?? null,
    trajectory,
    token_usage: trace ? withFloatCost(usage(trace)) : null,
    info: trace && Object.keys(trace.info).length > 0 ? trace.info : null,
  };
  const named = scores.filter(([name]) => !Object.hasOwn(fields, name));
  return patch<object>(fields, exactObject(named.map(([name, { score }]) => [name, asFloat(score)]))) as Sample;
}

/** Pydantic leaves a model's null fields out, even those that the model does not declare. */
function withoutNulls<T extends object>(model: T): T {
  const nulls = Object.entries(model).filter(([, value]) => value === null);
  return nulls.length === 0
    ? model
    : (patch<object>(model, Object.fromEntries(nulls.map(([key]) => [key, undefined]))) as T);
}

function withFloatCost(total: Usage | null): Usage | null {
  return total?.cost == null ? total : patch(total, { cost: asFloat(total.cost) });
}
