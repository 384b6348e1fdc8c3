import { entry } from "../stats/maps.ts";
import type { Component, Observation, Task } from "./observation.ts";
import { forEachCluster } from "./statistics/series.ts";
import { Timeline } from "./timeline.ts";

const GROUPS_IN_A_STRETCH = 4;

/** How many values there were, and the least and the greatest. */
export class Extent {
  count = 0;
  low = Number.POSITIVE_INFINITY;
  high = Number.NEGATIVE_INFINITY;

  add(value: number): void {
    this.count++;
    this.low = Math.min(this.low, value);
    this.high = Math.max(this.high, value);
  }

  addRewards({ reward, rewards }: Observation): void {
    if (rewards) for (const one of rewards) this.add(one);
    else if (reward !== null) this.add(reward);
  }

  /** The width of the scale that the values are on, which is taken to include 0. */
  get range(): number {
    return Math.max(0, this.high) - Math.min(0, this.low);
  }
}

/** The episodes that are examined together, arranged in the ways that the checks read them. */
export class Population {
  readonly byStep = new Timeline();
  /**
   * Failed episodes are never trained on, so a stream leaves them at the step of their arrival while the others move
   * on to that of their batch. A share of failures, or of whole groups, is fair only by arrival.
   */
  readonly byArrival = new Timeline();
  /** The episodes without a step, by stretches of the file, in which an outage shows too. */
  readonly byStretch = new Timeline();
  readonly byTask = new Map<Task, Observation[]>();
  readonly rewards = new Extent();
  readonly components = new Map<Component, Extent>();
  /** Whether any episode came with signals, and whether any holds a model call. */
  hasSignals = false;
  hasCalls = false;

  add(episode: Observation): void {
    this.byStep.add(episode.step, episode);
    this.byArrival.add(episode.arrivalStep, episode);
    if (episode.arrivalStep === null) this.byStretch.add(Math.floor(episode.cluster / GROUPS_IN_A_STRETCH), episode);
    entry(this.byTask, episode.task, () => []).push(episode);
    this.rewards.addRewards(episode);
    episode.components.forEach((component, at) => {
      entry(this.components, component, () => new Extent()).add(episode.componentValues[at] as number);
    });
    this.hasSignals ||= episode.loops !== null;
    this.hasCalls ||= episode.called;
  }
}

/** Episodes by the group that they were scored in. */
export function groupsOf(episodes: readonly Observation[]): [Observation, ...Observation[]][] {
  const groups: [Observation, ...Observation[]][] = [];
  forEachCluster(episodes, (group) => groups.push(group));
  return groups;
}

/** Those that have a reward. Nearly always all do, and the list is then not copied. */
export function rewarded(episodes: readonly Observation[]): readonly Observation[] {
  return episodes.some(({ reward }) => reward === null) ? episodes.filter(({ reward }) => reward !== null) : episodes;
}
