import type { LoadedSink, Warning } from "@episodekit/monitor";
import { Delivery, type Spool } from "@episodekit/monitor/unstable";
import { errorMessage, sleep } from "@episodekit/utils";
import type { JetStreamSpool } from "./spool.ts";
import { ifStream } from "./store.ts";

export interface TurnOptions {
  readonly sink: LoadedSink;
  readonly turnMs: number;
  /** Whether other runs may be waiting for this one's place. */
  readonly isAtCapacity: () => boolean;
  readonly signal: AbortSignal;
  readonly redact: (text: string) => string;
  readonly onWarning: (warning: Warning) => void;
}

const CHECK_MS = 1000;
/** How long a batch in flight has when the relay is stopped. Cutting it short makes it a repeat for the next relay. */
const GRACE_MS = 2500;

/** Whether a sink has nothing to do for now, and whether that is because the run is over. */
export async function idleState(spool: JetStreamSpool, sink: string): Promise<"finished" | "idle" | undefined> {
  const { progress } = await spool.records.get(sink);
  const last = await ifStream(spool.log.last());
  // The run has just been removed.
  if (last === undefined) return "finished";
  if (progress.cursor < last || progress.metrics) return undefined;
  return progress.finished ? "finished" : "idle";
}

/** Runs the monitor's delivery loop on one run and sink, until the run is finished or the turn is over. */
export async function takeTurn(spool: JetStreamSpool, { turnMs, isAtCapacity, signal, ...options }: TurnOptions) {
  const began = performance.now();
  const isOver = () => signal.aborted || performance.now() - began > turnMs;
  const ended = new AbortController();
  // Between two batches, so that the next relay has nothing to send again.
  const onChange = () => void (isOver() && delivery.stop());
  const delivery = new Delivery({ ...options, spool: withNatsErrors(spool), onChange });
  void delivery.done.then(() => ended.abort());

  const wake = AbortSignal.any([signal, ended.signal]);
  for (await sleep({ ms: CHECK_MS, signal: wake }); !wake.aborted; await sleep({ ms: CHECK_MS, signal: wake })) {
    const state = await idleState(spool, options.sink.id).catch(() => undefined);
    const idle = state === "idle" && (isOver() || isAtCapacity());
    const stuck = (delivery.problem ?? delivery.metricsProblem) !== undefined && isOver() && isAtCapacity();
    if (state === "finished" || idle || stuck) await delivery.stop();
  }
  delivery.flush();
  await sleep({ ms: GRACE_MS, signal: ended.signal });
  await delivery.stop();
  return delivery.done;
}

/** The loop reports every failure under the sink's name, where a bare "timeout" would seem to be the sink's. */
function withNatsErrors(spool: Spool): Spool {
  const fail = (cause: unknown): never => {
    throw new Error(`NATS: ${errorMessage(cause)}`, { cause });
  };
  return {
    run: spool.run,
    append: (...args) => spool.append(...args).catch(fail),
    read: (...args) => spool.read(...args).catch(fail),
    wait: (...args) => spool.wait(...args).catch(fail),
    lines: (...args) => spool.lines(...args).catch(fail),
    progress: (...args) => spool.progress(...args).catch(fail),
    commit: (...args) => spool.commit(...args).catch(fail),
    account: (...args) => spool.account(...args).catch(fail),
  };
}
