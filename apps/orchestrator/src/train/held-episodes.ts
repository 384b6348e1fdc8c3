import { type Episode, patch, type Trace } from "@episodekit/schema";
import type { Arrival, Group } from "../dispatch/group.ts";
import { markTrained } from "./samples.ts";

/** A group of which every member has arrived or been cancelled. */
export interface ClosedGroup {
  readonly group: Group;
  readonly episodes: readonly Episode[];
  readonly cancelled: number;
}

interface Fate {
  /** Its traces that a batch may yet take. Undefined while its group is open. */
  undecided?: Set<Trace>;
  readonly trained: Map<Trace, Trace>;
  step?: number;
}

/**
 * Holds each train episode from its arrival until its fate is settled, so that it is logged once, whole,
 * and saying which of its traces trained.
 */
export class HeldEpisodes {
  readonly #open = new Map<Group, { episodes: Episode[]; cancelled: number }>();
  readonly #fates = new Map<Episode, Fate>();

  /** Returns the arrival's group, if this closes it. */
  add(arrival: Arrival): ClosedGroup | undefined {
    const { group } = arrival;
    const members = this.#open.get(group) ?? { episodes: [], cancelled: 0 };
    this.#open.set(group, members);
    if (arrival.type === "cancellation") {
      members.cancelled += arrival.count;
    } else {
      members.episodes.push(arrival.episode);
      this.#fates.set(arrival.episode, { trained: new Map() });
    }
    if (members.episodes.length + members.cancelled < group.size) return undefined;
    this.#open.delete(group);
    return { group, ...members };
  }

  /** Says which traces of a closed group's episode wait for a batch. */
  queued(episode: Episode, traces: readonly Trace[]): void {
    this.#fate(episode).undecided = new Set(traces);
  }

  /** A queued trace has left the queue, with an advantage if it was sent to the trainer. */
  decided(episode: Episode, trace: Trace, sent?: { advantage: number; step: number }): void {
    const fate = this.#fate(episode);
    fate.undecided?.delete(trace);
    if (!sent) return;
    fate.trained.set(trace, markTrained(trace, sent.advantage, sent.step));
    fate.step = sent.step;
  }

  /** Lets go of the settled episodes, or of all. One that trained comes with the step that it last trained in. */
  release(which: "settled" | "all"): { episode: Episode; step?: number }[] {
    const released = [...this.#fates].filter(([, fate]) => which === "all" || fate.undecided?.size === 0);
    return released.map(([episode, { trained, step }]) => {
      this.#fates.delete(episode);
      const traces = episode.traces.map((trace) => trained.get(trace) ?? trace);
      return { episode: trained.size > 0 ? patch(episode, { traces }) : episode, step };
    });
  }

  #fate(episode: Episode): Fate {
    return this.#fates.get(episode) as Fate;
  }
}
