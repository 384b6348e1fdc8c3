import type { EpisodeDigest } from "../digest/digest.ts";
import { taskLabel } from "../digest/task.ts";
import type { Fields } from "./distribution.ts";
import { type Figures, FigureTally } from "./figures.ts";
import { entry } from "./maps.ts";

/** What a run can be broken down by. */
export type Dimension = "agent" | "category" | "env" | "kind" | "model" | "step" | "task";

export interface GroupFigures extends Figures {
  /** The agent's name, the step's number, the task's key, and so on. Null for the episodes that have none. */
  readonly key: string | number | null;
  /** What to call it. A task's starts with its environment, if the run has several. */
  readonly label: string;
}

type Key = GroupFigures["key"];

interface Group {
  readonly key: Key;
  readonly label: string;
  readonly tally: FigureTally;
}

/** The figures of each value of one dimension. */
export class Grouping {
  readonly dimension: Dimension;
  readonly groups = new Map<Key, Group>();

  constructor(dimension: Dimension) {
    this.dimension = dimension;
  }

  add(episode: EpisodeDigest, passThreshold: number): void {
    const { dimension } = this;
    const { task, traces } = episode;
    if (dimension === "task") {
      const tally = task ? this.#tally(`${episode.env}\n${task.key}`, task.key, taskLabel(task)) : this.#tally(null);
      tally.add(episode, passThreshold);
    } else if (dimension !== "agent" && dimension !== "model") {
      this.#tally(episode[dimension] ?? null).add(episode, passThreshold);
    } else {
      // An episode counts for each of its agents or models, with only that one's traces.
      for (const key of traces.length === 0 ? [null] : new Set(traces.map((trace) => trace[dimension]))) {
        this.#tally(key).add({ ...episode, traces: traces.filter((trace) => trace[dimension] === key) }, passThreshold);
      }
    }
  }

  merge(other: Fields<Grouping>): void {
    for (const [id, { key, label, tally }] of other.groups) this.#tally(id, key, label).merge(tally);
  }

  #tally(id: Key, key = id, label?: string): FigureTally {
    const make = () => ({ key, label: label ?? (String(key ?? "") || "(none)"), tally: new FigureTally() });
    return entry(this.groups, id, make).tally;
  }

  /** In the natural order of their labels, so that step 2 comes before step 10. */
  report(): GroupFigures[] {
    const { compare } = new Intl.Collator("en", { numeric: true });
    const groups = [...this.groups.values()];
    const envOf = ({ tally }: Group) => [...tally.tasks.environments.keys()][0];
    const withEnv = this.dimension === "task" && new Set(groups.flatMap((group) => envOf(group) ?? [])).size > 1;
    return groups
      .map((group) => {
        const { key, label, tally } = group;
        return { key, label: withEnv && key !== null ? `${envOf(group)} ${label}` : label, ...tally.report() };
      })
      .sort((a, b) => Number(a.key === null) - Number(b.key === null) || compare(a.label, b.label));
  }
}
