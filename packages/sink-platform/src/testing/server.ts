import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { stringifyExact } from "@episodekit/schema";
import type { FaultInjector, FaultKind } from "./faults.ts";
import { errorReply, type Handler, Reply, type Request, type Routes } from "./http.ts";

export interface LoggedRequest {
  readonly host: "platform" | "traces" | "storage";
  /** The method and the pattern that matched, such as `POST /evaluations/:id/samples`. */
  readonly route: string;
  /** The path and query as they were sent. */
  readonly url: string;
  readonly headers: IncomingHttpHeaders;
  readonly bytes: number;
  /** Absent if bodies are not kept. */
  readonly body?: Buffer;
  /** Absent if the connection was reset. */
  readonly status?: number;
  readonly fault?: FaultKind;
}

export interface Host {
  readonly name: LoggedRequest["host"];
  /** Routes by the prefix of their paths. */
  readonly roots: Readonly<Record<string, Routes>>;
  readonly faults: FaultInjector;
  /** Called when a request has had its effect, before it is answered. */
  log(request: LoggedRequest): unknown;
}

/** Listens on a loopback port. */
export async function serve(host: Host): Promise<{ url: string; close(): Promise<void> }> {
  const server = createServer((incoming, response) => {
    // A client that goes away in mid-body has sent nothing.
    answer(host, incoming, response).catch(() => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

async function answer(host: Host, incoming: IncomingMessage, response: ServerResponse) {
  const { headers, method = "GET", url: target = "/" } = incoming;
  const url = new URL(target, "http://emulator.invalid");
  const { route, handler, params } = findRoute(host.roots, method, url.pathname);
  const body = Buffer.concat(await incoming.toArray());

  const drawn = host.faults.draw(route);
  const fault = typeof drawn === "string" ? drawn : undefined;
  let reply: Reply | undefined;
  if (typeof drawn === "object") reply = new Reply(drawn.status, drawn.body, drawn.headers);
  else if (!fault || fault.endsWith("after-commit")) reply = await handle(handler, { url, params, headers, body });
  if (fault) reply = faultyReply(fault, host.faults.options.retryAfterSeconds);

  await host.log({
    host: host.name,
    route,
    url: target,
    headers,
    bytes: body.length,
    body,
    status: reply?.status,
    fault,
  });
  if (!reply) return void incoming.socket.resetAndDestroy();
  const isJson = typeof reply.body === "object";
  response.writeHead(reply.status, { "content-type": isJson ? "application/json" : "text/plain", ...reply.headers });
  response.end(isJson ? stringifyExact(reply.body) : reply.body);
}

async function handle(handler: Handler, request: Request): Promise<Reply> {
  try {
    const result = await handler(request);
    return result instanceof Reply ? result : new Reply(200, result);
  } catch (error) {
    return error instanceof Reply ? error : errorReply(500, String(error));
  }
}

function faultyReply(fault: FaultKind, retryAfterSeconds: number | undefined): Reply | undefined {
  if (fault === "503") return new Reply(503, "Service Unavailable");
  if (fault === "504-after-commit") return new Reply(504, "Gateway Timeout");
  if (fault !== "429") return undefined;
  return errorReply(
    429,
    "Too many requests",
    retryAfterSeconds === undefined ? {} : { "retry-after": `${retryAfterSeconds}` },
  );
}

function findRoute(roots: Host["roots"], method: string, path: string) {
  for (const [root, routes] of Object.entries(roots)) {
    if (!path.startsWith(`${root}/`)) continue;
    const segments = `${method} ${path.slice(root.length)}`.split("/");
    for (const [route, handler] of Object.entries(routes)) {
      const params = match(route.split("/"), segments);
      if (params) return { route, handler, params };
    }
  }
  return { route: `${method} ${path}`, handler: () => errorReply(404, "Not Found"), params: {} };
}

function match(pattern: readonly string[], segments: readonly string[]) {
  if (pattern.length !== segments.length) return undefined;
  const params: Record<string, string> = {};
  for (const [index, part] of pattern.entries()) {
    const segment = segments[index] ?? "";
    if (part.startsWith(":") && segment !== "") params[part.slice(1)] = decodeURIComponent(segment);
    else if (part !== segment) return undefined;
  }
  return params;
}
