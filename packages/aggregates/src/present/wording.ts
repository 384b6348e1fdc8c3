import { exactMember, stringifyExact, type TaskData } from "@episodekit/schema";
import type { Comparison } from "../compare/compare.ts";
import type { TraceDigest } from "../digest/digest.ts";
import { format } from "./format.ts";
import type { Passage, TranscriptEntry } from "./transcript.ts";

const { count, plural } = format;

/** What a harness needs to run a task, and what the messages show anyway. */
const PLUMBING = /^(idx|name|prompt|system_prompt|network_allow|network_block|artifacts|timeout|resources)$/;

/** Phrases that the command and the web page share. They hold a record's text raw, and may change in any release. */
export const wording = {
  /** What the comparison shows, in a sentence. */
  verdict({ confidence_interval: interval, paired_tasks, p_value, won, lost }: Comparison): string {
    if (paired_tasks === 0) return "No task is in both runs.";
    if (!interval) return "One task is too few to tell the runs apart.";
    if (won + lost === 0) return "The runs did the same on every task.";
    if (p_value === null) return `B did ${won > 0 ? "better" : "worse"} than A by the same amount on every task.`;
    if (interval[0] > 0) return "B is better than A.";
    return interval[1] < 0 ? "B is worse than A." : "These tasks do not tell the runs apart: the interval includes 0.";
  },

  /** `6 tasks, by key` */
  pairing({ paired_tasks, paired_by }: Comparison): string {
    const ways = Object.entries(paired_by).filter(([, tasks]) => tasks > 0);
    const how = ways.map(([way, tasks]) => (ways.length > 1 ? `${count(tasks)} by ${way}` : `by ${way}`));
    return [plural(paired_tasks, "task"), ...how].join(", ");
  },

  /** Reasons to doubt a comparison. */
  cautions({ pairs, paired_by, episodes_without_task: unknown }: Comparison): string[] {
    const cautions: string[] = [];
    if (paired_by.index > 0 && pairs.some(({ a, b }) => a.env !== b.env && a.key !== b.key)) {
      cautions.push("Tasks of different environments were paired by index. Check that they are the same tasks.");
    }
    for (const side of ["a", "b"] as const) {
      if (unknown[side] === 0) continue;
      cautions.push(`Left out of ${side.toUpperCase()}, for naming no task: ${plural(unknown[side], "episode")}.`);
    }
    return cautions;
  },

  /** A trace's model, size, cost and time, and how it stopped. */
  traceFacts(trace: TraceDigest): string[] {
    return [
      trace.model,
      !trace.trainable && "not trainable",
      plural(trace.turns, "turn"),
      plural(trace.totalTokens, "token"),
      trace.usage?.cost != null && format.cost(trace.usage.cost),
      trace.agentSeconds > 0 && format.seconds(trace.agentSeconds),
      trace.stopCondition && `stopped by ${trace.stopCondition}`,
    ].filter((fact) => typeof fact === "string");
  },

  /** Where a branch starts. */
  fork({ shared, trainable, entries: [first] }: Passage): string {
    const start = shared === 0 ? "starts afresh" : `continues from message ${first?.parent}`;
    return trainable ? start : `${start}; an abandoned compaction`;
  },

  /** What is worth knowing about a message beside its text. */
  messageFacts({ message, sampled, call }: TranscriptEntry): string[] {
    return [
      message.name,
      message.tool_call_id && `answers ${message.tool_call_id}`,
      message.role === "assistant" && !sampled && "not sampled",
      call?.usage && plural(call.usage.completion_tokens, "token"),
      call?.finish_reason === "length" && "cut off at the token limit",
    ].filter((fact) => typeof fact === "string");
  },

  /** Free-form data as names and texts, with the spelling of its numbers kept. */
  fields(data: Readonly<Record<string, unknown>>): [name: string, text: string][] {
    return Object.entries(data).flatMap(([name, value]) =>
      value == null ? [] : [[name, typeof value === "string" ? value : stringifyExact(exactMember(data, name))]],
    );
  },

  /** The fields that a taskset added, such as the answer. */
  taskFields: (data: TaskData) => wording.fields(data).filter(([name]) => !PLUMBING.test(name)),
};
