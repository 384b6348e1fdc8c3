import { asKind, type Call, type HttpClient, HttpError, type Reply } from "@episodekit/http";
import * as z from "zod";

export interface PlatformCall extends Call {
  readonly method: "GET" | "POST" | "PUT";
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

const tracesError = z.object({ error: z.object({ code: z.string() }) });

/** What Traces calls a failure. */
export const codeOf = (error: unknown): string | undefined =>
  error instanceof HttpError ? tracesError.safeParse(parseOrUndefined(error.body)).data?.error.code : undefined;

/** The failure for a successful reply that something other than the Platform gave, such as a sign-in page. */
export function foreignReply(method: string, url: string, { status }: Pick<Reply, "status">): HttpError {
  const message = `${method} ${url.split("?")[0]}: the reply is not the Platform's. Check the address and any proxy`;
  return new HttpError(method === "GET" ? "retry" : "ambiguous", message, { status, body: "" });
}

/** Makes a request, and says what its failure means on the Platform. */
export function send(http: HttpClient, url: string, call: PlatformCall): Promise<Reply> {
  return http.send(url, call).catch((error: unknown) => {
    if (!(error instanceof HttpError)) throw error;
    const { kind, status } = error;
    if (status < 300) throw foreignReply(call.method, url, error);
    const advice =
      status < 400 ? "Set the address that it redirects to" : call.headers?.authorization && ADVICE[status];
    throw asKind(kind === "rejected" && !call.carriesData ? "fatal" : kind, error, advice);
  });
}

export function parseOrUndefined(text: string, parse: (text: string) => unknown = JSON.parse): unknown {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}
