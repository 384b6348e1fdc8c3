import { secretsOfSinks } from "@episodekit/monitor/unstable";
import { createRedactor, type RedactOptions, type Redactor } from "@episodekit/redact";
import { backoffMs, errorMessage } from "@episodekit/utils";
import type { RunOptions } from "../push-run.ts";
import type { Alert, WatchOptions } from "../types.ts";
import { anyOf, pause, unlessAborted } from "../waiting.ts";
import { warner } from "../warnings.ts";
import { type Target, targetsOf } from "./targets.ts";

const TRIES = 5;
const TRY_MS = 30_000;
/** How long the alerts that are still on their way may keep the watcher from exiting. */
const CLOSE_MS = 10_000;
const DEFAULT_STALL_MS = 30 * 60_000;

/** Redacts alerts, and takes them to each target in order. It never throws, and only `close` waits for a target. */
export class Alerts {
  readonly stallMs: number;
  /** What a redactor of alerts is made from. It is used even if episodes go unredacted, since a chat has more readers. */
  readonly redaction: RedactOptions;

  readonly #queues: { readonly target: Target; last: Promise<unknown> }[];
  readonly #warn: ReturnType<typeof warner>;
  readonly #closed = new AbortController();
  #redactor: Redactor | undefined;

  /** Throws if a target is not usable. */
  constructor(options: WatchOptions & Pick<RunOptions, "loaded">) {
    const { secrets = [], configs = [], env = process.env, home, hook } = options.redact || {};
    const keys = [...secretsOfSinks(options.loaded), ...(options.alertUrls ?? [])];
    this.redaction = { secrets: [...secrets], configs, env: { ...env }, home, hook, keys };
    this.stallMs = options.stallMs ?? DEFAULT_STALL_MS;
    this.#queues = targetsOf(options).map((target) => ({ target, last: Promise.resolve() }));
    this.#warn = warner(options);
  }

  get hasTargets(): boolean {
    return this.#queues.length > 0;
  }

  /** Resolves to whether every target took the alert. With `print`, it is a warning too. */
  async raise(alert: Alert, { print = false } = {}): Promise<boolean> {
    if (!print && !this.hasTargets) return true;
    this.#redactor ??= createRedactor(this.redaction);
    const { text } = this.#redactor;
    const redacted: Alert = JSON.parse(JSON.stringify(alert), (_, value) =>
      typeof value === "string" ? text(value) : value,
    );
    if (print) this.#warn({ code: "alert", message: redacted.text });
    const sent = this.#queues.map((queue) => {
      const taken = queue.last.then(() => this.#send(queue.target, redacted));
      queue.last = taken;
      return taken;
    });
    return (await Promise.all(sent)).every(Boolean);
  }

  async close(): Promise<void> {
    const timer = setTimeout(() => this.#closed.abort(), CLOSE_MS);
    await Promise.all(this.#queues.map(({ last }) => last));
    clearTimeout(timer);
  }

  async #send(target: Target, alert: Alert): Promise<boolean> {
    const { signal } = this.#closed;
    let reason = "the watcher exited first";
    for (let tries = 1; !signal.aborted; tries++) {
      try {
        const limit = anyOf(signal, AbortSignal.timeout(TRY_MS));
        await unlessAborted(target.send(alert, limit), limit);
        if (!limit.aborted) return true;
        reason = "there was no answer";
        break;
      } catch (error) {
        reason = errorMessage(error);
        if (tries === TRIES || !target.mayPass?.(error)) break;
        await pause(backoffMs(tries, { initialMs: 1000 }), signal);
      }
    }
    const message = `The alert "${alert.code}" did not reach ${target.name}: ${this.#redactor?.text(reason)}`;
    this.#warn({ code: "alert_failed", message });
    return false;
  }
}
