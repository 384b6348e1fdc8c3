import { Readable } from "node:stream";
import { HttpClient, HttpError } from "@episodekit/http";
import { authorities } from "./options.ts";

/** A signed request of the AWS SDK. */
interface SdkRequest {
  readonly method: string;
  readonly protocol: string;
  readonly hostname: string;
  readonly port?: number;
  readonly path: string;
  readonly query?: Readonly<Record<string, string | string[] | null>>;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | Uint8Array;
}

/** Has the AWS SDK use our HTTP client, so that it obeys the same proxies and certificates as the other sinks. */
export function requestHandler() {
  const http = new HttpClient({ tls: { ca: authorities() } });
  return {
    async handle(request: SdkRequest, { abortSignal: signal }: { abortSignal?: AbortSignal } = {}) {
      const { method, headers, body } = request;
      const reply = await http.request(urlOf(request), { method, headers, body, signal });
      // The SDK would take any 200 for a stored object.
      if (method === "PUT" && reply.status < 300 && reply.body.length > 0 && !reply.headers.etag) {
        const message = `HTTP ${reply.status} with a reply that is not S3's. Check the endpoint and any proxy`;
        throw new HttpError("fatal", message, { status: reply.status, body: "" });
      }
      return { response: { statusCode: reply.status, headers: reply.headers, body: Readable.from([reply.body]) } };
    },
    destroy: () => void http.close(),
  };
}

function urlOf({ protocol, hostname, port, path, query = {} }: SdkRequest): string {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values].flat().map((value) => `${encodeURIComponent(name)}=${encodeURIComponent(value ?? "")}`),
  );
  return `${protocol}//${hostname}${port ? `:${port}` : ""}${path}${pairs.length > 0 ? "?" : ""}${pairs.join("&")}`;
}
