import {
  billedTokens,
  type EpisodeDigest,
  type ErrorGroup,
  type FieldName,
  type Figures,
  type GroupFigures,
  type Passage,
  type TaskFigures,
  type TraceDigest,
  type TranscriptEntry,
  taskLabel,
} from "@episodekit/aggregates";
import {
  type ContentPart,
  type Episode,
  type RecordedError,
  type Reward,
  stringifyExact,
  type Trace,
  type Usage,
} from "@episodekit/schema";
import { exactMember } from "@episodekit/schema/exact";
import { format } from "@episodekit/utils";
import { comparisonWording } from "./comparison.ts";

type Column = [name: string, cell: (group: Omit<GroupFigures, "rewards" | "metrics">) => string];
type Field = [name: string, text: string];

const { count, plural } = format;

/** What a harness needs to run a task, and what the messages show anyway. */
const PLUMBING =
  /^(idx|name|prompt|system_prompt|network|network_allow|network_block|scoring|artifacts|timeout|resources)$/;

/** Phrases that the command and the web page share. They hold a record's text raw, and may change in any release. */
export const wording = {
  ...comparisonWording,

  /** A trace's model, size, cost and time, and how it stopped. */
  traceFacts(trace: TraceDigest): string[] {
    return [
      trace.model,
      !trace.trainable && "not trainable",
      plural(trace.turns, "turn"),
      trace.usage && plural(trace.totalTokens, "token"),
      trace.usage?.cost != null && format.cost(trace.usage.cost),
      trace.extraUsage && `judges ${spent(trace.extraUsage)}`,
      trace.agentSeconds > 0 && format.seconds(trace.agentSeconds),
      trace.stopCondition && `stopped by ${trace.stopCondition}`,
      trace.dropped != null && `dropped: ${trace.dropped || "no reason given"}`,
    ].filter((fact) => typeof fact === "string");
  },

  /** `Branch 2 of 3` */
  branch: ({ branch }: Passage) => (branch ? `Branch ${branch.number} of ${branch.of}` : "Branch"),

  /** Where a passage starts. */
  fork({ shared, trainable, branch, entries: [first] }: Passage): string {
    if (branch?.resumed) return `resumes after message ${first?.parent}`;
    const start = shared === 0 ? "starts afresh" : `continues from message ${first?.parent}`;
    return trainable ? start : `${start}; an abandoned compaction`;
  },

  /** A part that is neither text nor an image, as it was written. */
  rawPart: (part: ContentPart) => stringifyExact(part),

  /** What is worth knowing about a message beside its text. */
  messageFacts({ message, sampled, call }: TranscriptEntry): string[] {
    return [
      message.name,
      message.tool_call_id && `answers ${message.tool_call_id}`,
      message.role === "assistant" && !sampled && "not sampled",
      sampled && call?.usage && plural(call.usage.completion_tokens, "token"),
      sampled && call?.finish_reason === "length" && "cut off at the token limit",
    ].filter((fact) => typeof fact === "string");
  },

  /** Where an episode ran and on what task, with the fields that the taskset added, such as the answer. */
  episodeFields(episode: Episode, { env, category, step, kind, task, traces }: EpisodeDigest): Field[] {
    const fields: Field[] = [["environment", env || "-"]];
    if (category && category !== env) fields.push(["category", category]);
    if (step !== null) fields.push(["step", `${step} (${kind})`]);
    fields.push(["task", task ? taskLabel(task) : "not recorded"]);
    const dropped = traces.filter((trace) => trace.dropped != null).length;
    if (dropped > 0)
      fields.push([
        "dropped",
        `${count(dropped)} of ${plural(traces.length, "trace")}, left out of every reward figure`,
      ]);
    // With no messages, nothing else says what was asked.
    if (task?.prompt && episode.traces.every((trace) => trace.nodes.length === 0)) fields.push(["prompt", task.prompt]);
    return [...fields, ...fieldsOf(episode.task.data).filter(([name]) => !PLUMBING.test(name))];
  },

  /** A trace's rewards, metrics and info. */
  traceFields({ rewards, metrics, info }: Trace): Field[] {
    const term = (reward: Reward | null) =>
      reward ? format.number(reward.score) + (reward.weight === 1 ? "" : `, weight ${reward.weight}`) : "not scored";
    return [
      ...Object.entries(rewards).map(([name, reward]): Field => [`reward ${name}`, term(reward)]),
      ...Object.entries(metrics).map(([name, value]): Field => [`metric ${name}`, format.number(value)]),
      ...fieldsOf(info).map(([name, text]): Field => [`info ${name}`, text]),
    ];
  },

  /** The errors of a trace's calls, then its own. */
  traceErrors({ calls, errors, ok }: Trace): { title: string; error: RecordedError }[] {
    return [
      ...calls.flatMap(({ error }, index) => (error ? [{ title: `Call ${index + 1} failed`, error }] : [])),
      ...errors.map((error) => ({ title: ok ? "Recovered from" : "Trace error", error })),
    ];
  },

  /** The start of a random id, which is enough to find it by. Any other id may differ only at its end. */
  shortId: (id: string) => (/^[\da-f-]{32,}$/.test(id) ? id.slice(0, 12) : id),

  /** `ProviderError 500` */
  errorName: ({ type, status_code }: Pick<RecordedError, "type" | "status_code">) =>
    status_code == null ? type : `${type} ${status_code}`,

  /** `trace, call` */
  errorLevels({ on_episodes: episode, on_traces: trace, on_calls: call }: ErrorGroup): string {
    const levels = Object.entries({ episode, trace, call }).filter(([, times]) => times > 0);
    return levels.map(([level]) => level).join(", ");
  },

  /** The columns of a breakdown, after the group's name. */
  groupColumns(dimension: FieldName): Column[] {
    const scored = (figure: (group: Figures) => number | null | undefined) => (group: Figures) =>
      format.number(group.avg_reward === null ? null : figure(group));
    // An episode that one agent failed says nothing against the others.
    const ofTraces = dimension === "agent" || dimension === "model";
    const columns: Column[] = [
      ["episodes", (group) => count(group.episodes)],
      ["traces", (group) => count(group.traces)],
      ["reward", scored((group) => group.avg_reward)],
      // Equal rewards have an error of 0, which would read as certainty.
      ["±", scored((group) => group.reward_standard_error || null)],
      ["pass@1", scored((group) => group.pass_at_k[1])],
      ofTraces
        ? ["failed traces", ({ failed_traces, traces }) => format.share(traces > 0 ? failed_traces / traces : null)]
        : ["failed", (group) => format.share(group.avg_error)],
      ["truncated", (group) => format.share(group.avg_truncated)],
      ["tokens", (group) => count(group.usage && group.num_total_tokens)],
      ["cost", (group) => format.cost(group.usage?.cost)],
      ["agent time", (group) => format.seconds(group.agent_seconds)],
    ];
    if (dimension === "group") {
      // A group whose rewards are all equal teaches nothing.
      const spread = ({ reward_range: range }: Pick<GroupFigures, "reward_range">) =>
        format.number(range && range[1] - range[0]);
      columns.splice(3, 0, ["spread", spread]);
    }
    // One task is one cluster, which has no standard error.
    return columns.filter(([name]) => (dimension !== "task" && dimension !== "group") || name !== "±");
  },

  tasksSolved: ({ tasks_solved: { all, some, none } }: TaskFigures) =>
    `Tasks passed always: ${count(all)}, sometimes: ${count(some)}, never: ${count(none)}`,
};

/** `95 tokens, $0.05` */
function spent(usage: Usage): string {
  const tokens = plural(billedTokens(usage), "token");
  return usage.cost == null ? tokens : `${tokens}, ${format.cost(usage.cost)}`;
}

/** Free-form data as text, with the spelling of its numbers kept. */
function fieldsOf(data: Readonly<Record<string, unknown>>): Field[] {
  return Object.entries(data).flatMap(([name, value]): Field[] =>
    value == null ? [] : [[name, typeof value === "string" ? value : stringifyExact(exactMember(data, name))]],
  );
}
