import { type FailureKind, SinkError, type SinkErrorOptions } from "@episodekit/sink";
import { errorMessage } from "@episodekit/utils";
import { type Dispatcher, interceptors, request } from "undici";
import * as z from "zod";
import { proxyDispatcher } from "./proxy.ts";

/** A reply that is not a success. */
export class HttpError extends SinkError {
  readonly status: number;
  /** What Traces calls it. */
  readonly code: string | undefined;

  constructor(kind: FailureKind, message: string, options: SinkErrorOptions & { status: number; code?: string }) {
    super(kind, message, options);
    this.status = options.status;
    this.code = options.code;
  }
}

export const hasStatus = (error: unknown, ...statuses: number[]): error is HttpError =>
  error instanceof HttpError && statuses.includes(error.status);

/** A copy of a failure with another `kind`, and perhaps advice. */
export function asKind(kind: FailureKind, error: unknown, advice?: string): SinkError {
  const message = [errorMessage(error), ...(advice ? [advice] : [])].join(". ");
  return new SinkError(kind, message, { cause: error, retryAfterMs: (error as SinkError).retryAfterMs });
}

export interface Call {
  readonly method: "GET" | "POST" | "PUT";
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: Uint8Array;
  /** The body is the user's data. Otherwise a complaint about it is no episode's fault, and is fatal. */
  readonly carriesData?: boolean;
  readonly signal: AbortSignal;
}

const ADVICE: Readonly<Record<number, string>> = {
  401: "Check PRIME_API_KEY, or run: prime login",
  402: "Check the account's billing",
  403: "Check that the key has this scope and belongs to the team",
  404: "Check the address, the team and the id",
  409: "The remote run is closed. Start over with --fresh to upload to a new one",
};

// undici gives a proxy's refusal no code of its own, whether it forwards or tunnels.
const PROXY_WANTS_LOGIN = /^Proxy .*\(407\)/;
const TUNNEL_REFUSED = /^Proxy response \(\d+\)/;
const PROXY_ADVICE =
  "the proxy wants a login (HTTP 407). Put it in the proxy's variable: http://USER:PASSWORD@HOST:PORT";

const errorBody = z.union([
  z.object({ error: z.object({ code: z.string().optional(), message: z.string().optional() }) }),
  z.object({ detail: z.unknown() }),
]);

/** Makes single attempts, and classifies their failures. */
export class Http {
  readonly #dispatcher: Dispatcher;
  readonly #apiKey: () => string;

  /** A redirect is followed only on request, and the key never goes with it to another origin. */
  constructor(apiKey: () => string, { followRedirects = false } = {}) {
    const dispatcher = proxyDispatcher();
    this.#dispatcher = followRedirects ? dispatcher.compose(interceptors.redirect({ maxRedirections: 5 })) : dispatcher;
    this.#apiKey = apiKey;
  }

  /** The text of a successful reply. */
  async send({ method, url, headers, body, carriesData, signal }: Call): Promise<string> {
    // A presigned URL's query is a credential.
    const what = `${method} ${url.split("?")[0]}`;
    const harmless = (kind: FailureKind) => (kind === "ambiguous" && method === "GET" ? "retry" : kind);
    let reply: Dispatcher.ResponseData;
    let text: string;
    try {
      const named = { ...headers, "user-agent": "episodekit" };
      reply = await request(url, { method, headers: named, body, signal, dispatcher: this.#dispatcher });
      text = await reply.body.text();
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      if (PROXY_WANTS_LOGIN.test(message)) throw new SinkError("fatal", `${what}: ${PROXY_ADVICE}`);
      throw new SinkError(
        neverSent(error) ? "retry" : harmless("ambiguous"),
        this.#safe(`${what}: ${message || code}`),
      );
    }

    const status = reply.statusCode;
    if (status >= 200 && status < 300) return text;
    const get = (name: string) => reply.headers[name]?.toString() ?? null;
    const { kind, retryAfterMs } = SinkError.fromResponse({ status, headers: { get } });
    const { code, detail } = explain(text);
    const advice = status < 400 ? "Set the address that it redirects to" : headers.authorization && ADVICE[status];
    const said = [`${what}: HTTP ${status}`, code, this.#safe(detail).slice(0, 300)].filter(Boolean).join(" ");
    const message = this.#safe(advice ? `${said.replace(/\.$/, "")}. ${advice}` : said);
    const meaning = kind === "rejected" && !carriesData ? "fatal" : harmless(kind);
    throw new HttpError(meaning, message, { status, code, retryAfterMs });
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }

  /** A server may echo the key in its complaint. */
  #safe(text: string) {
    return text.replaceAll(this.#apiKey(), "[REDACTED]");
  }
}

function neverSent(error: unknown): boolean {
  if (error instanceof AggregateError) return error.errors.every(neverSent);
  const { syscall, code, message } = error as NodeJS.ErrnoException;
  if (syscall === "connect" || syscall === "getaddrinfo" || TUNNEL_REFUSED.test(message)) return true;
  return /CONNECT_TIMEOUT|CERT|UNABLE_TO_|UND_ERR_PRX|UND_ERR_SOCKS5/.test(`${code}`);
}

function explain(text: string): { code?: string; detail: string } {
  const body = errorBody.safeParse(parseOrUndefined(text)).data;
  if (body && "error" in body) return { code: body.error.code, detail: body.error.message ?? "" };
  return { detail: typeof body?.detail === "string" ? body.detail : text.replace(/\s+/g, " ").trim() };
}

export function parseOrUndefined(text: string, parse: (text: string) => unknown = JSON.parse): unknown {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}
