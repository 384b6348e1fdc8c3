import type { LoadedSink } from "../load/index.ts";
import type { SinkReport } from "../report.ts";
import { Notifier } from "../waiting.ts";
import type { Warn } from "../warning.ts";
import { Delivery, type DeliveryOptions } from "./delivery.ts";

/** How long a stopped sink rests. What seemed to need a person, such as a refused key, may have been a passing fault. */
const RESTART_MS = 5 * 60_000;

export interface WaitLimits {
  /** How long a sink may go without progress. */
  readonly stallMs?: number;
  /** How long to wait in all. */
  readonly limitMs?: number;
  readonly signal?: AbortSignal;
}

interface Tracked {
  readonly sink: LoadedSink;
  readonly delivery: Delivery;
  /** The last wait that ended because the sink made no progress. */
  stall?: { readonly at: number; readonly ms: number };
}

/** A monitor's deliveries, one for each sink, and the means to wait for them. */
export class Deliveries {
  readonly ids: readonly string[];
  readonly #options: Omit<DeliveryOptions, "sink">;
  readonly #bySink = new Map<string, Tracked>();
  readonly #changed = new Notifier();
  /** The sinks that a `fatal` failure has stopped, each with the timer that tries it again. */
  readonly #stopped = new Map<string, NodeJS.Timeout>();
  #closed = false;

  constructor(sinks: readonly LoadedSink[], options: Omit<DeliveryOptions, "sink">) {
    this.ids = sinks.map(({ id }) => id);
    this.#options = options;
    for (const sink of sinks) this.#start(sink);
  }

  #start(sink: LoadedSink): void {
    const onChange = () => this.#changed.notify();
    const onWarning: Warn = (warning) => {
      // Noted first, so that the listener finds it in the report and can restart the sink.
      if (warning.code === "stopped")
        this.#stopped.set(sink.id, setTimeout(() => this.restart(sink.id), RESTART_MS).unref());
      this.#options.onWarning(warning);
    };
    this.#bySink.set(sink.id, { sink, delivery: new Delivery({ ...this.#options, sink, onChange, onWarning }) });
  }

  /** Opens a stopped sink again, from its cursor. Any other is left alone. */
  async restart(id: string): Promise<void> {
    if (!this.#stopped.has(id)) return;
    const { sink, delivery } = this.#tracked(id);
    await delivery.done;
    clearTimeout(this.#stopped.get(id));
    if (!this.#closed && this.#stopped.delete(id)) this.#start(sink);
  }

  #tracked(sink: string): Tracked {
    return this.#bySink.get(sink) as Tracked;
  }

  name(sink: string): string {
    return this.#tracked(sink).sink.sink.name;
  }

  /** Why the sink takes no episodes at the moment. */
  problem(sink: string): string | undefined {
    const { delivery, stall } = this.#tracked(sink);
    const stalled = stall && stall.at > delivery.advancedAt;
    return delivery.problem ?? (stalled ? `no progress for ${stall.ms / 1000} s` : undefined);
  }

  health(sink: string): Pick<SinkReport, "state" | "problem"> {
    const { delivery } = this.#tracked(sink);
    const problem = delivery.problem ?? delivery.metricsProblem ?? this.problem(sink) ?? null;
    return { state: this.#stopped.has(sink) ? "stopped" : problem === null ? "delivering" : "retrying", problem };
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
    const stopFlushing = delivery.flush();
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
    this.#closed = true;
    await Promise.all([...this.#bySink.values()].map(({ delivery }) => delivery.stop()));
    for (const timer of this.#stopped.values()) clearTimeout(timer);
  }
}
