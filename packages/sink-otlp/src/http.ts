import { validateHeaderName, validateHeaderValue } from "node:http";
import type { ConnectionOptions } from "node:tls";
import { type FailedResponse, SinkError } from "@episodekit/sink";
import { EnvHttpProxyAgent, request } from "undici";
import { SettingProblem, secretsOfHeaders } from "./settings.ts";

type Headers = Readonly<Record<string, string>>;

export interface Connection {
  /** Sent with every request. */
  readonly headers: Headers;
  readonly tls: Pick<ConnectionOptions, "ca" | "cert" | "key" | "rejectUnauthorized">;
  /** Without it, the monitor's time-out holds. */
  readonly timeoutMs?: number | undefined;
}

/** Merges headers, of which the later win, under lower-case names. */
export function checkedHeaders(...layers: Readonly<Record<string, string | undefined>>[]): Headers {
  const headers = layers
    .flatMap((layer) => Object.entries(layer))
    .flatMap(([name, value]) => {
      if (value === undefined) return [];
      try {
        validateHeaderName(name);
        validateHeaderValue(name, value);
      } catch {
        throw new SettingProblem(`the header ${name.split(/[^\w-]/)[0]} holds a character that HTTP does not allow`);
      }
      return [[name.toLowerCase(), value]];
    });
  return Object.fromEntries(headers);
}

/** A reply that is not a success, classified by its status. */
export class HttpError extends SinkError {
  readonly status: number;

  constructor(response: FailedResponse, message: string) {
    const { kind, retryAfterMs } = SinkError.fromResponse(response);
    super(kind, message, { retryAfterMs });
    this.status = response.status;
  }

  /** The same failure, for a person to put right. */
  fatal(remedy: string): SinkError {
    return new SinkError("fatal", `${this.message.replace(/\.$/, "")}. ${remedy}`, { cause: this });
  }
}

export interface Reply {
  readonly contentType: string;
  readonly body: Uint8Array;
}

/** Makes single attempts, through the proxy that `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` choose. */
export class HttpClient {
  readonly #connection: Connection;
  readonly #dispatcher: EnvHttpProxyAgent;

  constructor(connection: Connection) {
    const { tls } = connection;
    this.#connection = connection;
    // Plain HTTP is forwarded, not tunnelled: many proxies allow CONNECT to port 443 only.
    this.#dispatcher = new EnvHttpProxyAgent({ connect: tls, requestTls: tls, proxyTunnel: false });
  }

  /** A POST if there is a body, else a GET. */
  async send(
    url: string,
    call: { headers?: Headers; body?: string | Uint8Array; signal: AbortSignal },
  ): Promise<Reply> {
    const { timeoutMs } = this.#connection;
    const method = call.body === undefined ? "GET" : "POST";
    const what = `${method} ${url.split("?")[0]}`;
    const headers = { "user-agent": "episodekit", ...this.#connection.headers, ...call.headers };
    const timeout = timeoutMs ? AbortSignal.timeout(timeoutMs) : undefined;
    const signal = timeout ? AbortSignal.any([call.signal, timeout]) : call.signal;
    const { reply, body } = await request(url, {
      method,
      headers,
      body: call.body,
      signal,
      dispatcher: this.#dispatcher,
    })
      .then(async (reply) => ({ reply, body: await reply.body.bytes() }))
      .catch((cause: NodeJS.ErrnoException) => {
        const reason = timeout?.aborted ? `no answer after ${timeoutMs} ms` : cause.message || cause.code;
        throw new SinkError("ambiguous", `${what}: ${reason}`, { cause });
      });

    const status = reply.statusCode;
    const get = (name: string) => reply.headers[name]?.toString() ?? null;
    const contentType = get("content-type") ?? "";
    const isPage = contentType.includes("html");
    if (status >= 300) {
      const said = status < 400 ? `to ${get("location")?.split("?")[0]}` : isPage ? "" : this.#complaint(body);
      throw new HttpError({ status, headers: { get } }, `${what}: HTTP ${status} ${said}`.trimEnd());
    }
    // A web app or a login page answers 200 to anything.
    if (isPage && body.length > 0)
      throw new SinkError("fatal", `${what} gave a web page. Check the address and the login`);
    return { contentType, body };
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }

  /** The readable part of a body of text, JSON or protobuf. A server may echo a credential in it. */
  #complaint(body: Uint8Array): string {
    let text = new TextDecoder().decode(body);
    for (const secret of secretsOfHeaders(this.#connection.headers)) text = text.replaceAll(secret, "[REDACTED]");
    return text
      .replace(/[\s\p{Cc}\ufffd]+/gu, " ")
      .trim()
      .slice(0, 400);
  }
}
