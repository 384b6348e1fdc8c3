import { setTimeout as sleep } from "node:timers/promises";
import { HttpClient, type Reply } from "@episodekit/http";
import { SinkError } from "@episodekit/sink";
import { backoffMs } from "@episodekit/utils";
import { Api, isHosted } from "../api.ts";
import { platformOptions } from "../config/options.ts";
import { type PlatformCall, send } from "../http.ts";
import type { AccountOptions } from "./types.ts";

const ATTEMPT_MS = 300_000;
const RETRY_FOR_MS = 120_000;

/** Nothing was pulled, and a person must act. The command knows this code as "could not start". */
export class UsageError extends Error {
  readonly code = "ERR_EPISODEKIT_USAGE";
}

/** Reads from the Platform and Traces, trying again while a failure may pass. */
export class Client {
  readonly platform: Api;
  /** Undefined if no address of Traces is known for this Platform. */
  readonly traces: Api | undefined;
  readonly team: string | undefined;
  /** Aborts when the caller's signal does, and when the client is closed. */
  readonly signal: AbortSignal;
  readonly #closed = new AbortController();
  readonly #http: HttpClient;
  readonly #options: AccountOptions;

  constructor(options: AccountOptions) {
    const { apiKey, team, baseUrl, tracesUrl, context, signal } = options;
    const { data: settings, error } = platformOptions.safeParse({ apiKey, team, baseUrl, tracesUrl, context });
    if (!settings) throw new UsageError(error.issues.map(({ message }) => message).join("\n"));
    if (settings.disabled) throw new UsageError("PRIME_RUNS_MODE is disabled. Unset it to read from the Platform");
    this.#options = options;
    this.#http = new HttpClient({ followRedirects: true, timeoutMs: ATTEMPT_MS });
    this.team = settings.team;
    this.signal = AbortSignal.any([this.#closed.signal, ...(signal ? [signal] : [])]);
    // A hosted run's root serves no reads.
    const root = isHosted(settings.trainingUrl) ? settings.baseUrl : settings.trainingUrl;
    this.platform = new Api((url, call) => this.#send(url, call), root, settings.apiKey);
    const owner = this.team ? { "x-prime-team-id": this.team } : undefined;
    const asOwner = (url: string, call: PlatformCall) =>
      this.#send(url, { ...call, headers: { ...call.headers, ...owner } });
    this.traces = settings.tracesUrl ? new Api(asOwner, settings.tracesUrl, settings.apiKey) : undefined;
  }

  async #send(url: string, call: PlatformCall): Promise<Reply> {
    const { retryForMs = RETRY_FOR_MS, onRetry } = this.#options;
    let giveUpAt: number | undefined;
    for (let failures = 1; ; failures++) {
      try {
        return await send(this.#http, url, call);
      } catch (error) {
        call.signal.throwIfAborted();
        giveUpAt ??= performance.now() + retryForMs;
        const left = giveUpAt - performance.now();
        if (!(error instanceof SinkError) || error.kind !== "retry" || left <= 0) throw error;
        onRetry?.(error.message);
        const ms = Math.max(error.retryAfterMs ?? 0, backoffMs(failures, { initialMs: 150 }));
        await sleep(Math.min(ms, left), undefined, { signal: call.signal });
      }
    }
  }

  close(): Promise<void> {
    this.#closed.abort();
    return this.#http.close();
  }
}
