import type { Usage } from "@episodekit/schema";
import { mapList } from "@episodekit/utils";
import type { DataField } from "../digest/data-fields.ts";
import type { EpisodeDigest, RunName, TraceDigest } from "../digest/digest.ts";
import type { ErrorDigest } from "../digest/errors.ts";
import type { TaskDigest } from "../digest/task.ts";
import { UsageSum } from "../usage.ts";
import { type Layout, Tables } from "./columns.ts";

/** The columns are the members of the digests. The rows that belong to a row go from its `…Start` up to its `…End`. */
const LAYOUT = {
  episodes: {
    id: "string",
    envId: "text",
    env: "text",
    training: "flag",
    step: "number",
    ok: "flag",
    group: "text",
    category: "text",
    policyVersion: "number",
    taskKey: "text",
    taskIndex: "text",
    taskName: "text",
    prompt: "text",
    promptHash: "number",
    taskField: "text",
    /** The digest's `fields`, as JSON. The attempts at a task share one text. */
    fields: "text",
    run: "text",
    runLabel: "text",
    attempt: "number",
    superseded: "flag",
    tracesStart: { rowOf: "traces" },
    tracesEnd: { rowOf: "traces" },
    errorsStart: { rowOf: "errors" },
    errorsEnd: { rowOf: "errors" },
  },
  traces: {
    agent: "text",
    trainable: "flag",
    model: "text",
    ok: "flag",
    truncated: "flag",
    effective: "flag",
    stopCondition: "text",
    dropped: "text",
    reward: "number",
    advantage: "number",
    turns: "number",
    inputTokens: "number",
    outputTokens: "number",
    totalTokens: "number",
    unreadParts: "number",
    agentSeconds: "number",
    modelSeconds: "number",
    start: "number",
    end: "number",
    usage: { rowOf: "usages" },
    extraUsage: { rowOf: "usages" },
    /** A trace's values are its scores, then its metrics. */
    scoresStart: { rowOf: "values" },
    metricsStart: { rowOf: "values" },
    valuesEnd: { rowOf: "values" },
    errorsStart: { rowOf: "errors" },
    errorsEnd: { rowOf: "errors" },
  },
  values: { name: "text", value: "number", weight: "number" },
  usages: { prompt: "number", completion: "number", cached: "number", reasoning: "number", cost: "number" },
  errors: { level: "text", type: "text", statusCode: "number", message: "text", cause: "text" },
} as const satisfies Layout;

const NONE = Number.NaN;

/** The value at a row of a `number` column, or null if it has none. */
export function numberAt(column: Float64Array, row: number): number | null {
  const value = column[row] as number;
  return Number.isNaN(value) ? null : value;
}

export function range(start: number | undefined, end: number | undefined): number[] {
  const rows = new Array<number>(Math.max(0, (end as number) - (start as number)));
  for (let at = 0; at < rows.length; at++) rows[at] = (start as number) + at;
  return rows;
}

/** Episodes without their messages, as columns. Every figure is taken from these. */
export class EpisodeTables extends Tables<typeof LAYOUT> {
  #lastFields: { json: string; fields: readonly DataField[] } = { json: "[]", fields: [] };

  constructor(digests: Iterable<EpisodeDigest> = []) {
    super(LAYOUT);
    for (const digest of digests) this.add(digest);
  }

  /** Adds an episode, and returns its row. */
  add(digest: EpisodeDigest): number {
    const row = this.addRow("episodes");
    const { episodes } = this.columns;
    const { task, fields } = digest;
    if (fields !== this.#lastFields.fields) this.#lastFields = { json: JSON.stringify(fields), fields };
    episodes.id.set(row, digest.id);
    episodes.envId[row] = this.code(digest.envId);
    episodes.env[row] = this.code(digest.env);
    episodes.training[row] = Number(digest.kind === "train");
    episodes.step[row] = digest.step ?? NONE;
    episodes.ok[row] = Number(digest.ok);
    episodes.group[row] = this.code(digest.group);
    episodes.category[row] = this.code(digest.category);
    episodes.policyVersion[row] = digest.policyVersion ?? NONE;
    episodes.taskKey[row] = this.code(task?.key ?? null);
    episodes.taskIndex[row] = this.code(task?.index ?? null);
    episodes.taskName[row] = this.code(task?.name ?? null);
    episodes.prompt[row] = this.code(task?.prompt ?? null);
    episodes.promptHash[row] = task?.promptHash ?? NONE;
    episodes.taskField[row] = this.code(task?.field ?? null);
    episodes.fields[row] = this.code(this.#lastFields.json);
    episodes.run[row] = this.code(digest.run?.name ?? null);
    episodes.runLabel[row] = this.code(digest.run?.label ?? null);
    episodes.attempt[row] = digest.attempt ?? NONE;
    episodes.superseded[row] = Number(digest.superseded === true);
    episodes.errorsStart[row] = this.sizes.errors;
    episodes.errorsEnd[row] = this.#addErrors(digest.errors);
    episodes.tracesStart[row] = this.sizes.traces;
    for (const trace of digest.traces) this.#addTrace(trace);
    episodes.tracesEnd[row] = this.sizes.traces;
    return row;
  }

  /** Says which run the episodes from this row on were read from. */
  setRun({ name, label }: RunName, from: number): void {
    this.columns.episodes.run.fill(this.code(name), from, this.sizes.episodes);
    this.columns.episodes.runLabel.fill(this.code(label), from, this.sizes.episodes);
  }

  /** Gives an episode more fields, such as its labels. */
  addFields(row: number, fields: readonly DataField[]): void {
    this.columns.episodes.fields[row] = this.code(JSON.stringify([...this.fields(row), ...fields]));
  }

  #addTrace(trace: TraceDigest): void {
    const row = this.addRow("traces");
    const { traces } = this.columns;
    traces.agent[row] = this.code(trace.agent);
    traces.trainable[row] = Number(trace.trainable);
    traces.model[row] = this.code(trace.model);
    traces.ok[row] = Number(trace.ok);
    traces.truncated[row] = Number(trace.truncated);
    traces.effective[row] = Number(trace.effective);
    traces.stopCondition[row] = this.code(trace.stopCondition);
    traces.dropped[row] = this.code(trace.dropped);
    traces.reward[row] = trace.reward;
    traces.advantage[row] = trace.advantage ?? NONE;
    traces.turns[row] = trace.turns;
    traces.inputTokens[row] = trace.inputTokens;
    traces.outputTokens[row] = trace.outputTokens;
    traces.totalTokens[row] = trace.totalTokens;
    traces.unreadParts[row] = trace.unreadParts;
    traces.agentSeconds[row] = trace.agentSeconds;
    traces.modelSeconds[row] = trace.modelSeconds;
    traces.start[row] = trace.start;
    traces.end[row] = trace.end;
    traces.usage[row] = this.#addUsage(trace.usage);
    traces.extraUsage[row] = this.#addUsage(trace.extraUsage);
    traces.scoresStart[row] = this.sizes.values;
    traces.metricsStart[row] = this.#addValues(trace.scores, trace.weights);
    traces.valuesEnd[row] = this.#addValues(trace.metrics, []);
    traces.errorsStart[row] = this.sizes.errors;
    traces.errorsEnd[row] = this.#addErrors(trace.errors);
  }

  #addValues(named: TraceDigest["scores"], weights: readonly number[]): number {
    const { values } = this.columns;
    let index = 0;
    for (const pair of named) {
      const row = this.addRow("values");
      values.name[row] = this.code(pair[0]);
      values.value[row] = pair[1];
      values.weight[row] = index < weights.length ? (weights[index++] as number) : NONE;
    }
    return this.sizes.values;
  }

  #addUsage(usage: Usage | null): number {
    if (!usage) return -1;
    const row = this.addRow("usages");
    const { usages } = this.columns;
    usages.prompt[row] = usage.prompt_tokens;
    usages.completion[row] = usage.completion_tokens;
    usages.cached[row] = usage.cached_input_tokens ?? NONE;
    usages.reasoning[row] = usage.reasoning_tokens ?? NONE;
    usages.cost[row] = usage.cost ?? NONE;
    return row;
  }

  #addErrors(added: readonly ErrorDigest[]): number {
    const { errors } = this.columns;
    for (const error of added) {
      const row = this.addRow("errors");
      errors.level[row] = this.code(error.level);
      errors.type[row] = this.code(error.type);
      errors.statusCode[row] = error.statusCode ?? NONE;
      errors.message[row] = this.code(error.message);
      errors.cause[row] = this.code(error.cause);
    }
    return this.sizes.errors;
  }

  /** The digest that a row was made from. It is for showing an episode: figures read the columns. */
  digest(row: number): EpisodeDigest {
    const { episodes } = this.columns;
    return {
      id: episodes.id.at(row),
      envId: this.text(episodes.envId, row) as string,
      env: this.env(row),
      kind: this.kind(row),
      step: numberAt(episodes.step, row),
      task: this.task(row),
      ok: episodes.ok[row] === 1,
      errors: this.errors(episodes, row),
      traces: mapList(range(episodes.tracesStart[row], episodes.tracesEnd[row]), (trace) => this.#traceDigest(trace)),
      group: this.text(episodes.group, row),
      category: this.text(episodes.category, row),
      policyVersion: numberAt(episodes.policyVersion, row),
      fields: this.fields(row),
    };
  }

  #traceDigest(row: number): TraceDigest {
    const { traces, values } = this.columns;
    const scores = range(traces.scoresStart[row], traces.metricsStart[row]);
    const named = (at: number) => [this.text(values.name, at) as string, values.value[at] as number] as const;
    return {
      agent: this.text(traces.agent, row) as string,
      trainable: traces.trainable[row] === 1,
      model: this.text(traces.model, row),
      ok: traces.ok[row] === 1,
      truncated: traces.truncated[row] === 1,
      stopCondition: this.text(traces.stopCondition, row),
      reward: traces.reward[row] as number,
      scores: mapList(scores, named),
      metrics: mapList(range(traces.metricsStart[row], traces.valuesEnd[row]), named),
      turns: traces.turns[row] as number,
      inputTokens: traces.inputTokens[row] as number,
      outputTokens: traces.outputTokens[row] as number,
      totalTokens: traces.totalTokens[row] as number,
      usage: this.usage(traces.usage, [row]),
      agentSeconds: traces.agentSeconds[row] as number,
      modelSeconds: traces.modelSeconds[row] as number,
      start: traces.start[row] as number,
      end: traces.end[row] as number,
      errors: this.errors(traces, row),
      dropped: this.text(traces.dropped, row),
      extraUsage: this.usage(traces.extraUsage, [row]),
      unreadParts: traces.unreadParts[row] as number,
      weights: mapList(scores, (at) => values.weight[at] as number),
      advantage: numberAt(traces.advantage, row),
      effective: traces.effective[row] === 1,
    };
  }

  env(row: number): string {
    return this.text(this.columns.episodes.env, row) as string;
  }

  kind(row: number): EpisodeDigest["kind"] {
    return this.columns.episodes.training[row] ? "train" : "eval";
  }

  task(row: number): TaskDigest | null {
    const { episodes } = this.columns;
    const key = this.text(episodes.taskKey, row);
    if (key === null) return null;
    return {
      key,
      index: this.text(episodes.taskIndex, row),
      name: this.text(episodes.taskName, row),
      prompt: this.text(episodes.prompt, row) as string,
      promptHash: numberAt(episodes.promptHash, row),
      field: this.text(episodes.taskField, row),
    };
  }

  fields(row: number): readonly DataField[] {
    const json = this.text(this.columns.episodes.fields, row) as string;
    if (json !== this.#lastFields.json) this.#lastFields = { json, fields: JSON.parse(json) };
    return this.#lastFields.fields;
  }

  /** The sum of the usages that a column names at some rows of `traces`. Null if they have none. */
  usage(column: Int32Array, traces: readonly number[]): Usage | null {
    const sum = new UsageSum();
    traces.forEach((trace) => {
      this.#addUsageTo(sum, column[trace] as number);
    });
    return sum.total();
  }

  #addUsageTo(sum: UsageSum, row: number): void {
    if (row < 0) return;
    const { prompt, completion, cached, reasoning, cost } = this.columns.usages;
    sum.addCounts(
      prompt[row] as number,
      completion[row] as number,
      numberAt(cached, row),
      numberAt(reasoning, row),
      numberAt(cost, row),
    );
  }

  /** The errors of a row of `episodes` or of `traces`. */
  errors(of: Readonly<Record<"errorsStart" | "errorsEnd", Int32Array>>, row: number): ErrorDigest[] {
    const { errors } = this.columns;
    return range(of.errorsStart[row], of.errorsEnd[row]).map((at) => ({
      level: this.text(errors.level, at) as ErrorDigest["level"],
      type: this.text(errors.type, at) as string,
      statusCode: numberAt(errors.statusCode, at),
      message: this.text(errors.message, at) as string,
      cause: this.text(errors.cause, at) as string,
    }));
  }
}
