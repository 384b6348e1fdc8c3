import { HttpClient } from "@episodekit/http";
import type { AgentRecorder, Fetch } from "@episodekit/recorder";
import { systemClock } from "../clock.ts";
import type { ModelConfig } from "../config/schema.ts";
import { isTransientStatus } from "../dispatch/failures.ts";
import { backoffMs, sleep } from "../waiting.ts";
import type { AgentContext, ChatMessage } from "./define-env.ts";
import { ownEndpoints } from "./own-endpoints.ts";
import { withSettings } from "./request-settings.ts";

/** As in the `openai` client. A call that fails more often fails its episode, which may be retried whole. */
const CALL_RETRIES = 2;
const MAX_RETRY_AFTER_MS = 60_000;

export interface ModelUse {
  readonly model: ModelConfig;
  readonly cacheSalt?: string;
  readonly signal: AbortSignal;
}

/** The key for a model. A server that wants none still gets one, since clients insist. */
function apiKeyOf({ api_key_var }: ModelConfig): string {
  const key = api_key_var === undefined ? "EMPTY" : process.env[api_key_var]?.trim();
  if (!key) throw new Error(`the variable ${api_key_var}, which api_key_var names, is not set`);
  return key;
}

/** The connections of one environment to its models. */
export class ModelClient {
  readonly #direct = new HttpClient({ proxies: false });
  /** It has no time-out, unlike Node's own `fetch`, since a reply may take long. The episode has the deadline. */
  readonly #proxied: HttpClient;

  /** Throws if a model lacks its key, or needs a proxy that cannot be used. */
  constructor(models: readonly ModelConfig[]) {
    for (const model of models) apiKeyOf(model);
    this.#proxied = models.every(({ base_url }) => ownEndpoints.has(base_url)) ? this.#direct : new HttpClient();
  }

  /** An agent's two ways to its model. Both are recorded. */
  connect(recorder: AgentRecorder, use: ModelUse): Pick<AgentContext<unknown>, "chat" | "connection"> {
    const http = ownEndpoints.has(use.model.base_url) ? this.#direct : this.#proxied;
    const recorded = recorder.wrap(http.fetch);
    const connection = {
      baseURL: baseUrlOf(use.model),
      apiKey: apiKeyOf(use.model),
      fetch: ((input, init) => recorded(input, prepare(input, init ?? {}, use))) satisfies Fetch,
    };
    return { connection, chat: (messages, parameters) => chat(connection, { ...parameters, messages }, use.signal) };
  }

  async close(): Promise<void> {
    await Promise.all([this.#direct.close(), this.#proxied.close()]);
  }
}

/** Ties a request to the episode's signal and, if it asks the model for a reply, adds the run's settings. */
function prepare(input: unknown, init: RequestInit, { model, cacheSalt, signal }: ModelUse): RequestInit {
  const cancellable = { ...init, signal: init.signal ? AbortSignal.any([signal, init.signal]) : signal };
  const url = String(input);
  const api = url.endsWith("/chat/completions") ? "chat" : url === `${baseUrlOf(model)}/responses` && "responses";
  if (!api || typeof init.body !== "string") return cancellable;

  const headers = new Headers(init.headers);
  for (const [name, value] of Object.entries(model.headers)) headers.set(name, value);
  return { ...cancellable, headers, body: JSON.stringify(withSettings(JSON.parse(init.body), api, model, cacheSalt)) };
}

const baseUrlOf = (model: ModelConfig) => model.base_url.replace(/\/+$/, "");

async function chat(connection: AgentContext<unknown>["connection"], body: object, signal: AbortSignal) {
  const headers = { authorization: `Bearer ${connection.apiKey}`, "content-type": "application/json" };
  const init = { method: "POST", headers, body: JSON.stringify({ ...body, stream: false }) };
  for (let retry = 0; ; retry++) {
    let response: Response | undefined;
    try {
      response = await connection.fetch(`${connection.baseURL}/chat/completions`, init);
      const text = await response.text();
      const reply: ChatMessage | undefined = response.ok ? JSON.parse(text).choices?.[0]?.message : undefined;
      if (reply) return reply;
      throw new Error(`HTTP ${response.status} ${text.slice(0, 1000)}`);
    } catch (error) {
      if (retry === CALL_RETRIES || !(response?.ok || isTransientStatus(response?.status))) throw error;
    }
    await sleep(systemClock, retryAfterMs(response) ?? backoffMs(retry), signal);
  }
}

function retryAfterMs(response: Response | undefined): number | undefined {
  const header = (name: string) => Number(response?.headers.get(name));
  const waitMs = header("retry-after-ms") || header("retry-after") * 1000;
  return waitMs > 0 ? Math.min(waitMs, MAX_RETRY_AFTER_MS) : undefined;
}
