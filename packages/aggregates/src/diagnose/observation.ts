import type { EpisodeDigest, TraceDigest } from "../digest/digest.ts";
import { failureOf } from "../digest/failure.ts";
import { judgedTraces } from "../digest/totals.ts";
import { staleness } from "../placement.ts";
import { type RulesOptions, ruleSet } from "../rules.ts";
import { entry } from "../stats/maps.ts";
import type { EpisodeSignals, TraceSignals } from "./signals/signals.ts";
import type { ToolUse } from "./signals/tool-uses.ts";

/** What the checks keep of one episode. All but `failure` is of the traces that it is judged by. */
export interface Observation {
  readonly id: string;
  readonly step: number | null;
  /**
   * Failed episodes are never trained on, so a stream leaves them at the step of their arrival while the others move
   * on to that of their batch. A share of failures is fair only by arrival.
   */
  readonly arrivalStep: number | null;
  /** Numbers that the episodes of one group, and those of one task, share. */
  readonly cluster: number;
  readonly task: number;
  /** The causes, or null. */
  readonly failure: string | null;
  readonly truncation: string | null;
  /** Whether the model wrote anything. */
  readonly replied: boolean;
  /** Of each trace that is ok, was scored and was not dropped. */
  readonly rewards: readonly number[];
  /** Their mean for each of the `Observer`'s `components`, by its index. */
  readonly components: readonly (number | undefined)[];
  readonly outputTokens: number;
  readonly policyVersion: number | null;
  readonly staleness: number | null;
  /** Null if the episode came without signals. */
  readonly loops: boolean | null;
  readonly characters: number;
  readonly tools: readonly ToolUse[];
  readonly mismatch: number | null;
}

/** A named reward or metric. */
export interface Component {
  readonly index: number;
  readonly name: string;
  /** Null for a metric. */
  readonly weight: number | null;
}

const NO_TOOLS: readonly ToolUse[] = [];
const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);
export const mean = (values: readonly number[]) => sum(values) / values.length;

/** Turns digests into observations, numbering the groups, tasks and components that it meets. */
export class Observer {
  readonly #clusters = new Map<string, number>();
  readonly #tasks = new Map<string, number>();
  readonly #components = new Map<string, Component>();
  readonly #limits: readonly string[];

  constructor(options: RulesOptions) {
    this.#limits = ruleSet(options).truncatingStops;
  }

  get components(): Component[] {
    return [...this.#components.values()];
  }

  /** `digest` may have been cut down to some agents. `signalsOf` finds the signals of the traces that are left. */
  observe(
    digest: EpisodeDigest,
    signals: EpisodeSignals | undefined,
    signalsOf: (trace: TraceDigest) => TraceSignals | undefined,
  ): Observation {
    const { id, step, group, policyVersion = null } = digest;
    const traces = judgedTraces(digest);
    const scored = traces.filter(({ ok, dropped, scores }) => ok && dropped == null && scores.length > 0);
    const read = traces.flatMap((trace) => signalsOf(trace) ?? []);
    const tools = read.flatMap((trace) => trace.tools);
    const mismatches = read.flatMap((trace) => trace.mismatch ?? []);
    const cut = traces.find((trace) => trace.truncated);
    const arrivalStep = digest.kind === "train" ? (signals?.arrivalStep ?? step) : step;
    const task = numberOf(this.#tasks, `${digest.env}\n${digest.task?.key ?? id}`);
    return {
      id,
      step,
      arrivalStep,
      cluster: numberOf(this.#clusters, group && step !== null ? `${digest.env}\n${group}` : `${task} ${arrivalStep}`),
      task,
      failure: digest.ok ? null : (failureOf(digest)?.cause ?? "Unknown"),
      truncation: cut ? (this.#limits.find((limit) => limit === cut.stopCondition) ?? "max_tokens") : null,
      replied: traces.some((trace) => trace.turns > 0 || trace.outputTokens > 0 || trace.truncated),
      rewards: scored.map((trace) => trace.reward),
      components: this.#componentsOf(scored),
      outputTokens: sum(traces.map((trace) => trace.outputTokens)),
      policyVersion,
      staleness: staleness(digest.kind, step, policyVersion),
      loops: signals ? read.some((trace) => trace.loops) : null,
      characters: sum(read.map((trace) => trace.characters)),
      tools: tools.length > 0 ? tools : NO_TOOLS,
      mismatch: mismatches.length > 0 ? mean(mismatches) : null,
    };
  }

  #componentsOf(traces: readonly TraceDigest[]): (number | undefined)[] {
    const values: number[][] = [];
    const add = (name: string, value: number, weight: number | null) => {
      const known = this.#components;
      const { index } = entry(known, `${weight === null} ${name}`, () => ({ index: known.size, name, weight }));
      values[index] ??= [];
      values[index].push(value);
    };
    for (const { scores, weights, metrics } of traces) {
      for (const [index, [name, score]] of scores.entries()) add(name, score, weights?.[index] ?? 1);
      for (const [name, value] of metrics) add(name, value, null);
    }
    return values.map(mean);
  }
}

const numberOf = (numbers: Map<string, number>, key: string) => entry(numbers, key, () => numbers.size);
