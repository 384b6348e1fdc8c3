import type { Exchange } from "./call-log.ts";
import type { Dialect } from "./dialects/dialect.ts";
import type { Router } from "./dialects/routes.ts";
import { type Fields, fields, parseJson } from "./loose.ts";

export type Fetch = (input: string | URL | Request, init?: RequestInit) => Promise<Response>;

export interface Tap {
  readonly route: Router;
  /** A response to give in place of sending the request, if it must not be sent. */
  refusal(): Response | undefined;
  begin(dialect: Dialect, body: Fields): Exchange;
}

/** Other services have a `/messages` or a `/responses` too. A request to a model has one of these fields. */
const MODEL_FIELDS = [
  ...["model", "messages", "input", "prompt", "contents", "requests"],
  // These start or continue an agent that runs on the provider's servers.
  ...["agent", "agent_id", "assistant_id", "events", "tool_outputs"],
];

/** A `fetch` that shows model calls to `tap` as they pass. It alters no request and holds back no byte. */
export function tapFetch(send: Fetch, tap: Tap): Fetch {
  return async (input, init) => {
    const request = typeof input === "object" && "url" in input ? input : undefined;
    const method = init?.method ?? request?.method;
    const path = (request?.url ?? `${input}`).replace(/\/?([?#].*)?$/s, "");
    const dialect = method?.toUpperCase() === "POST" ? tap.route(path) : undefined;
    if (!dialect) return send(input, init);

    const given = init?.body ?? (request?.bodyUsed === false ? request.clone() : "");
    const text = typeof given === "string" ? given : await textOf(given);
    const body = fields(parseJson(text ?? ""));
    if (text !== undefined && !MODEL_FIELDS.some((name) => name in body)) return send(input, init);
    const refusal = tap.refusal();
    if (refusal) return refusal;

    const exchange = tap.begin(dialect, body);
    const signal = init?.signal ?? request?.signal;
    try {
      return tapResponse(await send(input, init), exchange, signal);
    } catch (error) {
      exchange.end({ broken: error });
      throw error;
    }
  };
}

/** Nothing for a compressed body, or for a stream, which can be read only once, and that is for the server. */
async function textOf(body: NonNullable<RequestInit["body"]> | Request): Promise<string | undefined> {
  if (body instanceof FormData) return "";
  if (body instanceof ReadableStream || Symbol.asyncIterator in Object(body)) return undefined;
  try {
    const bytes = await (typeof body === "object" && "arrayBuffer" in body ? body : new Response(body)).arrayBuffer();
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function tapResponse(response: Response, exchange: Exchange, signal: AbortSignal | null | undefined): Response {
  exchange.respond(response);
  if (typeof response.body?.getReader !== "function") {
    void readCopy(response, exchange);
    return response;
  }
  const tapped = new Response(tapBody(response.body, exchange, signal), response);
  for (const key of ["url", "redirected", "type"] as const)
    Object.defineProperty(tapped, key, { value: response[key] });
  return tapped;
}

/**
 * Unlike `tee`, this lets the agent's cancel reach the server, and has the call recorded before the agent
 * sees its end. It reads ahead without limit, so that a slow reader does not count as a slow model.
 */
function tapBody(body: ReadableStream<Uint8Array>, exchange: Exchange, signal: AbortSignal | null | undefined) {
  const source = body.getReader();
  return new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const { done, value } = await source.read().catch((error) => {
          exchange.end(signal?.aborted ? "abandoned" : { broken: error });
          throw error;
        });
        if (done) {
          exchange.end("complete");
          controller.close();
        } else {
          exchange.receive(value);
          controller.enqueue(value);
        }
      },
      cancel(reason) {
        exchange.end("abandoned");
        return source.cancel(reason);
      },
    },
    { highWaterMark: Number.POSITIVE_INFINITY },
  );
}

/** For a response with no body, or with one that is not a web stream, such as node-fetch's. */
async function readCopy(response: Response, exchange: Exchange): Promise<void> {
  try {
    exchange.receive(new Uint8Array(await response.clone().arrayBuffer()));
    exchange.end("complete");
  } catch (error) {
    exchange.end({ broken: error });
  }
}
