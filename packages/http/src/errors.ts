import { type FailureKind, SinkError } from "@episodekit/sink";
import { errorMessage } from "@episodekit/utils";

/** A reply that acknowledges nothing. */
export class HttpError extends SinkError {
  declare readonly status: number;
  /** The text of the reply, without the request's credentials. */
  readonly body: string;

  constructor(kind: FailureKind, message: string, reply: { status: number; body: string; retryAfterMs?: number }) {
    super(kind, message, { retryAfterMs: reply.retryAfterMs, status: reply.status });
    this.body = reply.body;
  }
}

/** Whether a thrown value is a reply with one of these statuses. */
export const hasStatus = (error: unknown, ...statuses: number[]): error is HttpError =>
  error instanceof HttpError && statuses.includes(error.status);

/** A copy of a failure with another `kind`, and perhaps advice. The copy of an `HttpError` is one too. */
export function asKind(kind: FailureKind, error: unknown, advice?: string): SinkError {
  const message = advice ? `${errorMessage(error).replace(/\.$/, "")}. ${advice}` : errorMessage(error);
  if (error instanceof HttpError) return new HttpError(kind, message, error);
  return new SinkError(kind, message, { cause: error, retryAfterMs: (error as SinkError).retryAfterMs });
}

// undici gives a proxy's refusal no code of its own, whether it forwards or tunnels.
const PROXY_WANTS_LOGIN = /^Proxy .*\(407\)/;
const TUNNEL_REFUSED = /^Proxy response \(\d+\)/;
const UNTRUSTED = /SELF_SIGNED_CERT|UNABLE_TO_(GET_ISSUER|VERIFY)/;

/** What it means that a request got no reply. */
export function explainNoReply(error: unknown): { kind: FailureKind; reason: string } {
  const { message, code = "" } = error as NodeJS.ErrnoException;
  if (PROXY_WANTS_LOGIN.test(message)) {
    const remedy = "Put it in the proxy's variable: http://USER:PASSWORD@HOST:PORT";
    return { kind: "fatal", reason: `the proxy wants a login (HTTP 407). ${remedy}` };
  }
  const advice = UNTRUSTED.test(code) ? ". If its authority is a private one, set SSL_CERT_FILE to its PEM file" : "";
  return { kind: neverSent(error) ? "retry" : "ambiguous", reason: (message || code) + advice };
}

function neverSent(error: unknown): boolean {
  if (error instanceof AggregateError) return error.errors.every(neverSent);
  const { syscall, code, message } = error as NodeJS.ErrnoException;
  if (syscall === "connect" || syscall === "getaddrinfo" || TUNNEL_REFUSED.test(message)) return true;
  return /CONNECT_TIMEOUT|CERT|UNABLE_TO_|UND_ERR_PRX|UND_ERR_SOCKS5/.test(`${code}`);
}
