import { randomUUID } from "node:crypto";
import { type Backoff, backoffMs, sleep } from "@episodekit/utils";
import type { LoadedSink } from "../load/index.ts";
import type { OpenBatch, Position, RejectedEpisode, SinkProgress, Spool, SpoolRecord } from "../spool/contract.ts";
import { Notifier } from "../waiting.ts";
import { emitWarning, failSafe, type Warn, type Warning, type WarningDetails } from "../warning.ts";
import type { SendContext } from "./attempt.ts";
import { BatchBuilder, readRange } from "./batch-builder.ts";
import { Connection } from "./connection.ts";
import { classify, type Failure } from "./failure.ts";
import { MetricsSender } from "./metrics-sender.ts";
import { ProgressStore } from "./progress-store.ts";
import { RefusalCheck } from "./refusal-check.ts";
import { Sender } from "./sender.ts";

const LINGER_MS = 250;
const TIMEOUT_MS = 120_000;
/** The shortest time between two `retrying` warnings. */
const REMINDER_MS = 30_000;

export interface DeliveryOptions extends Partial<Pick<SendContext, "redactLines" | "redactMetrics">> {
  readonly spool: Spool;
  readonly sink: LoadedSink;
  readonly backoff?: Backoff;
  readonly timeoutMs?: number;
  /** Leaves an end unsent until `releaseEnd`, for a process that may yet log more. */
  readonly holdEnd?: boolean;
  /** Takes secrets out of a sink's words before they are stored. */
  readonly redact?: (text: string) => string;
  readonly onWarning: Warn;
  /** Called when the sink has advanced, or has ended. */
  readonly onChange?: () => void;
}

/** Carries a spool's records to one sink, from its construction until it is stopped. It needs no producer. */
export class Delivery {
  /** Resolves when the loop has ended and the sink is closed. Never rejects. */
  readonly done: Promise<"stopped" | "fatal" | "replaced">;
  ended = false;
  /** When the sink last settled or split a batch, by `performance.now()`. */
  advancedAt = Number.NEGATIVE_INFINITY;
  /** Why the last attempt failed, until one succeeds. */
  problem: string | undefined;
  /** The same for metrics, whose failures do not hold up episodes. */
  metricsProblem: string | undefined;

  readonly #options: DeliveryOptions;
  readonly #stop = new AbortController();
  readonly #wakeUp = new Notifier();
  readonly #progressStore: ProgressStore;
  readonly #connection: Connection;
  readonly #sender: Sender;
  readonly #metrics: MetricsSender;
  readonly #redact: (text: string) => string;
  #holdsEnd: boolean;
  #flushes = 0;
  /** Episodes and metrics take turns, a call each, while both are waiting. */
  #isMetricsTurn = true;
  #lastBatch: BatchBuilder | undefined;
  #failures = 0;
  #remindedAt = Number.NEGATIVE_INFINITY;

  constructor(options: DeliveryOptions) {
    const { spool, sink, timeoutMs = TIMEOUT_MS } = options;
    const progressStore = new ProgressStore(spool, sink.id);
    this.#options = options;
    this.#redact = failSafe(options.redact ?? String);
    this.#holdsEnd = options.holdEnd ?? false;
    this.#progressStore = progressStore;
    this.#connection = new Connection({
      sink,
      run: spool.run,
      progressStore,
      timeoutMs,
      stop: this.#stop.signal,
      onTimeout: (message) => this.#noteRetry(message),
      warn: (...args) => this.#warn(...args),
    });
    const context: SendContext = {
      spool,
      sink: sink.id,
      progressStore,
      connection: this.#connection,
      refusals: new RefusalCheck({
        backoff: options.backoff,
        signal: this.#stop.signal,
        onRetry: (message, cause) => this.#remind(message, cause),
      }),
      record: (changes, refused) => this.#record(changes, refused),
      redact: this.#redact,
      redactLines: options.redactLines ?? (async (lines) => lines),
      redactMetrics: options.redactMetrics ?? ((values) => values),
      warn: (...args) => this.#warn(...args),
    };
    this.#sender = new Sender(context);
    this.#metrics = new MetricsSender(context, options.backoff);
    this.done = this.#run();
  }

  /** Sends batches without waiting for them to fill, until the returned function is called. */
  flush(): () => void {
    this.#flushes++;
    this.#wakeUp.notify();
    return () => this.#flushes--;
  }

  releaseEnd(): void {
    this.#holdsEnd = false;
    this.#wakeUp.notify();
  }

  /** Aborts the call in flight and closes the sink. The run stays open, and nothing is lost. */
  async stop(): Promise<void> {
    this.#stop.abort();
    this.#wakeUp.notify();
    await this.done;
  }

  async #run() {
    let outcome: Awaited<Delivery["done"]> = "stopped";
    for (let loaded = false; outcome === "stopped" && !this.#stop.signal.aborted; loaded = true) {
      try {
        if (!loaded) await this.#persist(() => this.#progressStore.load());
        await this.#step();
      } catch (error) {
        if (!this.#progressStore.replaced && !this.#stop.signal.aborted) outcome = await this.#fail(classify(error));
      }
      if (this.#progressStore.replaced) outcome = "replaced";
    }
    await this.#connection.close();
    await this.#progressStore.idle();
    this.ended = true;
    this.#options.onChange?.();
    return outcome;
  }

  async #step(): Promise<void> {
    const { spool, sink } = this.#options;
    const {
      cursor,
      open: [open],
      finished,
    } = this.#progressStore.progress;
    if (open) {
      const records: SpoolRecord[] = [];
      for await (const record of readRange(spool, sink.id, cursor, open.through)) records.push(record);
      // Release 1.0.0 kept a row of metrics in flight among the open batches.
      if (records[0]?.type === "metrics" && records.length === 1) return this.#passMetrics(open.through, open);
      await this.#sender.send(open, records);
    } else {
      // A run appears at its destination from the start, but a finished one is left alone until more comes.
      if (!finished && (await this.#connection.open())) this.problem = undefined;
      const next = await this.#nextBatch(cursor);
      if (this.#stop.signal.aborted) return;
      const type = next.records[0]?.type;
      if (type === "metrics") return this.#passMetrics(next.through);
      if (next.hasMetrics) await this.#passMetrics(cursor);
      const batch = { id: randomUUID(), through: next.through, maybeDelivered: false };
      const obsolete = type === "end" && (next.followed || this.#progressStore.progress.finished);
      await (obsolete ? this.#sender.settle(batch) : this.#sender.send(batch, next.records));
    }
    this.#isMetricsTurn = true;
    this.#advanced();
  }

  /** Moves the main cursor, and leaves the rows of metrics past its old position to the metrics' own cursor. */
  #passMetrics(to: Position, open?: OpenBatch): Promise<void> {
    const { cursor, metrics = { cursor, open }, open: batches } = this.#progressStore.progress;
    return this.#progressStore.stage({ cursor: to, metrics, open: batches.slice(1) });
  }

  #advanced(): void {
    this.#failures = 0;
    this.problem = undefined;
    this.advancedAt = performance.now();
    this.#options.onChange?.();
  }

  /** Waits until a batch is ready, and sends pending metrics meanwhile. */
  async #nextBatch(cursor: Position): Promise<BatchBuilder> {
    const { spool, sink } = this.#options;
    const metrics = this.#metrics;
    const next = new BatchBuilder(cursor, sink.batching, this.#lastBatch);
    this.#lastBatch = next;
    let lingersUntil = Infinity;
    while (!this.#stop.signal.aborted) {
      if (metrics.mustResendFirst || (this.#isMetricsTurn && metrics.waitMs === 0)) {
        await this.#sendMetrics();
        continue;
      }
      // Read the flag before the spool, so that every record logged before `releaseEnd` is seen.
      const held = this.#holdsEnd;
      await next.fill(spool, sink.id);
      const type = next.records[0]?.type;
      if (next.full || (type === "end" && !held && !metrics.pending)) break;
      if (type === "episode") {
        lingersUntil = Math.min(lingersUntil, performance.now() + (sink.batching.lingerMs ?? LINGER_MS));
        if (performance.now() >= lingersUntil || this.#flushes > 0) break;
      }
      const ms = Math.min(lingersUntil - performance.now(), metrics.waitMs);
      if (metrics.waitMs === 0) await this.#sendMetrics();
      else if (held === this.#holdsEnd) await this.#pause(next.through, ms === Infinity ? undefined : Math.max(0, ms));
    }
    return next;
  }

  /** A failure backs off the metrics alone, unless it stops the sink or no other batch may come before the resend. */
  async #sendMetrics(): Promise<void> {
    this.#isMetricsTurn = false;
    try {
      await this.#metrics.send();
      this.metricsProblem = undefined;
      this.#advanced();
    } catch (error) {
      const { kind, message, retryAfterMs, cause } = classify(error);
      const ending = kind === "fatal" || this.#progressStore.replaced || this.#stop.signal.aborted;
      if (ending || this.#metrics.mustResendFirst) throw error;
      this.#metrics.backOff(retryAfterMs);
      this.metricsProblem = this.#redact(message);
      this.#remind(message, cause);
      await this.#storeProblem(this.metricsProblem);
    }
  }

  /** Waits for a record past a position, a wake-up, or `ms`. */
  async #pause(after: Position, ms: number | undefined): Promise<void> {
    if (this.#stop.signal.aborted) return;
    const { spool, sink } = this.#options;
    const over = new AbortController();
    const waits = [spool.wait(sink.id, after, over.signal), this.#wakeUp.wait({ ms, signal: over.signal })];
    await Promise.race(waits).finally(() => over.abort());
  }

  async #fail({ kind, message, retryAfterMs, cause }: Failure): Promise<"stopped" | "fatal"> {
    if (kind === "fatal") {
      this.problem = this.#redact(message);
      this.#warn(
        "stopped",
        `stopped: ${message}\nIts undelivered episodes are kept. Fix the cause, then resume the run.`,
        {
          cause,
        },
      );
    } else {
      this.#noteRetry(message, cause);
    }
    await this.#storeProblem(this.problem);
    if (kind === "fatal") return "fatal";
    await this.#backOff(retryAfterMs);
    return "stopped";
  }

  #backOff(atLeastMs = 0): Promise<void> {
    const ms = Math.max(atLeastMs, backoffMs(++this.#failures, this.#options.backoff));
    return sleep({ ms, signal: this.#stop.signal });
  }

  /** Retries the commit until it succeeds: if an acknowledgement were lost, the batch would be sent a second time. */
  #record(changes: Partial<SinkProgress>, refused?: readonly RejectedEpisode[]): Promise<void> {
    return this.#persist(() => this.#progressStore.commit({ name: this.#options.sink.sink.name, ...changes }, refused));
  }

  async #persist(operation: () => Promise<void>): Promise<void> {
    for (;;) {
      try {
        return await operation();
      } catch (error) {
        const { kind, message, cause } = classify(error);
        if (kind === "fatal" || this.#progressStore.replaced || this.#stop.signal.aborted) throw error;
        this.#noteRetry(`the spool failed: ${message}`, cause);
        await this.#backOff();
      }
    }
  }

  /** Keeps the last failure for `status` to show. */
  async #storeProblem(problem: string | undefined): Promise<void> {
    if (problem !== this.#progressStore.progress.problem) await this.#progressStore.commit({ problem }).catch(() => {});
  }

  #noteRetry(problem: string, cause = new Error(problem)): void {
    this.problem = this.#redact(problem);
    this.#remind(problem, cause);
  }

  #remind(problem: string, cause: Error): void {
    if (performance.now() - this.#remindedAt < REMINDER_MS) return;
    this.#remindedAt = performance.now();
    this.#warn("retrying", `will try again: ${problem}`, { cause });
  }

  #warn(code: Warning["code"], message: string, details?: WarningDetails): void {
    const { spool, sink, onWarning } = this.#options;
    const warning = { code, run: spool.run.id, sink: sink.id, message: `${sink.sink.name}: ${message}`, ...details };
    emitWarning(onWarning, warning, this.#redact);
  }
}
