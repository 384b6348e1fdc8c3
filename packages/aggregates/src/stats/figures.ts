import type { Usage } from "@episodekit/schema";
import type { EpisodeDigest, TraceDigest } from "../digest/digest.ts";
import { Sum } from "../sum.ts";
import { UsageSum } from "../usage.ts";
import type { Fields } from "./distribution.ts";
import { addCounts } from "./maps.ts";
import { type TaskFigures, TaskTable } from "./task-table.ts";

const emptyCounts = () => ({
  episodes: 0,
  traces: 0,
  failed: 0,
  truncated: 0,
  episodes_without_traces: 0,
  episodes_without_task: 0,
  trainable_traces: 0,
  failed_traces: 0,
  traces_with_cost: 0,
  unread_parts: 0,
  num_turns: 0,
  num_input_tokens: 0,
  num_output_tokens: 0,
  num_total_tokens: 0,
  agent_seconds: 0,
  model_seconds: 0,
});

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
  /** The mean reward of the scored traces. A trace that failed before scoring counts as 0. */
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

/** Accumulates `Figures`. It is small, because there may be one for every task. */
export class FigureTally {
  readonly counts = emptyCounts();
  readonly reward = { trainable: new Sum(), fixed: new Sum() };
  readonly unrewarded = { trainable: 0, fixed: 0 };
  readonly dropped = { trainable: 0, fixed: 0 };
  readonly usage = new UsageSum();
  readonly extraUsage = new UsageSum();
  readonly tasks = new TaskTable();

  add(episode: EpisodeDigest, passThreshold: number): void {
    const { counts } = this;
    counts.episodes++;
    if (!episode.ok) counts.failed++;
    if (!episode.task) counts.episodes_without_task++;
    if (episode.traces.length === 0) counts.episodes_without_traces++;
    if (episode.traces.some((trace) => trace.truncated)) counts.truncated++;
    for (const trace of episode.traces) {
      counts.traces++;
      if (trace.trainable) counts.trainable_traces++;
      if (!trace.ok) counts.failed_traces++;
      if (trace.usage?.cost != null) counts.traces_with_cost++;
      counts.num_turns += trace.turns;
      counts.num_input_tokens += trace.inputTokens;
      counts.num_output_tokens += trace.outputTokens;
      counts.num_total_tokens += trace.totalTokens;
      counts.agent_seconds += trace.agentSeconds;
      counts.model_seconds += trace.modelSeconds;
      counts.unread_parts += trace.unreadParts ?? 0;
      this.usage.add(trace.usage);
      this.extraUsage.add(trace.extraUsage);
      this.#addReward(trace);
    }
    this.tasks.add(episode, passThreshold);
  }

  #addReward({ trainable, dropped, reward, scores }: TraceDigest): void {
    const side = trainable ? "trainable" : "fixed";
    if (dropped != null) {
      this.dropped[side]++;
      return;
    }
    this.reward[side].add(reward);
    if (scores.length === 0) this.unrewarded[side]++;
  }

  merge(other: Fields<FigureTally>): void {
    addCounts(this.counts, other.counts);
    addCounts(this.unrewarded, other.unrewarded);
    addCounts(this.dropped, other.dropped);
    this.reward.trainable.merge(other.reward.trainable);
    this.reward.fixed.merge(other.reward.fixed);
    this.usage.merge(other.usage);
    this.extraUsage.merge(other.extraUsage);
    this.tasks.merge(other.tasks);
  }

  /** Which traces the means are taken over. */
  scored(): "trainable" | "fixed" {
    return this.counts.trainable_traces > 0 ? "trainable" : "fixed";
  }

  report(): Figures {
    const { counts } = this;
    const dropped = this.dropped.trainable + this.dropped.fixed;
    const scored = (counts.trainable_traces || counts.traces) - this.dropped[this.scored()];
    // After a leading spread, V8 gives each report a hidden class of its own, and there may be one for every task.
    return Object.assign(emptyCounts(), counts, {
      scored_traces: scored,
      traces_without_reward: this.unrewarded[this.scored()],
      avg_reward: scored === 0 ? null : this.reward[this.scored()].value / scored,
      avg_error: counts.failed / (counts.episodes || 1),
      avg_truncated: counts.truncated / (counts.episodes || 1),
      dropped_traces: dropped,
      avg_dropped: dropped / (counts.traces || 1),
      usage: this.usage.total(),
      extra_usage: this.extraUsage.total(),
      ...this.tasks.report(this.scored()),
    });
  }
}
