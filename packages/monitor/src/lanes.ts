import { Delivery, type DeliveryOptions } from "./delivery/delivery.ts";
import type { LoadedSink } from "./load/index.ts";
import { Bell } from "./waiting.ts";

export interface Patience {
  /** How long a sink may go without progress. */
  readonly patienceMs?: number;
  /** How long to wait in all. */
  readonly limitMs?: number;
  readonly signal?: AbortSignal;
}

interface Lane {
  readonly name: string;
  readonly delivery: Delivery;
  /** The last wait that ran out of patience. */
  stall?: { readonly at: number; readonly ms: number };
}

/** A monitor's deliveries, one for each sink, and the means to wait for them. */
export class Lanes {
  readonly ids: readonly string[];
  readonly #lanes: ReadonlyMap<string, Lane>;
  readonly #changed = new Bell();

  constructor(sinks: readonly LoadedSink[], options: Omit<DeliveryOptions, "sink">) {
    const onChange = () => {
      options.onChange?.();
      this.#changed.ring();
    };
    this.ids = sinks.map(({ id }) => id);
    this.#lanes = new Map(
      sinks.map((sink) => [sink.id, { name: sink.sink.name, delivery: new Delivery({ ...options, sink, onChange }) }]),
    );
  }

  #lane(sink: string): Lane {
    return this.#lanes.get(sink) as Lane;
  }

  name(sink: string): string {
    return this.#lane(sink).name;
  }

  problem(sink: string): string | undefined {
    const { delivery, stall } = this.#lane(sink);
    const stalled = stall && stall.at > delivery.advancedAt;
    return delivery.problem ?? (stalled ? `no progress for ${stall.ms / 1000} s` : undefined);
  }

  get wantingEpisodes(): readonly string[] {
    return this.ids.filter((sink) => this.#lane(sink).delivery.wantsEpisodes);
  }

  releaseEnd(sink: string): void {
    this.#lanes.get(sink)?.delivery.releaseEnd();
  }

  /** Hurries these sinks, and waits for each until it is done, has stopped, or has used up its time. */
  async until(sinks: readonly string[], isDone: (sink: string) => boolean, patience: Patience): Promise<void> {
    await Promise.all(sinks.map((sink) => this.#until(this.#lane(sink), () => isDone(sink), patience)));
  }

  async #until(lane: Lane, isDone: () => boolean, { patienceMs = Infinity, limitMs = Infinity, signal }: Patience) {
    const { delivery } = lane;
    const began = performance.now();
    const relax = delivery.hurry();
    while (!isDone() && !delivery.ended && !signal?.aborted) {
      const now = performance.now();
      const patience = Math.max(began, delivery.advancedAt) + patienceMs - now;
      if (patience <= 0) lane.stall = { at: now, ms: patienceMs };
      const ms = Math.min(patience, began + limitMs - now);
      if (!(ms > 0)) break;
      await this.#changed.next({ ms, signal, keepAlive: true });
    }
    relax();
  }

  async stop(): Promise<void> {
    await Promise.all([...this.#lanes.values()].map(({ delivery }) => delivery.stop()));
  }
}
