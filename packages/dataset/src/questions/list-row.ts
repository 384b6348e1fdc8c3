import { type FieldValue, lastError, lastReply, summaryTrace, sumUsage, taskLabel } from "@episodekit/aggregates";
import { type Selection, totalsAt } from "@episodekit/aggregates/tables";
import type { EpisodeItem } from "@episodekit/reader";

/** One line of `list --json`. Each list in it has one item for each trace. */
export type ListRow = ReturnType<typeof listRow> & { sort_value?: FieldValue | null };

export function listRow({ episode, file, line }: EpisodeItem, selection: Selection, row: number) {
  const digest = selection.tables.digest(row);
  const { traces, task } = digest;
  const { reward, truncated, turns, totalTokens, seconds, failure, dropped } = totalsAt(selection, row);
  const [last, summary] = [episode.traces.at(-1), summaryTrace(episode)];
  return {
    episode_id: episode.id,
    env_id: episode.env.id,
    env_name: episode.env.name ?? null,
    task_key: task?.key ?? null,
    task_label: task && taskLabel(task),
    kind: digest.kind,
    step: digest.step,
    ok: episode.ok,
    truncated,
    reward,
    num_traces: traces.length,
    num_turns: turns,
    num_input_tokens: traces.reduce((sum, trace) => sum + trace.inputTokens, 0),
    num_output_tokens: traces.reduce((sum, trace) => sum + trace.outputTokens, 0),
    num_total_tokens: totalTokens,
    usage: sumUsage(traces.map((trace) => trace.usage)),
    seconds,
    agents: traces.map((trace) => trace.agent),
    rewards: traces.map((trace) => trace.reward),
    agent_seconds: traces.map((trace) => trace.agentSeconds),
    last_error_type: lastError(episode)?.type ?? null,
    trace_error_types: episode.traces.map((trace) => lastError(trace)?.type ?? null),
    failure: failure && { on: failure.level, type: failure.type, message: failure.message },
    final_text: last ? lastReply(last) : null,
    reply: summary ? lastReply(summary) : null,
    file,
    line,
    category: digest.category,
    dropped,
    trace_dropped: traces.map((trace) => trace.dropped),
    extra_usage: sumUsage(traces.map((trace) => trace.extraUsage)),
  };
}
