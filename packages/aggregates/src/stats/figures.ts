import type { Usage } from "@episodekit/schema";
import type { EpisodeDigest } from "../digest/digest.ts";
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
  /** The denominator of `avg_reward`: the trainable traces, or all traces if none is trainable. */
  readonly scored_traces: number;
  /** How many of those were given no reward, and so count as 0. */
  readonly traces_without_reward: number;
  /** The share of episodes that failed. */
  readonly avg_error: number;
  /** The share of episodes that were truncated. */
  readonly avg_truncated: number;
  readonly usage: Usage | null;
}

/** Accumulates `Figures`. It is small, because there may be one for every task. */
export class FigureTally {
  readonly counts = emptyCounts();
  readonly reward = { trainable: new Sum(), fixed: new Sum() };
  readonly unrewarded = { trainable: 0, fixed: 0 };
  readonly usage = new UsageSum();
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
      const side = trace.trainable ? "trainable" : "fixed";
      this.reward[side].add(trace.reward);
      if (trace.scores.length === 0) this.unrewarded[side]++;
      this.usage.add(trace.usage);
    }
    this.tasks.add(episode, passThreshold);
  }

  merge(other: Fields<FigureTally>): void {
    addCounts(this.counts, other.counts);
    addCounts(this.unrewarded, other.unrewarded);
    this.reward.trainable.merge(other.reward.trainable);
    this.reward.fixed.merge(other.reward.fixed);
    this.usage.merge(other.usage);
    this.tasks.merge(other.tasks);
  }

  /** Which traces the means are taken over. */
  scored(): "trainable" | "fixed" {
    return this.counts.trainable_traces > 0 ? "trainable" : "fixed";
  }

  report(): Figures {
    const { counts } = this;
    const scored = counts.trainable_traces || counts.traces;
    return {
      ...counts,
      scored_traces: scored,
      traces_without_reward: this.unrewarded[this.scored()],
      avg_reward: scored === 0 ? null : this.reward[this.scored()].value / scored,
      avg_error: counts.failed / (counts.episodes || 1),
      avg_truncated: counts.truncated / (counts.episodes || 1),
      usage: this.usage.total(),
      ...this.tasks.report(this.scored()),
    };
  }
}
