import { EventEmitter, once } from "node:events";
import type { LoadedSink } from "@episodekit/monitor";
import type { Run } from "@episodekit/sink";
import { backoffMs, sleep } from "@episodekit/utils";
import { AckPolicy, type Consumer, JetStreamApiCodes, type JsMsg } from "@nats-io/jetstream";
import { nanos } from "@nats-io/transport-node";
import { hasCode } from "./connect.ts";
import { RUNS, sinkToken } from "./names.ts";
import { JetStreamSpool } from "./spool.ts";
import type { Store } from "./store.ts";
import { idleState, type TurnOptions, takeTurn } from "./turn.ts";

export interface WorkerOptions extends Omit<TurnOptions, "isAtCapacity"> {
  readonly store: Store;
  /** All of this relay's, the worker's own among them. */
  readonly sinks: readonly LoadedSink[];
  readonly leaseMs: number;
  readonly maxRuns: number;
  readonly onTurn: (turn: { readonly run: Run; readonly sink: string }) => void;
  /** NATS has failed, and will be tried again. */
  readonly onFailure: (error: unknown) => void;
}

/** How long delivered lines stay. It must exceed the longest write of a producer, which is 16 minutes. */
const KEEP_MS = 3_600_000;
const PULL_MS = 2000;
/** For each run that it holds, a worker waits this long before asking for another, so that others ask first. */
const YIELD_MS = 500;

/** How long a run waits to be offered again, in leases. */
const WAITS = { busy: 0, idle: 0.1, failed: 0.25, finished: 2, fatal: 4 };

/**
 * Serves one sink. The sink has a durable consumer on the stream of runs, which offers each run's message to one
 * worker at a time, and to another if that one falls silent for a lease. Since more can come even after a run's end,
 * its message is acknowledged only once the run is removed. Until then it is handed back, to be offered again.
 */
export class Worker {
  readonly #options: WorkerOptions;
  readonly #held = new Map<number, { offer: JsMsg }>();
  readonly #events = new EventEmitter<{ released: [] }>();

  constructor(options: WorkerOptions) {
    this.#options = options;
  }

  /** Resolves once `signal` has aborted and every run is handed back. */
  async work(): Promise<void> {
    const { signal, maxRuns, onFailure } = this.#options;
    let consumer: Consumer | undefined;
    for (let failures = 0; !signal.aborted; ) {
      try {
        consumer ??= await this.#join();
        const offer = await consumer.next({ expires: PULL_MS });
        failures = 0;
        if (!offer) continue;
        const holding = await this.#consider(offer);
        if (holding) await sleep({ ms: this.#held.size * YIELD_MS, signal });
        while (this.#held.size >= maxRuns) await once(this.#events, "released");
      } catch (error) {
        consumer = undefined;
        if (!signal.aborted) onFailure(error);
        await sleep({ ms: backoffMs(++failures, { maxMs: 5000 }), signal, keepAlive: true });
      }
    }
    while (this.#held.size > 0) await once(this.#events, "released");
  }

  async #join(): Promise<Consumer> {
    const { store, sink, leaseMs } = this.#options;
    const name = sinkToken(sink.id);
    const { consumers } = store.manager;
    await store.prepare();
    const config = { durable_name: name, ack_policy: AckPolicy.Explicit, ack_wait: nanos(leaseMs) };
    let info = await consumers.info(RUNS.stream, name).catch((error) => {
      if (!hasCode(error, JetStreamApiCodes.ConsumerNotFound)) throw error;
      return consumers.add(RUNS.stream, { ...config, max_ack_pending: -1 });
    });
    if (info.config.ack_wait !== config.ack_wait) {
      info = await consumers.update(RUNS.stream, name, { ack_wait: config.ack_wait });
    }
    return store.client.consumers.getConsumerFromInfo(info);
  }

  /** Resolves to true once a turn has begun, or to false once the offer is dealt with. */
  #consider(offer: JsMsg): Promise<boolean> {
    const held = this.#held.get(offer.seq);
    // A server that was down missed our heartbeats, and offers again a run that we still hold.
    if (held) held.offer = offer;
    return held ? Promise.resolve(false) : new Promise((resolve) => void this.#hold(offer, resolve));
  }

  async #hold(offer: JsMsg, decided: (holding: boolean) => void): Promise<void> {
    const { leaseMs, onFailure, store } = this.#options;
    const held = { offer };
    const answer = (send: () => void) => store.connection.isClosed() || send();
    const heartbeat = setInterval(() => answer(() => held.offer.working()), leaseMs / 5);
    this.#held.set(offer.seq, held);
    const outcome = await this.#serve(offer, () => decided(true)).catch((error) => {
      onFailure(error);
      return "failed" as const;
    });
    clearInterval(heartbeat);
    if (outcome === "removed") answer(() => held.offer.ack());
    // Once replaced, the message is another worker's.
    else if (outcome !== "replaced") answer(() => held.offer.nak(Math.round(WAITS[outcome] * leaseMs)));
    this.#held.delete(offer.seq);
    this.#events.emit("released");
    decided(false);
  }

  async #serve(offer: JsMsg, onStart: () => void): Promise<keyof typeof WAITS | "replaced" | "removed"> {
    const { store, sink, sinks, signal, turnMs, maxRuns, redact, onWarning, onTurn } = this.#options;
    if (signal.aborted) return "busy";
    const announcement = await store.announcement(offer.subject);
    if (!announcement) throw new Error(`${RUNS.stream} lacks ${offer.subject}`);
    if (announcement.removed) return "removed";
    const spool = new JetStreamSpool(store, announcement.run);
    for (const { id, sink } of sinks) await spool.records.register(id, sink.name);
    const state = await idleState(spool, sink.id);
    if (!state) onStart();
    await spool.trim(KEEP_MS).catch(this.#options.onFailure);
    if (state) return state;

    const { run } = spool;
    onTurn({ run, sink: sink.id });
    const outcome = await takeTurn(spool, {
      sink,
      signal,
      turnMs,
      redact,
      isAtCapacity: () => this.#held.size >= maxRuns,
      onWarning: (warning) => onWarning({ ...warning, message: `${run.name}: ${warning.message}` }),
    });
    return outcome === "stopped" ? "busy" : outcome;
  }
}
