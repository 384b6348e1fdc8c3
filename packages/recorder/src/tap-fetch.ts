import type { Exchange } from "./call-log.ts";
import { parseJson } from "./chat/loose.ts";

export type Fetch = (input: string | URL | Request, init?: RequestInit) => Promise<Response>;

export interface Tap {
  /** A response to give in place of sending the request, if it must not be sent. */
  refusal(): Response | undefined;
  begin(body: unknown): Exchange;
}

/** A `fetch` that shows chat completions to `tap` as they pass. It alters no request and holds back no byte. */
export function tapFetch(send: Fetch, tap: Tap): Fetch {
  return async (input, init) => {
    const request = typeof input === "object" && "url" in input ? input : undefined;
    const method = init?.method ?? request?.method;
    const isChat =
      method?.toUpperCase() === "POST" && /\/chat\/completions\/?([?#]|$)/.test(request?.url ?? `${input}`);
    if (!isChat) return send(input, init);
    const refusal = tap.refusal();
    if (refusal) return refusal;

    const body = init?.body ?? (request?.bodyUsed === false ? request.clone() : undefined);
    const sent = send(input, init);
    sent.catch(() => {}); // Awaited below, once the request has been read.
    const exchange = tap.begin(parseJson(typeof body === "string" ? body : await textOf(body)));

    const signal = init?.signal ?? request?.signal;
    try {
      return tapResponse(await sent, exchange, signal);
    } catch (error) {
      exchange.end({ broken: error });
      throw error;
    }
  };
}

/** A body given as a stream can be read only once, and that is for the server. */
async function textOf(body: RequestInit["body"] | Request): Promise<string> {
  if (body instanceof ArrayBuffer || ArrayBuffer.isView(body)) return new TextDecoder().decode(body as Uint8Array);
  return typeof body === "object" && body && "text" in body ? body.text().catch(() => "") : "";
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
