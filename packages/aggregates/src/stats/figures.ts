import type { Usage } from "@episodekit/schema";
import { Sum } from "../sum.ts";
import { countAt, type Selection, sumAt } from "../tables/selection.ts";
import { type FigureOptions, type TaskFigures, taskFigures } from "./task-figures.ts";

/** What is reported for a whole run and for each group of it. Counts, tokens and seconds are totals. */
export interface Figures extends TaskFigures {
  readonly episodes: number;
  readonly traces: number;
  /** Episodes that are not ok. */
  readonly failed: number;
  /** Episodes with a trace that was cut short. */
  readonly truncated: number;
  /** They have no part in `avg_reward`, and count as misses in pass@k. */
  readonly episodes_without_traces: number;
  /** Their records do not name a task, so they have no part in pass@k. */
  readonly episodes_without_task: number;
  readonly trainable_traces: number;
  readonly failed_traces: number;
  /** Traces whose provider reported a cost. */
  readonly traces_with_cost: number;
  readonly num_turns: number;
  readonly num_input_tokens: number;
  readonly num_output_tokens: number;
  readonly num_total_tokens: number;
  readonly agent_seconds: number;
  readonly model_seconds: number;
  /** The mean reward of the scored traces. One that failed before scoring counts as 0, but it is null if none has a reward. */
  readonly avg_reward: number | null;
  /** The denominator of `avg_reward`: the trainable traces, or all traces if none is trainable, less those dropped. */
  readonly scored_traces: number;
  /** How many of those were given no reward, and so count as 0. */
  readonly traces_without_reward: number;
  /** The share of episodes that failed. */
  readonly avg_error: number;
  /** The share of episodes that were truncated. */
  readonly avg_truncated: number;
  readonly usage: Usage | null;
  /** Calls outside the agents' trees, such as a judge's. They are no part of `usage`. */
  readonly extra_usage: Usage | null;
  /** Traces that are marked as dropped, and so are in no reward figure. Their tokens and time still count. */
  readonly dropped_traces: number;
  /** Their share of all traces. */
  readonly avg_dropped: number;
  /** Content parts and tool calls of classic rows that could not be read. A transcript shows them raw. */
  readonly unread_parts: number;
}

/** The mean reward of a selection, and what it is taken over. */
export function meanReward(selection: Selection) {
  const { reward, scoresStart, metricsStart } = selection.tables.columns.traces;
  const traces = selection.scoredTraces;
  const sum = new Sum();
  let unrewarded = 0;
  traces.forEach((trace) => {
    sum.add(reward[trace] as number);
    if (scoresStart[trace] === metricsStart[trace]) unrewarded++;
  });
  // A judge is never given a reward, and a 0 would read as a result.
  return { traces, unrewarded, mean: unrewarded === traces.length ? null : sum.value / traces.length };
}

export function figuresOf(selection: Selection, options: FigureOptions): Figures {
  const { rows, traces } = selection;
  const { episodes, traces: columns, usages } = selection.tables.columns;
  let [truncated, withoutTraces, withCost] = [0, 0, 0];
  rows.forEach((row) => {
    const own = selection.tracesOf(row);
    if (own.length === 0) withoutTraces++;
    if (countAt(columns.truncated, own) > 0) truncated++;
  });
  traces.forEach((trace) => {
    const usage = columns.usage[trace] as number;
    if (usage >= 0 && !Number.isNaN(usages.cost[usage])) withCost++;
  });
  const dropped = countAt(columns.dropped, traces);
  const failed = rows.length - countAt(episodes.ok, rows);
  const reward = meanReward(selection);
  return {
    episodes: rows.length,
    traces: traces.length,
    failed,
    truncated,
    episodes_without_traces: withoutTraces,
    episodes_without_task: rows.length - countAt(episodes.taskKey, rows),
    trainable_traces: countAt(columns.trainable, traces),
    failed_traces: traces.length - countAt(columns.ok, traces),
    traces_with_cost: withCost,
    unread_parts: sumAt(columns.unreadParts, traces),
    num_turns: sumAt(columns.turns, traces),
    num_input_tokens: sumAt(columns.inputTokens, traces),
    num_output_tokens: sumAt(columns.outputTokens, traces),
    num_total_tokens: sumAt(columns.totalTokens, traces),
    agent_seconds: sumAt(columns.agentSeconds, traces),
    model_seconds: sumAt(columns.modelSeconds, traces),
    scored_traces: reward.traces.length,
    traces_without_reward: reward.unrewarded,
    avg_reward: reward.mean,
    avg_error: failed / (rows.length || 1),
    avg_truncated: truncated / (rows.length || 1),
    dropped_traces: dropped,
    avg_dropped: dropped / (traces.length || 1),
    usage: selection.usage(traces),
    extra_usage: selection.usage(traces, "extraUsage"),
    ...taskFigures(selection, options, reward.mean === null ? [] : reward.traces),
  };
}
