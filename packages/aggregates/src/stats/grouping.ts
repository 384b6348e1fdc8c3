import type { EpisodeDigest } from "../digest/digest.ts";
import { excerpt, taskLabel } from "../digest/task.ts";
import { episodeReward } from "../digest/totals.ts";
import { compareValues, type FieldName, fieldOf } from "../fields.ts";
import type { Fields } from "./distribution.ts";
import { type Figures, FigureTally } from "./figures.ts";
import { entry } from "./maps.ts";
import { type NamedMean, NamedSums } from "./scores.ts";
import { groupOf } from "./task-table.ts";

/** The usual ways to break a run down. Any `FieldName` will do. */
export type Dimension = "agent" | "category" | "env" | "group" | "kind" | "model" | "step" | "task";

export interface GroupFigures extends Figures {
  /** The agent's name, the step's number, the task's key, and so on. Null for the episodes that have none. */
  readonly key: string | number | null;
  /** What to call it. A task's starts with its environment, and a step's with its kind, if the run has several. */
  readonly label: string;
  /** Only by step, where training and evaluation are a group each. */
  readonly kind?: EpisodeDigest["kind"];
  /** Each reward's mean score, before weighting. */
  readonly rewards: Readonly<Record<string, NamedMean>>;
  readonly metrics: Readonly<Record<string, NamedMean>>;
  /** The lowest and the highest reward of its episodes. Null if none has one. */
  readonly reward_range: readonly [low: number, high: number] | null;
}

type Key = GroupFigures["key"];

class Group {
  readonly key: Key;
  readonly label: string;
  readonly kind: GroupFigures["kind"];
  readonly tally = new FigureTally();
  readonly named = { trainable: new NamedSums(), fixed: new NamedSums() };
  low = Number.POSITIVE_INFINITY;
  high = Number.NEGATIVE_INFINITY;

  constructor(key: Key, label = excerpt(String(key ?? "")) || "(none)", kind?: GroupFigures["kind"]) {
    this.key = key;
    this.kind = kind;
    this.label = label;
  }

  add(episode: EpisodeDigest, passThreshold: number): void {
    this.tally.add(episode, passThreshold);
    for (const trace of episode.traces) {
      if (trace.dropped == null) this.named[trace.trainable ? "trainable" : "fixed"].add(trace);
    }
    const reward = episodeReward(episode);
    if (reward !== null) this.#widen(reward, reward);
  }

  merge({ tally, named, low, high }: Fields<Group>): void {
    this.tally.merge(tally);
    this.named.trainable.merge(named.trainable);
    this.named.fixed.merge(named.fixed);
    this.#widen(low, high);
  }

  #widen(low: number, high: number): void {
    this.low = Math.min(this.low, low);
    this.high = Math.max(this.high, high);
  }

  report(label: string): GroupFigures {
    const { key, kind, tally, named, low, high } = this;
    const range = low <= high ? ([low, high] as const) : null;
    return {
      key,
      label,
      ...(kind && { kind }),
      ...tally.report(),
      ...named[tally.scored()].report(),
      reward_range: range,
    };
  }
}

/** Equal for the episodes that were scored together: those of a recorded group, else of one task at one step. */
export function attemptsKey(episode: EpisodeDigest): string | null {
  const { env, task, group } = episode;
  return group || (task && [env, task.key, groupOf(episode)].filter(Boolean).join(" "));
}

/** The figures of each value of one field. */
export class Grouping {
  readonly dimension: FieldName;
  readonly groups = new Map<string | null, Group>();
  readonly #values: ReturnType<typeof fieldOf>["values"];

  constructor(dimension: FieldName) {
    this.dimension = dimension;
    this.#values = fieldOf(dimension).values;
  }

  add(episode: EpisodeDigest, passThreshold: number): void {
    const { dimension } = this;
    const { env, task, traces, kind, step } = episode;
    if (dimension === "task") {
      const group = task ? this.#group(`${env}\n${task.key}`, task.key, taskLabel(task)) : this.#group(null);
      group.add(episode, passThreshold);
    } else if (dimension === "step") {
      this.#group(`${kind} ${step}`, step, undefined, kind).add(episode, passThreshold);
    } else if (dimension === "group") {
      this.#attempts(episode).add(episode, passThreshold);
    } else if (dimension === "agent" || dimension === "model") {
      // An episode counts for each of its agents or models, with only that one's traces.
      const name = dimension as "agent" | "model";
      for (const key of traces.length === 0 ? [null] : new Set(traces.map((trace) => trace[name]))) {
        this.#group(key).add({ ...episode, traces: traces.filter((trace) => trace[name] === key) }, passThreshold);
      }
    } else {
      const values = this.#values(episode);
      if (values.length === 0) this.#group(null).add(episode, passThreshold);
      for (const value of values.length > 1 ? new Set(values) : values) {
        this.#group(String(value), typeof value === "boolean" ? String(value) : value).add(episode, passThreshold);
      }
    }
  }

  #attempts(episode: EpisodeDigest): Group {
    const { task, group, kind, step } = episode;
    const id = attemptsKey(episode);
    if (!id) return this.#group(null);
    const label = [step !== null && `${kind} ${step}`, task && taskLabel(task), group?.slice(0, 8)];
    return this.#group(id, id, label.filter(Boolean).join(" "));
  }

  merge(other: Fields<Grouping>): void {
    for (const [id, group] of other.groups) this.#group(id, group.key, group.label, group.kind).merge(group);
  }

  #group(id: string | null, key: Key = id, label?: string, kind?: GroupFigures["kind"]): Group {
    return entry(this.groups, id, () => new Group(key, label, kind));
  }

  /** In the natural order of their labels, so that step 2 comes before step 10. Training comes before evaluation. */
  report(): GroupFigures[] {
    const groups = [...this.groups.values()];
    const envOf = ({ tally }: Group) => [...tally.tasks.environments.keys()][0];
    const ofTasks = this.dimension === "task" || this.dimension === "group";
    const withEnv = ofTasks && new Set(groups.flatMap((group) => envOf(group) ?? [])).size > 1;
    const withKind = new Set(groups.map(({ kind }) => kind)).size > 1;
    return groups
      .map((group) => {
        const prefix = withEnv ? envOf(group) : withKind ? group.kind : undefined;
        return group.report(prefix === undefined ? group.label : `${prefix} ${group.label}`);
      })
      .sort(
        (a, b) =>
          Number(a.key === null) - Number(b.key === null) ||
          Number(a.kind === "eval") - Number(b.kind === "eval") ||
          compareValues(a.label, b.label),
      );
  }
}
