import type { AgentRecorder, Fetch } from "@episodekit/recorder";
import { isRecord } from "@episodekit/schema/internal";
import { Agent, type RequestInit as PooledInit, fetch as pooledFetch } from "undici";
import { systemClock } from "../clock.ts";
import type { ModelConfig } from "../config/schema.ts";
import { isTransientStatus } from "../dispatch/failures.ts";
import { backoffMs, sleep } from "../waiting.ts";
import type { AgentContext, ChatMessage } from "./define-env.ts";

/** As in the `openai` client. A call that fails more often fails its episode, which may be retried whole. */
const CALL_RETRIES = 2;
const MAX_RETRY_AFTER_MS = 60_000;

export interface ModelUse {
  readonly model: ModelConfig;
  readonly cacheSalt?: string;
  readonly signal: AbortSignal;
}

/** The key for a model. A server that wants none still gets one, since clients insist. */
export function apiKeyOf({ api_key_var }: ModelConfig): string {
  const key = api_key_var === undefined ? "EMPTY" : process.env[api_key_var]?.trim();
  if (!key) throw new Error(`the variable ${api_key_var}, which api_key_var names, is not set`);
  return key;
}

/** The connections of one environment to its models. */
export class ModelClient {
  // Node's own `fetch` gives up after five minutes, and a long reply takes more. The episode has the deadline.
  readonly #pool = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  readonly #send: Fetch = async (input, init) =>
    typeof input === "string" && typeof init?.body === "string"
      ? ((await pooledFetch(input, { ...(init as PooledInit), dispatcher: this.#pool })) as Response)
      : fetch(input, init);

  /** An agent's two ways to its model. Both are recorded. */
  connect(recorder: AgentRecorder, use: ModelUse): Pick<AgentContext<unknown>, "chat" | "connection"> {
    const recorded = recorder.wrap(this.#send);
    const connection = {
      baseURL: use.model.base_url.replace(/\/+$/, ""),
      apiKey: apiKeyOf(use.model),
      fetch: ((input, init) => recorded(input, withSettings(input, init ?? {}, use))) satisfies Fetch,
    };
    return { connection, chat: (messages, parameters) => chat(connection, { ...parameters, messages }, use.signal) };
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }
}

/** Adds what the run knows to a request. What the agent set itself wins. */
function withSettings(input: unknown, init: RequestInit, { model, cacheSalt, signal }: ModelUse): RequestInit {
  const cancellable = { ...init, signal: init.signal ? AbortSignal.any([signal, init.signal]) : signal };
  if (!String(input).endsWith("/chat/completions") || typeof init.body !== "string") return cancellable;

  const headers = new Headers(init.headers);
  for (const [name, value] of Object.entries(model.headers)) headers.set(name, value);
  const { extra_body, ...sampling } = model.sampling;
  const defaults = { model: model.name, ...sampling, ...(isRecord(extra_body) && extra_body), cache_salt: cacheSalt };
  return { ...cancellable, headers, body: JSON.stringify({ ...defaults, ...JSON.parse(init.body) }) };
}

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
