import {
  digestEpisode,
  type EpisodeDigest,
  type EpisodeFilter,
  episodeTotals,
  type FieldValue,
  lastError,
  lastReply,
  type RulesOptions,
  sumUsage,
  taskLabel,
} from "@episodekit/aggregates";
import { fieldOf, isDataField, withAgents } from "@episodekit/aggregates/internal";
import { itemFilter } from "../filter.ts";
import type { Job, JobItem } from "../scan/job.ts";

/** One line of `list --json`. Each list in it has one item for each trace. */
export type ListRow = ReturnType<typeof listRow>;

export interface RowSettings extends RulesOptions {
  readonly sort?: string | undefined;
  readonly fields?: readonly string[] | undefined;
  readonly agents?: readonly string[] | undefined;
}

/** Of a list, its first item. Undefined if there is no sorting. */
export function sortValue(digest: EpisodeDigest, { sort, agents }: RowSettings): FieldValue | null | undefined {
  return sort === undefined ? undefined : (fieldOf(sort).values(withAgents(digest, agents))[0] ?? null);
}

/** Its value is null for an episode that the filters leave out. */
export function listJob(settings: EpisodeFilter & RowSettings): Job<ListRow | null> {
  const wanted = itemFilter(settings);
  return { compact: true, map: (item) => (!wanted || wanted(item) ? listRow(item, settings) : null) };
}

export function listRow({ episode, file, line, kind, step }: JobItem, settings: RowSettings) {
  const digest = digestEpisode(episode, {
    rules: settings.rules,
    kind,
    step,
    fields: settings.fields?.filter(isDataField),
  });
  const { traces, task } = digest;
  const { reward, truncated, turns, totalTokens, seconds, failure, dropped } = episodeTotals(digest);
  const last = episode.traces.at(-1);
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
    file,
    line,
    category: digest.category ?? null,
    dropped: dropped ?? null,
    trace_dropped: traces.map((trace) => trace.dropped ?? null),
    extra_usage: sumUsage(traces.map((trace) => trace.extraUsage)),
    ...(settings.sort !== undefined && { sort_value: sortValue(digest, settings) }),
  };
}
