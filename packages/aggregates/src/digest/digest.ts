import type { Episode, Trace, Usage } from "@episodekit/schema";
import { mapList } from "@episodekit/utils";
import { categoryOf, classicInfo, countUnreadParts } from "../classic.ts";
import { numTurns, tokenCounts } from "../counts.ts";
import { envName } from "../episode.ts";
import { type Placement, placementOf } from "../placement.ts";
import { advantageOf, reward, scoredMetrics, scoredRewards } from "../reward.ts";
import type { RulesOptions } from "../rules.ts";
import { duration, isTruncated, modelName } from "../trace.ts";
import { sumUsage, usage } from "../usage.ts";
import { type DataField, dataFields } from "./data-fields.ts";
import { type ErrorDigest, errorsOf } from "./errors.ts";
import { digestTask, excerpt, type TaskDigest } from "./task.ts";

export interface TraceDigest {
  readonly agent: string;
  readonly trainable: boolean;
  readonly model: string | null;
  readonly ok: boolean;
  readonly truncated: boolean;
  readonly stopCondition: string | null;
  readonly reward: number;
  /** The rewards that were scored, before weighting. */
  readonly scores: readonly (readonly [name: string, score: number])[];
  readonly metrics: readonly (readonly [name: string, value: number])[];
  readonly turns: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly totalTokens: number;
  readonly usage: Usage | null;
  readonly agentSeconds: number;
  /** The part of `agentSeconds` spent waiting for the model. */
  readonly modelSeconds: number;
  /** When it began and ended, in epoch seconds, or 0 if unknown. */
  readonly start: number;
  readonly end: number;
  readonly errors: readonly ErrorDigest[];
  /** The start of the reason why it is left out of reward means and pass@k, or null. */
  readonly dropped: string | null;
  /** The sum of its `extra_usage`: calls outside the tree, such as a judge's. */
  readonly extraUsage: Usage | null;
  /** How many content parts and tool calls of a classic row could not be read. */
  readonly unreadParts: number;
  /** The weight of each of `scores`. */
  readonly weights: readonly number[];
  readonly advantage: number | null;
  /** Whether it is marked as having been in a training batch. */
  readonly effective: boolean;
}

/** An episode without its messages: small plain data, from which statistics, filters and comparisons follow. */
export interface EpisodeDigest {
  readonly id: string;
  readonly envId: string;
  /** The trainer's label for the environment, else its id. */
  readonly env: string;
  readonly kind: "train" | "eval";
  readonly step: number | null;
  /** Null if the record does not say what the task was. */
  readonly task: TaskDigest | null;
  readonly ok: boolean;
  /** The environment's own errors. */
  readonly errors: readonly ErrorDigest[];
  readonly traces: readonly TraceDigest[];
  /** The id of the episodes that were scored together, or null. */
  readonly group: string | null;
  /** A classic row's `task` label or `info.env_id`, or null. */
  readonly category: string | null;
  /** The policy version that was live when it started, or null. */
  readonly policyVersion: number | null;
  /** The `fields` that were asked for, and the short values of its task's data. */
  readonly fields: readonly DataField[];
  /** The run that it was read from, if that is known. */
  readonly run?: RunName | undefined;
  /** Which launch of its job wrote it, from 1, if that is known. */
  readonly attempt?: number | undefined;
  /** True if a resume abandoned it. */
  readonly superseded?: boolean | undefined;
}

/** What is known of an episode from outside its record. */
export interface EpisodeContext extends Pick<EpisodeDigest, "run" | "attempt" | "superseded"> {
  /** Its fields `labels.NAME`. */
  readonly labels?: readonly DataField[] | undefined;
}

export function withContext(digest: EpisodeDigest, { labels, ...context }: EpisodeContext = {}): EpisodeDigest {
  return { ...digest, ...context, fields: labels ? [...digest.fields, ...labels] : digest.fields };
}

/** What the field `run` goes by. Several runs may have one name, so the `label`, which is the path, tells them apart. */
export interface RunName {
  readonly name: string;
  readonly label: string;
}

/** A `kind` or `step` that is not given is that of `placementOf`. */
export interface DigestOptions extends RulesOptions, Placement {
  /** A dotted path in the task's data, whose value is kept as `task.field`. */
  readonly taskField?: string | undefined;
  /**
   * The `task.PATH`, `info.PATH` and text fields that filters and breakdowns will name. A task's short values are always kept.
   */
  readonly fields?: readonly string[] | undefined;
}

export function digestEpisode(episode: Episode, options: DigestOptions = {}): EpisodeDigest {
  const placement = placementOf(episode);
  const { task, fields } = describeTask(episode, options);
  const category = episode.traces[0] ? categoryOf(episode.traces[0]) : null;
  return {
    id: episode.id,
    envId: episode.env.id,
    env: envName(episode),
    kind: options.kind ?? placement.kind,
    step: options.step ?? placement.step ?? null,
    task,
    ok: episode.ok,
    errors: errorsOf(episode),
    traces: mapList(episode.traces, (trace) => digestTrace(trace, options)),
    group: episode.group?.id ?? null,
    category: category && excerpt(category),
    policyVersion: episode.run?.work?.policy?.start ?? null,
    fields,
  };
}

let lastTask: (Pick<EpisodeDigest, "task" | "fields"> & { readonly source: Episode["task"] }) | undefined;

/** The lazy decoder gives neighbouring attempts at a task the same object, which is then described once. */
function describeTask(episode: Episode, { taskField, fields }: DigestOptions): Pick<EpisodeDigest, "task" | "fields"> {
  const source = episode.task;
  const dependsOnTaskAlone =
    typeof source.data.prompt === "string" && taskField === undefined && !fields?.length && !classicInfo(episode);
  if (dependsOnTaskAlone && lastTask?.source === source) return lastTask;
  const described = { source, task: digestTask(episode, taskField), fields: dataFields(episode, fields) };
  if (dependsOnTaskAlone) lastTask = described;
  return described;
}

function digestTrace(trace: Trace, options: RulesOptions): TraceDigest {
  const { start, boot, setup, agent, finalize, scoring } = trace.timing;
  const tokens = tokenCounts(trace, options);
  const terms = scoredRewards(trace);
  return {
    agent: trace.agent.name,
    trainable: trace.agent.trainable,
    model: modelName(trace),
    ok: trace.ok,
    truncated: isTruncated(trace, options),
    stopCondition: trace.stop_condition ?? null,
    reward: reward(trace),
    scores: mapList(terms, (term) => [term[0], term[1].score]),
    metrics: scoredMetrics(trace),
    turns: numTurns(trace),
    inputTokens: tokens.input,
    outputTokens: tokens.output,
    totalTokens: tokens.total,
    usage: usage(trace),
    agentSeconds: duration(agent),
    modelSeconds: agent.model.duration,
    start: start || boot.start || setup.start || agent.start,
    end: Math.max(boot.end, setup.end, agent.end, finalize.end, scoring.end),
    errors: errorsOf(trace),
    dropped: trace.dropped == null ? null : excerpt(trace.dropped),
    extraUsage: sumUsage(trace.extra_usage),
    unreadParts: countUnreadParts(trace),
    weights: mapList(terms, (term) => term[1].weight),
    advantage: advantageOf(trace),
    effective: trace.info.effective === true,
  };
}
