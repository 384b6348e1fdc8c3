import type { Episode } from "@episodekit/schema";
import type { Clock } from "../clock.ts";
import { Condition } from "../waiting.ts";
import type { Arrival, Group, Kind } from "./group.ts";
import { type Pace, Pacer } from "./pacer.ts";

export interface GroupSource {
  /** Opens the next group of a kind, if there is one. */
  open(kind: Kind): Group | undefined;
  /** Whether train episodes must wait, those of an open group too. */
  paused?(): boolean;
}

export interface DispatcherOptions {
  readonly source: GroupSource;
  /** Never rejects, unless `signal` has aborted. */
  runEpisode(group: Group, signal: AbortSignal): Promise<Episode>;
  readonly concurrency: number;
  readonly pace: Pace;
  readonly clock: Clock;
}

interface Flight {
  readonly group: Group;
  readonly controller: AbortController;
}

/** Sends the episodes of groups, within the run's limits, and queues what comes of each. */
export class Dispatcher {
  readonly #options: DispatcherOptions;
  readonly #pacer: Pacer;
  /** A permit is a place in this set, so none can leak or be released twice. */
  readonly #flights = new Set<Flight>();
  /** For each kind, the one group that is not yet fully sent. */
  readonly #sending = new Map<Kind, { group: Group; unsent: number }>();
  readonly #arrivals: Arrival[] = [];
  readonly #arrived = new Condition();
  #cancelTimer: (() => void) | undefined;
  #stopped = false;

  constructor(options: DispatcherOptions) {
    this.#options = options;
    this.#pacer = new Pacer(options.pace);
  }

  /** The group of each episode in flight. */
  get inFlight(): Group[] {
    return [...this.#flights].map((flight) => flight.group);
  }

  /** The groups that have members in flight or unsent. */
  get openGroups(): Set<Group> {
    return new Set([...this.inFlight, ...[...this.#sending.values()].map(({ group }) => group)]);
  }

  async next(signal: AbortSignal): Promise<Arrival> {
    this.dispatch();
    await this.#arrived.until(() => this.#arrivals.length > 0, signal);
    return this.#arrivals.shift() as Arrival;
  }

  /** Sends all that may be sent now. Call it when the source may have more to give. */
  dispatch(): void {
    const { concurrency, clock, source } = this.#options;
    this.#cancelTimer?.();
    // Arrivals that nobody has taken hold up new work, so a slow consumer slows dispatch.
    while (!this.#stopped && this.#flights.size < concurrency && this.#arrivals.length < Math.max(8, concurrency)) {
      const waitMs = this.#pacer.waitMs(clock.now());
      if (waitMs > 0) {
        this.#cancelTimer = clock.after(waitMs, () => this.dispatch());
        return;
      }
      const group = this.#take("eval") ?? (source.paused?.() ? undefined : this.#take("train"));
      if (!group) return;
      this.#pacer.admit(clock.now());
      void this.#send(group);
    }
  }

  /** Gives up on the members of a group that have not arrived, and queues one cancellation that counts them. */
  cancel(group: Group): void {
    const count = this.abandon(group);
    if (count > 0) this.#queue({ type: "cancellation", group, count, reason: "stale" });
  }

  /** The same, but queues nothing. Returns how many members that was. */
  abandon(group: Group): number {
    const flights = [...this.#flights].filter((flight) => flight.group === group);
    const sending = this.#sending.get(group.kind);
    const unsent = sending?.group === group ? sending.unsent : 0;
    if (unsent > 0) this.#sending.delete(group.kind);
    for (const flight of flights) this.#flights.delete(flight);
    for (const flight of flights) flight.controller.abort();
    return flights.length + unsent;
  }

  /** Abandons all work, and returns the arrivals that nobody has taken. */
  stop(): Arrival[] {
    this.#stopped = true;
    this.#cancelTimer?.();
    for (const group of this.openGroups) this.abandon(group);
    return this.#arrivals.splice(0);
  }

  #take(kind: Kind): Group | undefined {
    const sending = this.#sending.get(kind);
    const group = sending?.group ?? this.#options.source.open(kind);
    if (!group) return undefined;
    const unsent = (sending?.unsent ?? group.size) - 1;
    if (unsent > 0) this.#sending.set(kind, { group, unsent });
    else this.#sending.delete(kind);
    return group;
  }

  async #send(group: Group): Promise<void> {
    const flight = { group, controller: new AbortController() };
    const { signal } = flight.controller;
    this.#flights.add(flight);
    const episode = await this.#options.runEpisode(group, signal).catch((error) => {
      if (!signal.aborted) throw error;
    });
    // A reply that comes after its group was dropped has already been counted as cancelled.
    if (!episode || !this.#flights.delete(flight)) return;
    this.#pacer.completed();
    this.#queue({ type: "episode", group, episode });
    this.dispatch();
  }

  #queue(arrival: Arrival): void {
    this.#arrivals.push(arrival);
    this.#arrived.changed();
  }
}
