import type { End, Run } from "@episodekit/sink";
import { errorMessage } from "@episodekit/utils";
import { ArgumentChecker } from "./argument-checker.ts";
import { rowId } from "./disk/ledger.ts";
import { LogCall, type LogReceipt } from "./intake/log-call.ts";
import type { LoggedEpisode } from "./intake/queue.ts";
import type { FinishOptions, LogOptions, MetricsOptions, Monitor } from "./monitor.ts";
import { limitsOf } from "./options.ts";
import type { Report } from "./report.ts";
import { type DrainOptions, Session, type SessionSetup } from "./session.ts";
import type { NewMetrics } from "./spool/contract.ts";
import { settled } from "./waiting.ts";
import { copyError } from "./warning.ts";

const CLOSE_DEADLINE_MS = 5000;
/** How many episodes are read from an async iterable before they must be in the spool. */
const READ_AHEAD = 32;
const STATUSES: readonly End["status"][] = ["completed", "failed", "cancelled"];
const DRAIN_OPTIONS = ["deadlineMs", "signal"] as const;

/** The monitor's methods. They keep calls in order, and turn every failure into a warning. */
export class SpoolingMonitor implements Monitor {
  readonly #setup: SessionSetup;
  readonly #check: ArgumentChecker;
  /** The calls of `log` that are still reading an async iterable. */
  readonly #streams = new Set<Promise<void>>();
  #latest: Session;
  /** The open session, if any. Each call chains on this promise, which keeps calls in order. */
  #session: Promise<Session | undefined>;
  #closed = false;
  #rejected = 0;
  /** Rows of metrics that came while no session could take them. */
  #droppedRows = 0;

  constructor(session: Session, setup: SessionSetup) {
    this.#latest = session;
    this.#session = Promise.resolve(session);
    this.#setup = { ...setup, options: { ...setup.options, fresh: false, retry: false } };
    this.#check = new ArgumentChecker(setup.warn);
  }

  get run(): Run {
    return this.#latest.run;
  }

  async log(episodes: unknown, options?: LogOptions): Promise<LogReceipt> {
    const { kind, step } = this.#check.options("log", options, ["step", "kind"]);
    const call = new LogCall({
      kind: this.#check.kind(kind) ?? this.run.kind,
      step: this.#check.step(step),
      redact: this.#setup.redact,
      onRejected: (warning) => {
        this.#rejected++;
        this.#setup.warn(warning);
      },
    });
    const copies: LoggedEpisode[] = [];
    try {
      if (isStream(episodes)) await this.#track(this.#logStream(episodes, call));
      else for (const value of isList(episodes) ? episodes : [episodes]) copies.push(...call.copy(value));
    } catch (error) {
      call.rejectNext(error);
    }
    await this.#add(copies);
    return call.receipt;
  }

  /** Empties the list, so that each copy can be collected as soon as it is written. */
  async #add(copies: LoggedEpisode[]): Promise<void> {
    if (copies.length === 0) return;
    const session = await this.#acquire();
    if (session) return session.add(copies.splice(0));
    for (const { onRejected } of copies) onRejected(this.#whyNoSession);
  }

  async #logStream(episodes: AsyncIterable<unknown>, call: LogCall) {
    const adding: Promise<void>[] = [];
    try {
      for await (const value of episodes) {
        // After `close`, one episode is rejected, so that the receipt shows why reading stopped.
        const closed = this.#closed;
        if (adding.push(this.#add(call.copy(value))) >= READ_AHEAD) await adding.shift();
        if (closed) break;
      }
    } finally {
      await Promise.all(adding);
    }
  }

  #track(stream: Promise<void>): Promise<void> {
    this.#streams.add(stream);
    return stream.finally(() => this.#streams.delete(stream));
  }

  async logMetrics(values: Readonly<Record<string, number>>, options?: MetricsOptions): Promise<void> {
    try {
      const given = this.#check.options("logMetrics", options, ["step", "time", "producer"]);
      const time = Number.isFinite(given.time) ? Number(given.time) : Date.now() / 1000;
      const entries = Object.entries(values);
      const finite = Object.fromEntries(entries.filter(([, value]) => Number.isFinite(value)));
      const producer = typeof given.producer === "string" ? given.producer : undefined;
      const row: NewMetrics = { type: "metrics", step: this.#check.step(given.step), time, producer, values: finite };
      const leftOut = entries.map(([name]) => name).filter((name) => !Object.hasOwn(finite, name));
      if (leftOut.length > 0) {
        this.#invalid(`These metrics are not finite numbers, and are left out: ${leftOut.join(", ")}`);
      }
      if (Object.keys(row.values).length === 0) return;
      const session = await this.#acquire();
      if (!session) {
        this.#droppedRows++;
        throw new Error(this.#whyNoSession);
      }
      await session.add([this.#withRedactedNames(row)]);
    } catch (error) {
      this.#invalid(`Metrics were not logged: ${errorMessage(error)}`, error);
    }
  }

  /** A row stays known by the names that it was given, so that other settings do not make it another row. */
  #withRedactedNames(row: NewMetrics): NewMetrics {
    const values = this.#setup.preparer.metrics(row.values);
    return values === row.values ? row : { ...row, id: rowId(row), values };
  }

  async flush(options?: DrainOptions): Promise<Report> {
    const limits = this.#check.limits(this.#check.options("flush", options, DRAIN_OPTIONS));
    await (await this.#session)?.flush(limits).catch((error) => this.#invalid(errorMessage(error), error));
    return this.report();
  }

  finish(options?: FinishOptions): Promise<Report> {
    const given = this.#check.options("finish", options, ["status", "error", ...DRAIN_OPTIONS]);
    const limits = this.#check.limits(given);
    return this.#endAfterStreams(limits, (session) => {
      const cause = given.error ?? undefined;
      const error = cause === undefined ? undefined : this.#setup.redact(errorMessage(cause));
      const status = given.status ?? (error === undefined ? undefined : "failed");
      if (status === undefined || STATUSES.includes(status)) return session.finish({ status, error }, limits);
      // Finishing a remote run cannot be undone, so do not guess the status.
      this.#invalid(`The run stays open: the status ${errorMessage(status)} is not one of ${STATUSES.join(", ")}.`);
      return session.flush(limits);
    });
  }

  drain(options?: DrainOptions): Promise<Report> {
    const limits = this.#check.limits(this.#check.options("drain", options, DRAIN_OPTIONS));
    return this.#endAfterStreams(limits, (session) => session.drain(limits));
  }

  close(options?: DrainOptions): Promise<Report> {
    this.#closed = true;
    const limits = this.#check.limits(this.#check.options("close", options, DRAIN_OPTIONS));
    const deadlineMs = limits.deadlineMs ?? Math.min(CLOSE_DEADLINE_MS, limitsOf(this.#setup.options).deadlineMs);
    return this.#end(this.#session, (session) => session.flush({ ...limits, deadlineMs }));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.close();
  }

  async restart(sink?: string): Promise<void> {
    const chosen = this.#setup.sinks.filter((one) => sink === undefined || [one.id, one.sink.name].includes(sink));
    if (sink !== undefined && chosen.length === 0)
      return this.#invalid(`There is no sink ${errorMessage(sink)} to restart.`);
    // With no session there is nothing to do: the next one opens every sink.
    this.#session = this.#session.then(async (session) => {
      await session?.restart(chosen.map(({ id }) => id));
      return session;
    });
    await this.#session;
  }

  report(): Report {
    const { summary, sinks } = this.#latest.report();
    const counted = sinks.map((sink) => ({ ...sink, dropped_metrics: sink.dropped_metrics + this.#droppedRows }));
    return { summary, sinks: counted, rejected: this.#rejected, redaction: this.#setup.preparer.redaction };
  }

  /** The open session. After `finish`, it takes the folder again. */
  #acquire(): Promise<Session | undefined> {
    if (this.#closed) return Promise.resolve(undefined);
    const reopen = async () => {
      try {
        this.#latest = await Session.open(this.#setup);
        return this.#latest;
      } catch (error) {
        const message = `The run cannot be resumed: ${errorMessage(error)}`;
        return void this.#setup.warn({ code: "spool", message, cause: copyError(error) });
      }
    };
    this.#session = this.#session.then((session) => session ?? reopen());
    return this.#session;
  }

  get #whyNoSession(): string {
    return this.#closed ? "the monitor is closed" : "the run cannot be resumed";
  }

  /** An async iterable that `log` is still reading belongs before the end, so it gets until the deadline to finish. */
  async #endAfterStreams(limits: DrainOptions, deliver: (session: Session) => Promise<void>): Promise<Report> {
    const { deadlineMs = limitsOf(this.#setup.options).deadlineMs, signal } = limits;
    if (this.#streams.size > 0) await settled(Promise.allSettled(this.#streams), { ms: deadlineMs, signal });
    return this.#end(this.#acquire(), deliver);
  }

  #end(acquired: Promise<Session | undefined>, deliver: (session: Session) => Promise<void>): Promise<Report> {
    const onError = (error: unknown) => this.#invalid(errorMessage(error), error);
    const ended = acquired.then(async (session) => {
      if (session) await deliver(session).catch(onError);
      await session?.close().catch(onError);
      return this.report();
    });
    this.#session = ended.then(() => undefined);
    return ended;
  }

  #invalid(message: string, cause?: unknown): void {
    this.#setup.warn({ code: "invalid", message, ...(cause !== undefined && { cause: copyError(cause) }) });
  }
}

const isList = (value: unknown): value is Iterable<unknown> =>
  typeof value === "object" && value !== null && Symbol.iterator in value && !(value instanceof Uint8Array);

const isStream = (value: unknown): value is AsyncIterable<unknown> =>
  typeof value === "object" && value !== null && Symbol.asyncIterator in value && !isList(value);
