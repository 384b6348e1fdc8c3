import { randomUUID } from "node:crypto";
import type { LoadedSink } from "../load/index.ts";
import type { Position, Progress, RejectedEpisode, Spool } from "../spool/contract.ts";
import { Notifier, sleep } from "../waiting.ts";
import type { Warn, Warning } from "../warning.ts";
import { BatchBuilder, readRange } from "./batch-builder.ts";
import { BatchFactory, type CacheLookup } from "./batch-factory.ts";
import { Connection } from "./connection.ts";
import { type Backoff, backoffMs, classify, type Failure } from "./failure.ts";
import { ProgressStore } from "./progress-store.ts";
import { Sender } from "./sender.ts";

const LINGER_MS = 250;
const TIMEOUT_MS = 120_000;
/** The shortest time between two `retrying` warnings. */
const REMINDER_MS = 30_000;

export interface DeliveryOptions {
  readonly spool: Spool;
  readonly sink: LoadedSink;
  readonly backoff?: Backoff;
  readonly timeoutMs?: number;
  /** Leaves an end unsent until `releaseEnd`, for a process that may yet log more. */
  readonly holdEnd?: boolean;
  readonly recall?: CacheLookup;
  /** Takes secrets out of a sink's words before they are stored. */
  readonly redact?: (text: string) => string;
  /** Must not throw. */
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

  readonly #options: DeliveryOptions;
  readonly #stop = new AbortController();
  readonly #wakeUp = new Notifier();
  readonly #progressStore: ProgressStore;
  readonly #connection: Connection;
  readonly #batches: BatchFactory;
  readonly #sender: Sender;
  #holdsEnd: boolean;
  #flushes = 0;
  #failures = 0;
  #remindedAt = Number.NEGATIVE_INFINITY;

  constructor(options: DeliveryOptions) {
    const { spool, sink, timeoutMs = TIMEOUT_MS } = options;
    const progressStore = new ProgressStore(spool, sink.id);
    this.#options = options;
    this.#holdsEnd = options.holdEnd ?? false;
    this.#progressStore = progressStore;
    this.#batches = new BatchFactory(options.recall);
    this.#connection = new Connection({
      sink,
      run: spool.run,
      progressStore,
      timeoutMs,
      stop: this.#stop.signal,
      onTimeout: (message) => this.#noteRetry(message),
      warn: (code, message) => this.#warn(code, message),
    });
    this.#sender = new Sender({
      spool,
      sink: sink.id,
      progressStore,
      connection: this.#connection,
      batches: this.#batches,
      record: (changes, refused) => this.#record(changes, refused),
      redact: (text) => this.#redact(text),
      warn: (code, message) => this.#warn(code, message),
    });
    this.done = this.#run();
  }

  /** Whether it is worth keeping episodes for `recall`. A sink that is failing can parse them when it is back. */
  get wantsEpisodes(): boolean {
    return this.#batches.wantsEpisodes && this.problem === undefined;
  }

  /** Sends batches without waiting for them to fill, until the returned function is called. */
  hurry(): () => void {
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
    const { cursor, open, finished } = this.#progressStore.progress;
    if (open[0]) {
      await this.#sender.send(open[0], await readRange(spool, sink.id, cursor, open[0].through));
    } else {
      // A run appears at its destination from the start, but a finished one is left alone until more comes.
      if (!finished && (await this.#connection.open())) this.problem = undefined;
      const next = await this.#nextBatch(cursor);
      if (this.#stop.signal.aborted) return;
      const batch = { id: randomUUID(), through: next.through, maybeDelivered: false };
      const obsolete = next.records[0]?.type === "end" && (next.followed || this.#progressStore.progress.finished);
      await (obsolete ? this.#sender.settle(batch) : this.#sender.send(batch, next.records));
    }
    this.#failures = 0;
    this.problem = undefined;
    this.advancedAt = performance.now();
    this.#options.onChange?.();
  }

  async #nextBatch(cursor: Position): Promise<BatchBuilder> {
    const { spool, sink } = this.#options;
    const next = new BatchBuilder(cursor, sink.batching);
    let lingersUntil: number | undefined;
    while (!this.#stop.signal.aborted) {
      // Read the flag before the spool, so that every record logged before `releaseEnd` is seen.
      const held = this.#holdsEnd;
      await next.fill(spool, sink.id);
      const type = next.records[0]?.type;
      if (next.full || (type === "end" && !held)) break;
      if (type === "episode") lingersUntil ??= performance.now() + (sink.batching.lingerMs ?? LINGER_MS);
      const ms = lingersUntil === undefined ? undefined : lingersUntil - performance.now();
      if (ms !== undefined && (ms <= 0 || this.#flushes > 0)) break;
      if (held === this.#holdsEnd) await this.#pause(next.through, ms);
    }
    return next;
  }

  /** Waits for a record past a position, a wake-up, or `ms`. */
  async #pause(after: Position, ms: number | undefined): Promise<void> {
    if (this.#stop.signal.aborted) return;
    const { spool, sink } = this.#options;
    const over = new AbortController();
    const waits = [spool.wait(sink.id, after, over.signal), this.#wakeUp.wait({ ms, signal: over.signal })];
    await Promise.race(waits).finally(() => over.abort());
  }

  async #fail({ kind, message, retryAfterMs }: Failure): Promise<"stopped" | "fatal"> {
    if (kind === "fatal") {
      this.problem = this.#redact(message);
      this.#warn("stopped", `stopped: ${message}\nWhat it lacks is kept. Put this right, then resume the run.`);
    } else {
      this.#noteRetry(message);
    }
    const { problem } = this;
    if (problem !== this.#progressStore.progress.problem) await this.#progressStore.commit({ problem }).catch(() => {});
    if (kind === "fatal") return "fatal";
    await this.#backOff(retryAfterMs);
    return "stopped";
  }

  #backOff(atLeastMs = 0): Promise<void> {
    const ms = Math.max(atLeastMs, backoffMs(++this.#failures, this.#options.backoff));
    return sleep({ ms, signal: this.#stop.signal });
  }

  /** Retries the commit until it succeeds: if an acknowledgement were lost, the batch would be sent a second time. */
  #record(changes: Partial<Progress>, refused?: readonly RejectedEpisode[]): Promise<void> {
    return this.#persist(() => this.#progressStore.commit({ name: this.#options.sink.sink.name, ...changes }, refused));
  }

  async #persist(operation: () => Promise<void>): Promise<void> {
    for (;;) {
      try {
        return await operation();
      } catch (error) {
        if (this.#progressStore.replaced || this.#stop.signal.aborted) throw error;
        this.#noteRetry(`the spool failed: ${classify(error).message}`);
        await this.#backOff();
      }
    }
  }

  #noteRetry(problem: string): void {
    this.problem = this.#redact(problem);
    if (performance.now() - this.#remindedAt < REMINDER_MS) return;
    this.#remindedAt = performance.now();
    this.#warn("retrying", `will try again: ${problem}`);
  }

  #redact(text: string): string {
    return this.#options.redact?.(text) ?? text;
  }

  #warn(code: Warning["code"], message: string): void {
    const { sink, onWarning } = this.#options;
    onWarning({ code, sink: sink.id, message: this.#redact(`${sink.sink.name}: ${message}`) });
  }
}
