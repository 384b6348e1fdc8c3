import { type FailureKind, SinkError } from "@episodekit/sink";
import { type Dispatcher, fetch, interceptors, request, type RequestInit as UndiciInit } from "undici";
import type { Tls } from "./certificates.ts";
import { ProxyDispatcher } from "./dispatcher.ts";
import { explainNoReply, HttpError } from "./errors.ts";
import { type HeaderValues, secretsOfHeaders } from "./headers.ts";
import { readProxies } from "./proxies.ts";

export interface HttpOptions {
  /** Sent with every request but those of `fetch`. */
  readonly headers?: HeaderValues;
  /** A client certificate, and authorities to trust in place of the usual ones. */
  readonly tls?: Tls;
  /** How long a request may take. By default, until its signal aborts. */
  readonly timeoutMs?: number | undefined;
  /** Follows up to five redirects. The `authorization` header never goes with one to another origin. */
  readonly followRedirects?: boolean;
  /** False ignores the proxy variables. */
  readonly proxies?: boolean;
}

export interface Call {
  /** By default, POST if there is a body, and otherwise GET. */
  readonly method?: string;
  readonly headers?: HeaderValues;
  readonly body?: string | Uint8Array;
  readonly signal?: AbortSignal;
}

export interface Reply {
  readonly status: number;
  /** Under lower-case names. */
  readonly headers: HeaderValues;
  readonly body: Uint8Array;
  text(): string;
}

const MAX_QUOTED_CHARS = 400;

/**
 * Makes single attempts, since retries are the monitor's. It obeys the variables for proxies and certificate
 * authorities that Python's clients obey. No error holds a credential from the headers, or a URL's query.
 */
export class HttpClient {
  readonly #options: HttpOptions;
  readonly #dispatcher: Dispatcher;

  /** Throws a `SettingProblem` if a variable holds a proxy that cannot be used. */
  constructor(options: HttpOptions = {}) {
    const { proxies = true, tls = {}, followRedirects } = options;
    const dispatcher = new ProxyDispatcher(proxies ? readProxies() : {}, tls);
    this.#options = options;
    this.#dispatcher = followRedirects ? dispatcher.compose(interceptors.redirect({ maxRedirections: 5 })) : dispatcher;
  }

  /** Gives a successful reply. Any other, or a web page such as a login's, is an `HttpError` with its `Retry-After`. */
  async send(url: string, call: Call = {}): Promise<Reply> {
    const reply = await this.request(url, call);
    const { status, headers } = reply;
    const isPage = Boolean(headers["content-type"]?.includes("html")) && reply.text().includes("<");
    if (status < 300 && !isPage) return reply;

    const body = this.#withoutSecrets(reply.text(), call);
    const { kind, retryAfterMs } = SinkError.fromResponse({
      status,
      headers: { get: (name) => headers[name] ?? null },
    });
    let said = isPage ? "" : oneLine(body);
    if (status < 400) said = `to ${withoutQuery(headers.location ?? "")}`;
    if (status < 300) said = "with a web page";
    const { message, meaning } = this.#describe(url, call, kind, `HTTP ${status} ${said}`.trimEnd());
    throw new HttpError(meaning, message, { status, body, retryAfterMs });
  }

  /** Gives the reply, whatever its status. It throws a `SinkError` if there is none. */
  async request(url: string, call: Call = {}): Promise<Reply> {
    const { timeoutMs } = this.#options;
    const timeout = timeoutMs ? AbortSignal.timeout(timeoutMs) : undefined;
    try {
      const reply = await request(url, {
        method: methodOf(call),
        headers: { "user-agent": "episodekit", ...this.#options.headers, ...call.headers },
        body: call.body,
        signal: timeout && call.signal ? AbortSignal.any([call.signal, timeout]) : (timeout ?? call.signal),
        dispatcher: this.#dispatcher,
      });
      const body = await reply.body.bytes();
      const headers = Object.fromEntries(Object.entries(reply.headers).map(([name, value]) => [name, `${value}`]));
      return { status: reply.statusCode, headers, body, text: () => new TextDecoder().decode(body) };
    } catch (error) {
      const { kind, reason } = explainNoReply(error);
      const why = timeout?.aborted ? `no answer after ${timeoutMs} ms` : reason;
      const { message, meaning } = this.#describe(url, call, kind, why);
      throw new SinkError(meaning, message);
    }
  }

  /** The standard `fetch` over this client's connections, for a library that takes one. It has no time-out. */
  readonly fetch = async (input: string | URL | Request, init?: RequestInit): Promise<Response> => {
    const dispatcher = this.#dispatcher;
    if (!(input instanceof Request) && typeof init?.body === "string") {
      return (await fetch(input, { ...(init as UndiciInit), dispatcher })) as Response;
    }
    // undici knows neither Node's own `Request` nor its `FormData`.
    const given = new Request(input, init);
    const { url, method, headers, redirect, signal } = given;
    const body = given.body && (await given.arrayBuffer());
    const options = { method, headers: [...headers], body, redirect, signal: init?.signal ?? signal, dispatcher };
    return (await fetch(url, options)) as Response;
  };

  /** Ends every connection, and the requests that are under way. */
  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }

  #describe(url: string, call: Call, kind: FailureKind, problem: string) {
    const method = methodOf(call);
    const message = `${method} ${withoutQuery(url)}: ${this.#withoutSecrets(problem, call)}`;
    // A GET stores nothing, so its outcome is never in doubt.
    return { message, meaning: kind === "ambiguous" && method === "GET" ? "retry" : kind };
  }

  /** A server may echo a credential in its complaint. */
  #withoutSecrets(text: string, call: Call): string {
    const secrets = secretsOfHeaders({ ...this.#options.headers, ...call.headers });
    // Replacing a value of a few characters would garble the text, and protect nothing.
    return secrets
      .filter(({ length }) => length > 3)
      .reduce((rest, secret) => rest.replaceAll(secret, "[REDACTED]"), text);
  }
}

const methodOf = ({ method, body }: Call) => method ?? (body === undefined ? "GET" : "POST");

/** The query of a presigned URL is a credential. */
const withoutQuery = (url: string) => url.split("?")[0];

/** The readable part of a body of text, JSON or protobuf. */
const oneLine = (text: string) =>
  text
    .replace(/[\s\p{Cc}\ufffd]+/gu, " ")
    .trim()
    .slice(0, MAX_QUOTED_CHARS);
