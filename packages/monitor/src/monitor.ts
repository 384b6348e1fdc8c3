import type { Episode } from "@episodekit/schema";
import { errorMessage } from "@episodekit/schema/internal";
import { type End, printable, type Run } from "@episodekit/sink";
import { keepSameId } from "./disk/same-id.ts";
import { Admission, admitMetrics } from "./intake/admit.ts";
import { loadSinks } from "./load/index.ts";
import { checkOptions, type MonitorOptions } from "./options.ts";
import { createRedactor, findSecrets } from "./redact/index.ts";
import { secretsOfSinks } from "./redact/sink-secrets.ts";
import type { Report } from "./report.ts";
import { type DrainOptions, type Item, Session, type Setup } from "./session.ts";
import type { Warn } from "./warning.ts";

export interface LogOptions {
  /** The training step. */
  readonly step?: number;
  /** What the episodes were for. By default, the run's own kind. */
  readonly kind?: "train" | "eval";
}

export interface MetricsOptions {
  readonly step?: number;
  /** Epoch seconds. By default, now. */
  readonly time?: number;
}

export interface FinishOptions extends DrainOptions {
  /** By default `failed` with an `error`; else the end that the folder holds, if nothing came since; else `completed`. */
  readonly status?: End["status"];
  readonly error?: string;
}

/** No method throws or rejects: a failure becomes a warning and a count. */
export interface Monitor extends AsyncDisposable {
  /** As the sinks see it, with its config redacted. */
  readonly run: Run;
  /** Resolves once the episodes are in the spool, safe from a kill. One logged before goes only to sinks that lack it. */
  log(episodes: Episode | Iterable<Episode>, options?: LogOptions): Promise<void>;
  /** Values that are not finite numbers are left out. A row with the same step, time and values is sent once. */
  logMetrics(values: Readonly<Record<string, number>>, options?: MetricsOptions): Promise<void>;
  /** Waits for what has been logged to reach the sinks, and stays open. */
  flush(options?: DrainOptions): Promise<Report>;
  /** Spools the run's end, delivers everything, and gives up the folder. A later `log` takes it again. */
  finish(options?: FinishOptions): Promise<Report>;
  /** Like `finish`, but adds no end: it delivers the one that an earlier process spooled, if there is one. */
  drain(options?: DrainOptions): Promise<Report>;
  /** Delivers what it can (its `deadlineMs` is at most 5,000 unless given), and leaves the remote runs open. */
  close(options?: DrainOptions): Promise<Report>;
  /** The accounts at this moment. */
  report(): Report;
}

const CLOSE_DEADLINE_MS = 5000;
const STATUSES: readonly End["status"][] = ["completed", "failed", "cancelled"];

/** Opens or resumes the run in `dir`. It rejects for bad configuration and a folder in use, never for an outage. */
export async function createMonitor(options: MonitorOptions): Promise<Monitor> {
  checkOptions(options);
  const sinks = await loadSinks(options.sinks, options);
  const { redact = {}, run = {}, onWarning = toStderr } = options;
  if (run.kind) for (const loaded of sinks) loaded.sink.checkKind?.(run.kind, loaded.options);
  const redactor =
    redact === false
      ? undefined
      : createRedactor({
          ...redact,
          secrets: [...(redact.secrets ?? []), ...findSecrets([run.config]), ...secretsOfSinks(sinks)],
        });
  const redactText = (text: string) => redactor?.text(text) ?? text;
  const warn: Warn = (warning) => {
    const tell = async () => onWarning({ ...warning, message: redactText(warning.message) });
    tell().catch(() => {});
  };
  const config = redactor && run.config !== undefined ? redactor.config(run.config) : run.config;
  const setup = { options: { ...options, run: { ...run, config } }, sinks, redact: redactText, warn };
  const admission = new Admission(redactor, (line) => keepSameId(options.dir, line));
  return new SpoolingMonitor(await Session.open(setup), setup, admission);
}

const toStderr: Warn = ({ message }) => console.warn("episodekit: %s", printable(message, { multiline: true }));

class SpoolingMonitor implements Monitor {
  readonly #setup: Setup;
  readonly #admission: Admission;
  #latest: Session;
  /** The open session, if any. Each call chains on this promise, which keeps calls in order. */
  #session: Promise<Session | undefined>;
  #closed = false;
  #rejected = 0;

  constructor(session: Session, setup: Setup, admission: Admission) {
    this.#latest = session;
    this.#session = Promise.resolve(session);
    this.#setup = { ...setup, options: { ...setup.options, fresh: false, retry: false } };
    this.#admission = admission;
  }

  get run(): Run {
    return this.#latest.run;
  }

  async log(episodes: Episode | Iterable<Episode>, options?: LogOptions): Promise<void> {
    const values: unknown[] = [];
    try {
      // Copied now, since the caller may reuse its list without waiting for us.
      for (const value of isList(episodes) ? episodes : [episodes]) values.push(value);
    } catch (error) {
      this.#reject(undefined, error);
    }
    const label = { kind: this.#kind(options?.kind), step: this.#step(options?.step) };
    const session = await this.#acquire();
    if (session) return session.add(this.#admit(values, label, session));
    for (const value of values) this.#reject(value, "the monitor is closed");
  }

  *#admit(
    values: unknown[],
    label: { kind: Run["kind"]; step?: number },
    session: Session,
  ): Generator<Item | undefined> {
    for (const value of values) {
      try {
        yield yield* this.#admission.admit(value, label, (id) => session.wants(id));
      } catch (error) {
        this.#reject(value, error);
        yield;
      }
    }
  }

  async logMetrics(values: Readonly<Record<string, number>>, options?: MetricsOptions): Promise<void> {
    try {
      const time = Number.isFinite(options?.time) ? Number(options?.time) : Date.now() / 1000;
      const { record, leftOut } = admitMetrics(values, { step: this.#step(options?.step), time });
      if (leftOut.length > 0)
        this.#invalid(`These metrics are not finite numbers, and are left out: ${leftOut.join(", ")}`);
      if (Object.keys(record.values).length === 0) return;
      const session = await this.#acquire();
      if (!session) throw new Error("the monitor is closed");
      await session.add([{ record }].values());
    } catch (error) {
      this.#invalid(`Metrics were not logged: ${errorMessage(error)}`);
    }
  }

  async flush(options?: DrainOptions): Promise<Report> {
    await (await this.#session)?.flush(options ?? {}).catch((error) => this.#invalid(errorMessage(error)));
    return this.report();
  }

  finish(options?: FinishOptions): Promise<Report> {
    return this.#end(this.#acquire(), (session) => {
      const cause = options?.error ?? undefined;
      const error = cause === undefined ? undefined : this.#setup.redact(errorMessage(cause));
      const status = options?.status ?? (error === undefined ? undefined : "failed");
      if (status === undefined || STATUSES.includes(status)) return session.finish({ status, error }, options ?? {});
      // Finishing a remote run cannot be undone, so do not guess the status.
      this.#invalid(`The run stays open: the status ${errorMessage(status)} is not one of ${STATUSES.join(", ")}.`);
      return session.flush(options ?? {});
    });
  }

  drain(options?: DrainOptions): Promise<Report> {
    return this.#end(this.#acquire(), (session) => session.drain(options ?? {}));
  }

  close(options?: DrainOptions): Promise<Report> {
    this.#closed = true;
    const deadlineMs = options?.deadlineMs ?? Math.min(CLOSE_DEADLINE_MS, this.#setup.options.deadlineMs ?? Infinity);
    return this.#end(this.#session, (session) => session.flush({ deadlineMs, signal: options?.signal }));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.close();
  }

  report(): Report {
    return { ...this.#latest.report(), rejected: this.#rejected };
  }

  /** The open session. After `finish`, it takes the folder again. */
  #acquire(): Promise<Session | undefined> {
    if (this.#closed) return Promise.resolve(undefined);
    const reopen = async () => {
      try {
        this.#latest = await Session.open(this.#setup);
        return this.#latest;
      } catch (error) {
        return void this.#setup.warn({ code: "spool", message: `The run cannot be resumed: ${errorMessage(error)}` });
      }
    };
    this.#session = this.#session.then((session) => session ?? reopen());
    return this.#session;
  }

  async #end(held: Promise<Session | undefined>, deliver: (session: Session) => Promise<void>): Promise<Report> {
    const ended = held.then(async (session) => {
      try {
        if (session) await deliver(session);
      } catch (error) {
        this.#invalid(errorMessage(error));
      }
      await session?.close();
      return this.report();
    });
    this.#session = ended.then(() => undefined);
    return ended;
  }

  #kind(kind: unknown): Run["kind"] {
    if (kind === "train" || kind === "eval") return kind;
    if (kind !== undefined) this.#invalid(`The kind ${errorMessage(kind)} is neither train nor eval, and is ignored.`);
    return this.run.kind;
  }

  #step(step: unknown): number | undefined {
    if (Number.isSafeInteger(step) && Number(step) >= 0) return Number(step);
    if (step !== undefined) this.#invalid(`The step ${errorMessage(step)} is not a whole number, and is ignored.`);
    return undefined;
  }

  #reject(value: unknown, reason: unknown): void {
    this.#rejected++;
    this.#invalid(`${nameOf(value)} was not logged: ${errorMessage(reason)}`);
  }

  #invalid(message: string): void {
    this.#setup.warn({ code: "invalid", message });
  }
}

const isList = (value: unknown): value is Iterable<unknown> =>
  typeof value === "object" && value !== null && Symbol.iterator in value;

function nameOf(value: unknown): string {
  try {
    const { id } = Object(value);
    if (typeof id === "string") return `Episode ${id}`;
  } catch {}
  return "An episode";
}
