import type { End, Run } from "@episodekit/sink";
import { errorMessage } from "@episodekit/utils";
import { Deliveries } from "./delivery/deliveries.ts";
import type { DiskSpool } from "./disk/disk-spool.ts";
import { openDiskSpool } from "./disk/open.ts";
import { Backpressure } from "./intake/backpressure.ts";
import type { Preparer } from "./intake/preparer.ts";
import { IntakeQueue, type Logged } from "./intake/queue.ts";
import { redactAgain } from "./intake/redact-again.ts";
import { storeItems } from "./intake/store.ts";
import type { LoadedSink } from "./load/index.ts";
import { describeRun, type Limits, limitsOf, type MonitorOptions } from "./options.ts";
import { backlogOf, type Report, statusOf } from "./report.ts";
import type { NewEnd, NewRecord } from "./spool/contract.ts";
import { settled } from "./waiting.ts";
import { copyError, type Warn } from "./warning.ts";

const SEGMENT_BYTES = 16 * 1024 * 1024;
const WRITE_BYTES = 4 * 1024 * 1024;

export interface SessionSetup {
  readonly options: MonitorOptions;
  readonly sinks: readonly LoadedSink[];
  readonly preparer: Preparer;
  readonly redact: (text: string) => string;
  readonly warn: Warn;
  /** Called as soon as the run's id is known, before any warning about its folder. */
  readonly onRun: (run: Run) => void;
}

export interface DrainOptions {
  /** How long to wait for a sink that makes no progress. By default, the monitor's own `deadlineMs`. */
  readonly deadlineMs?: number;
  /** Ends the waiting at once. What is undelivered stays in the spool. */
  readonly signal?: AbortSignal;
}

/** A monitor for as long as it holds its folder: the spool, the way into it, and the deliveries out of it. */
export class Session {
  readonly #spool: DiskSpool;
  readonly #limits: Limits;
  readonly #deliveries: Deliveries;
  readonly #backpressure: Backpressure;
  readonly #queue: IntakeQueue;
  readonly #stopWaiting = new AbortController();
  readonly #warn: Warn;
  #hasLogged = false;

  static async open(setup: SessionSetup): Promise<Session> {
    const { options, sinks, preparer, warn } = setup;
    const { dir, fresh } = options;
    const spool = await openDiskSpool({
      dir,
      fresh,
      run(stored) {
        const run = describeRun(options.run ?? {}, stored && redactRun(stored, preparer, { count: false }), dir);
        setup.onRun(run);
        return run;
      },
      sinks: sinks.map(({ id, sink, otherKeyIds }) => ({ id, name: sink.name, otherKeyIds })),
      segmentBytes: segmentBytes(limitsOf(options)),
      warn,
    });
    for (const { id } of options.retry ? sinks : []) {
      await spool.retry(id).catch((error) => {
        warn({ code: "spool", sink: id, message: `What is set aside cannot be queued again: ${errorMessage(error)}` });
      });
    }
    return new Session(spool, setup);
  }

  private constructor(spool: DiskSpool, { options, sinks, preparer, redact, warn }: SessionSetup) {
    this.#spool = spool;
    this.#limits = limitsOf(options);
    this.#warn = warn;
    this.#deliveries = new Deliveries(sinks, {
      spool,
      backoff: options.backoff,
      timeoutMs: options.timeoutMs,
      // An earlier process may have spooled an end, and this one may have more to log before it.
      holdEnd: true,
      redact,
      redactLines: redactAgain(preparer, spool.last),
      redactMetrics: (values) => preparer.metrics(values, { count: false }),
      onWarning: warn,
    });
    this.#backpressure = new Backpressure(spool, this.#deliveries, this.#limits, warn);
    const append = (records: readonly NewRecord[]) => this.#backpressure.append(records, this.#stopWaiting.signal);
    const context = { dir: options.dir, ledger: spool.ledger, sinks: this.#deliveries.ids, preparer, append };
    this.#queue = new IntakeQueue({
      preparer,
      writeBytes: Math.min(WRITE_BYTES, segmentBytes(this.#limits)),
      store: (items) =>
        storeItems(items, context).catch((error) => {
          warn({ code: "spool", message: `Logging failed: ${errorMessage(error)}`, cause: copyError(error) });
        }),
    });
  }

  get run(): Run {
    return this.#spool.run;
  }

  add(items: readonly Logged[]): Promise<void> {
    this.#hasLogged = true;
    return this.#queue.add(items);
  }

  async restart(sinks: readonly string[]): Promise<void> {
    await Promise.all(sinks.map((sink) => this.#deliveries.restart(sink)));
  }

  /** Waits for what has been logged to reach the sinks. */
  async flush(options: DrainOptions): Promise<void> {
    await settled(this.#queue.idle(), { signal: options.signal });
    await this.#drain("lastData", options);
  }

  /** Sends the end that the spool holds, if any, to the sinks that it was meant for. */
  async drain(options: DrainOptions): Promise<void> {
    await this.#intakeDone(options);
    const ending = this.#spool.ledger.end?.to ?? [];
    for (const sink of ending) this.#deliveries.releaseEnd(sink);
    await this.#drain((sink) => (ending.includes(sink) ? "last" : "lastData"), options);
  }

  async finish(given: Partial<Pick<End, "status" | "error">>, options: DrainOptions): Promise<void> {
    await this.#intakeDone(options);
    const { ledger } = this.#spool;
    const { status = "completed", error } = given.status ? given : (ledger.end ?? given);
    const end: NewEnd = { type: "end", status, error, summary: ledger.tally.summary() };
    const append = () =>
      this.#spool.append([end], { absent: this.#deliveries.ids.filter((sink) => this.#isIncomplete(sink)) });
    try {
      await append().catch(() => this.#drain("lastData", options).then(append));
    } catch (failure) {
      return this.#warn({
        code: "spool",
        message: `The run stays open: its end cannot be spooled: ${errorMessage(failure)}`,
        cause: copyError(failure),
      });
    }
    await this.drain(options);
  }

  /** Whether a sink was left behind, now or when the run last ended. Its remote run must then stay open. */
  #isIncomplete(sink: string): boolean {
    const { end } = this.#spool.ledger;
    const leftEarlier = end !== undefined && !end.to.includes(sink) && this.#spool.forSink(sink).last > 0;
    return this.#backpressure.hasGaps(sink) || (leftEarlier && !this.#hasLogged);
  }

  /** Waits until every `log` so far is in the spool. Once `signal` aborts, those calls stop waiting for full sinks. */
  async #intakeDone({ signal }: DrainOptions): Promise<void> {
    await settled(this.#queue.idle(), { signal });
    if (signal?.aborted) this.#stopWaiting.abort();
    await this.#queue.idle();
  }

  #drain(goal: Goal | ((sink: string) => Goal), { deadlineMs = this.#limits.deadlineMs, signal }: DrainOptions) {
    const isDone = (sink: string) => {
      const sinkLedger = this.#spool.forSink(sink);
      return sinkLedger.hasReached(sinkLedger[typeof goal === "string" ? goal : goal(sink)]);
    };
    // Do not wait again for a sink that was left behind and is still failing.
    const sinks = this.#deliveries.ids.filter(
      (sink) => !(this.#backpressure.leftBehind.has(sink) && this.#deliveries.problem(sink)),
    );
    return this.#deliveries.until(sinks, isDone, { stallMs: deadlineMs, signal });
  }

  async close(): Promise<void> {
    this.#stopWaiting.abort();
    await this.#queue.idle();
    await this.#deliveries.stop();
    await this.#spool.close();
  }

  report(): Omit<Report, "rejected" | "redaction"> {
    const sinks = this.#deliveries.ids.map((id) => ({
      ...statusOf(id, this.#spool.forSink(id)),
      ...backlogOf(this.#spool.forSink(id)),
      ...this.#deliveries.health(id),
      left_behind: this.#backpressure.leftBehind.get(id) ?? 0,
    }));
    return { summary: this.#spool.ledger.tally.summary(), sinks };
  }
}

type Goal = "last" | "lastData";

/** Space is freed a segment at a time, so a segment must be small beside the cap. */
const segmentBytes = ({ maxSpoolBytes = Infinity }: Limits) => Math.min(SEGMENT_BYTES, maxSpoolBytes / 8);

/** Redacts all of a run's description but its id and kind. */
export function redactRun<Described extends Partial<Run>>(
  run: Described,
  preparer: Preparer,
  { count = true } = {},
): Described {
  const { name, model, environments, config } = run;
  return { ...run, ...preparer.config({ name, model, environments, config }, { count }) };
}
