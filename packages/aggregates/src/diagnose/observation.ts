import { groupBy, mapList } from "@episodekit/utils";
import type { EpisodeDigest, TraceDigest } from "../digest/digest.ts";
import { failureOf } from "../digest/failure.ts";
import { taskLabel } from "../digest/task.ts";
import { judgedTraces } from "../digest/totals.ts";
import { mayBeScore } from "../metric-names.ts";
import { type RulesOptions, ruleSet } from "../rules.ts";
import { entry } from "../stats/maps.ts";
import type { EpisodeSignals, TraceSignals } from "./signals/signals.ts";
import type { ToolUse } from "./signals/tool-uses.ts";

/** What the checks keep of one episode. All but `failure` is of the traces that it is judged by. */
export interface Observation {
  readonly id: string;
  readonly step: number | null;
  readonly arrivalStep: number | null;
  /** A number that the episodes of one group share. Groups are numbered in the order of the file. */
  readonly cluster: number;
  readonly task: Task;
  /** The causes, or null. */
  readonly failure: string | null;
  readonly truncation: string | null;
  /** Whether the model was called. */
  readonly called: boolean;
  /** The mean reward of the traces that are ok, were scored and were not dropped, and the advantage of the first. */
  readonly reward: number | null;
  readonly advantage: number | null;
  /** The reward of each of those traces, if there are several. */
  readonly rewards: readonly number[] | null;
  /** Each reward of those traces, and each metric that may be a score. Like episodes share the list. */
  readonly components: readonly Component[];
  /** The mean of each of those. */
  readonly componentValues: readonly number[];
  readonly turns: number;
  readonly outputTokens: number;
  /** The policy versions under which it started and ended. */
  readonly policyStart: number | null;
  readonly policyEnd: number | null;
  /** Null if the episode came without signals. */
  readonly loops: boolean | null;
  readonly garbled: boolean;
  readonly characters: number;
  readonly answerHash: number | null;
  readonly tools: readonly ToolUse[];
  readonly entropy: number | null;
  readonly mismatch: number | null;
}

/** A named reward or metric. */
export interface Component {
  readonly name: string;
  /** Null for a metric. */
  readonly weight: number | null;
}

export interface Task {
  /** Its place among the tasks of its environment. */
  readonly number: number;
  readonly label: string;
  readonly slices: readonly Slice[];
}

/** The tasks that have one value in one field. */
export interface Slice {
  /** As `--where` takes it: `task.level=8`. */
  readonly condition: string;
  /** All the field's slices, by their values. */
  readonly siblings: ReadonlyMap<unknown, Slice>;
}

/** A field with more values than this, such as an answer or an id, does not divide tasks into kinds. */
export const MAX_SLICES = 32;

const NO_TOOLS: readonly ToolUse[] = [];
const mean = (values: readonly number[]) => sumOf(values, (value) => value) / values.length;

export function sumOf<Item>(items: readonly Item[], read: (item: Item) => number): number {
  let sum = 0;
  for (const item of items) sum += read(item);
  return sum;
}

function meanOfKnown<Item>(items: readonly Item[], read: (item: Item) => number | null): number | null {
  const known = sumOf(items, (item) => Number(read(item) !== null));
  return known === 0 ? null : sumOf(items, (item) => read(item) ?? 0) / known;
}

/** Turns digests into observations, which share the groups, tasks and components that it has met. */
export class Observer {
  /** By environment, since a key that included it would be a new string for each task and group. */
  readonly #envs = new Map<string, { clusters: Map<string | Task, number>; tasks: Map<string, Task> }>();
  readonly #slices = new Map<string, Map<unknown, Slice>>();
  readonly #scores = new Map<string, Component>();
  /** Null for a metric that is no score. */
  readonly #metrics = new Map<string, Component | null>();
  #clusterCount = 0;
  #last: Pick<Observation, "components" | "componentValues"> = { components: [], componentValues: [] };
  readonly #limits: readonly string[];

  constructor(options: RulesOptions) {
    this.#limits = ruleSet(options).truncatingStops;
  }

  /** `digest` may have been cut down to some agents. `signalsOf` finds the signals of the traces that are left. */
  observe(
    digest: EpisodeDigest,
    signals: EpisodeSignals | undefined,
    signalsOf: (trace: TraceDigest) => TraceSignals | undefined,
  ): Observation {
    const { id, step, group } = digest;
    const traces = judgedTraces(digest);
    const scored = traces.filter(({ ok, dropped, scores }) => ok && dropped == null && scores.length > 0);
    const read = mapList(traces, signalsOf).filter((trace) => trace !== undefined);
    const cut = traces.find((trace) => trace.truncated);
    const arrivalStep = digest.kind === "train" ? (signals?.arrivalStep ?? step) : step;
    const { clusters, tasks } = entry(this.#envs, digest.env, () => ({ clusters: new Map(), tasks: new Map() }));
    const task = entry(tasks, digest.task?.key ?? id, () => this.#newTask(digest, tasks.size));
    const groupKey = group && step !== null ? group : arrivalStep === null ? task : `${arrivalStep}\n${task.number}`;
    const { components, componentValues } = this.#componentsOf(scored);
    const turns = sumOf(traces, (trace) => trace.turns);
    const outputTokens = sumOf(traces, (trace) => trace.outputTokens);
    return {
      id,
      step,
      arrivalStep,
      cluster: entry(clusters, groupKey, () => this.#clusterCount++),
      task,
      failure: digest.ok ? null : (failureOf(digest)?.cause ?? "Unknown"),
      truncation: cut ? (this.#limits.find((limit) => limit === cut.stopCondition) ?? "max_tokens") : null,
      called: turns > 0 || outputTokens > 0 || cut !== undefined,
      reward: meanOfKnown(scored, (trace) => trace.reward),
      advantage: scored[0]?.advantage ?? null,
      rewards: scored.length > 1 ? scored.map((trace) => trace.reward) : null,
      components,
      componentValues,
      turns,
      outputTokens,
      policyStart: digest.policyVersion ?? null,
      policyEnd: signals?.policyEnd ?? null,
      loops: signals ? read.some((trace) => trace.loops) : null,
      garbled: read.some((trace) => trace.garbled),
      characters: sumOf(read, (trace) => trace.characters),
      answerHash: read.at(-1)?.answerHash ?? null,
      tools: read.some(({ tools }) => tools.length > 0) ? read.flatMap(({ tools }) => tools).slice() : NO_TOOLS,
      entropy: meanOfKnown(read, (trace) => trace.entropy),
      mismatch: meanOfKnown(read, (trace) => trace.mismatch),
    };
  }

  #newTask(digest: EpisodeDigest, number: number): Task {
    const label = digest.task ? taskLabel(digest.task) : digest.id;
    return { number, label, slices: this.#slicesOf(digest).slice() };
  }

  #slicesOf({ fields = [], category = null }: EpisodeDigest): Slice[] {
    return [...fields, ["category", category] as const].flatMap(([name, value]) => {
      // A label describes how an attempt went, so it is no kind of task.
      if (typeof value === "object" || name.startsWith("labels.")) return [];
      const siblings = entry(this.#slices, name, () => new Map<unknown, Slice>());
      if (siblings.size > MAX_SLICES) return [];
      return entry(siblings, value, () => ({ condition: `${name}=${value}`, siblings }));
    });
  }

  #componentsOf(traces: readonly TraceDigest[]): Pick<Observation, "components" | "componentValues"> {
    let components: Component[] = [];
    let values: number[] = [];
    for (const { scores, weights, metrics } of traces) {
      scores.forEach(([name, score], at) => {
        components.push(entry(this.#scores, name, () => ({ name, weight: weights?.[at] ?? 1 })));
        values.push(score);
      });
      for (const [name, value] of metrics) {
        const metric = entry(this.#metrics, name, () => (mayBeScore(name) ? { name, weight: null } : null));
        if (!metric) continue;
        components.push(metric);
        values.push(value);
      }
    }
    if (traces.length > 1) {
      const places = groupBy(components.keys(), (at) => components[at] as Component);
      values = Array.from(places.values(), (own) => mean(own.map((at) => values[at] as number)));
      components = [...places.keys()];
    }
    const { components: last, componentValues: lastValues } = this.#last;
    this.#last = { components: sharing(last, components), componentValues: sharing(lastValues, values) };
    return this.#last;
  }
}

/** The earlier list if it is equal. A list that has been pushed to keeps room to grow, and its copy does not. */
function sharing<Item>(earlier: readonly Item[], list: readonly Item[]): readonly Item[] {
  return earlier.length === list.length && list.every((item, at) => item === earlier[at]) ? earlier : list.slice();
}
