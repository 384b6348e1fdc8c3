import type { IncomingHttpHeaders } from "node:http";
import * as z from "zod";

export const MIB = 2 ** 20;

export interface Request {
  readonly url: URL;
  /** The decoded values of the route's `:name` segments. */
  readonly params: Readonly<Record<string, string>>;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
}

/** A reply that is not a plain 200 with JSON. Handlers return it or throw it. */
export class Reply {
  readonly status: number;
  readonly body: unknown;
  readonly headers: Readonly<Record<string, string>>;

  constructor(status: number, body?: unknown, headers: Readonly<Record<string, string>> = {}) {
    this.status = status;
    this.body = body;
    this.headers = headers;
  }
}

export type Handler = (request: Request) => unknown;

/** Handlers by method and path, such as `GET /evaluations/:id`. */
export type Routes = Readonly<Record<string, Handler>>;

/** An error as the Platform words it. */
export const errorReply = (status: number, detail: unknown, headers?: Record<string, string>) =>
  new Reply(status, { detail }, headers);

/** The same routes, each behind a check that may throw a `Reply`. */
export function guarded(routes: Routes, check: (request: Request) => void): Routes {
  const guard = (handler: Handler) => (request: Request) => {
    check(request);
    return handler(request);
  };
  return Object.fromEntries(Object.entries(routes).map(([route, handler]) => [route, guard(handler)]));
}

export const decodeUtf8 = (bytes: Uint8Array) => new TextDecoder("utf-8", { fatal: true }).decode(bytes);

/** Parses JSON that a database can hold: no `NaN`, and no half of a surrogate pair. */
export function parseStrictly(text: string): unknown {
  if (!/\\ud[89a-f]/i.test(text)) return JSON.parse(text);
  return JSON.parse(text, (key, value) => {
    if (!key.isWellFormed() || (typeof value === "string" && !value.isWellFormed())) {
      throw new SyntaxError("a string holds a lone surrogate");
    }
    return value;
  });
}

export function jsonBody<T>(request: Request, shape: z.ZodType<T>): T {
  if (!request.headers["content-type"]?.startsWith("application/json")) {
    throw errorReply(422, "Content-Type must be application/json");
  }
  let value: unknown;
  try {
    value = parseStrictly(decodeUtf8(request.body));
  } catch (error) {
    throw errorReply(400, `Invalid JSON: ${(error as Error).message}`);
  }
  return checked(value, shape);
}

export const query = <T>(request: Request, shape: z.ZodType<T>): T =>
  checked(Object.fromEntries(request.url.searchParams), shape);

function checked<T>(value: unknown, shape: z.ZodType<T>): T {
  const result = shape.safeParse(value);
  if (result.success) return result.data;
  throw errorReply(
    422,
    result.error.issues.map(({ path, message }) => ({ loc: path, msg: message })),
  );
}

const paging = z.object({
  page: z.coerce.number().int().min(1).default(1),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
});

export function pageOfSamples(request: Request, rows: readonly unknown[]) {
  const { page, limit } = query(request, paging);
  const samples = rows.slice((page - 1) * limit, page * limit);
  return { samples, total: rows.length, page, limit, total_pages: Math.ceil(rows.length / limit) };
}
