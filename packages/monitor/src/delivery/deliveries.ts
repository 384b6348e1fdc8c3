import type { LoadedSink } from "../load/index.ts";
import { Notifier } from "../waiting.ts";
import { Delivery, type DeliveryOptions } from "./delivery.ts";

export interface WaitLimits {
  /** How long a sink may go without progress. */
  readonly stallMs?: number;
  /** How long to wait in all. */
  readonly limitMs?: number;
  readonly signal?: AbortSignal;
}

interface Tracked {
  readonly name: string;
  readonly delivery: Delivery;
  /** The last wait that ended because the sink made no progress. */
  stall?: { readonly at: number; readonly ms: number };
}

/** A monitor's deliveries, one for each sink, and the means to wait for them. */
export class Deliveries {
  readonly ids: readonly string[];
  readonly #bySink: ReadonlyMap<string, Tracked>;
  readonly #changed = new Notifier();

  constructor(sinks: readonly LoadedSink[], options: Omit<DeliveryOptions, "sink">) {
    const onChange = () => {
      options.onChange?.();
      this.#changed.notify();
    };
    this.ids = sinks.map(({ id }) => id);
    this.#bySink = new Map(
      sinks.map((sink) => [sink.id, { name: sink.sink.name, delivery: new Delivery({ ...options, sink, onChange }) }]),
    );
  }

  #tracked(sink: string): Tracked {
    return this.#bySink.get(sink) as Tracked;
  }

  name(sink: string): string {
    return this.#tracked(sink).name;
  }

  problem(sink: string): string | undefined {
    const { delivery, stall } = this.#tracked(sink);
    const stalled = stall && stall.at > delivery.advancedAt;
    return delivery.problem ?? (stalled ? `no progress for ${stall.ms / 1000} s` : undefined);
  }

  get wantingEpisodes(): readonly string[] {
    return this.ids.filter((sink) => this.#tracked(sink).delivery.wantsEpisodes);
  }

  releaseEnd(sink: string): void {
    this.#bySink.get(sink)?.delivery.releaseEnd();
  }

  /** Flushes these sinks, and waits for each until it is done, has stopped, or has used up its time. */
  async until(sinks: readonly string[], isDone: (sink: string) => boolean, limits: WaitLimits): Promise<void> {
    await Promise.all(sinks.map((sink) => this.#until(this.#tracked(sink), () => isDone(sink), limits)));
  }

  async #until(
    tracked: Tracked,
    isDone: () => boolean,
    { stallMs = Infinity, limitMs = Infinity, signal }: WaitLimits,
  ) {
    const { delivery } = tracked;
    const began = performance.now();
    const stopFlushing = delivery.hurry();
    while (!isDone() && !delivery.ended && !signal?.aborted) {
      const now = performance.now();
      const untilStall = Math.max(began, delivery.advancedAt) + stallMs - now;
      if (untilStall <= 0) tracked.stall = { at: now, ms: stallMs };
      const ms = Math.min(untilStall, began + limitMs - now);
      if (!(ms > 0)) break;
      await this.#changed.wait({ ms, signal, keepAlive: true });
    }
    stopFlushing();
  }

  async stop(): Promise<void> {
    await Promise.all([...this.#bySink.values()].map(({ delivery }) => delivery.stop()));
  }
}
