import { parseExact } from "@episodekit/schema";
import { SinkError } from "@episodekit/sink";
import { isRecord } from "@episodekit/utils";
import * as z from "zod";
import { type Call, type Http, parseOrUndefined } from "./http.ts";
import { jsonBytes } from "./json-text.ts";

interface Options<Reply> extends Partial<Pick<Call, "headers" | "body" | "carriesData">> {
  readonly json?: unknown;
  readonly query?: Readonly<Record<string, string | number | undefined>>;
  /** The fields of the reply that we need. Others are ignored. */
  readonly reply?: z.ZodType<Reply>;
  /** Keeps the spelling of the reply's numbers, and every digit of a large integer. */
  readonly exact?: boolean;
  readonly signal: AbortSignal;
}

/** Authenticated JSON calls under one API root. */
export class Api {
  readonly root: string;
  /** The root that a hosted run's launcher hands it, which neither creates runs nor reads them. */
  readonly hosted: boolean;
  readonly #http: Pick<Http, "send">;
  readonly #apiKey: () => string;

  constructor(http: Pick<Http, "send">, root: string, apiKey: () => string) {
    this.root = root;
    this.hosted = isHosted(root);
    this.#http = http;
    this.#apiKey = apiKey;
  }

  async call<Reply = unknown>(method: Call["method"], path: string, options: Options<Reply>): Promise<Reply> {
    const { json, query = {}, reply = z.object({}), carriesData, signal } = options;
    const url = new URL(this.root + path);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    const body = json === undefined ? options.body : jsonBytes(json);
    const headers = {
      authorization: `Bearer ${this.#apiKey()}`,
      ...(this.hosted && { "x-api-key": this.#apiKey() }),
      ...(body && { "content-type": "application/json" }),
      ...options.headers,
    };

    const text = await this.#http.send({ method, url: url.href, headers, body, carriesData, signal });
    const result = reply.safeParse(text === "" ? {} : parseOrUndefined(text, options.exact ? parseExact : JSON.parse));
    if (result.success) return result.data as Reply;
    // A sign-in page, say. It acknowledges nothing.
    const message = `${method} ${this.root}${path}: the reply is not the Platform's. Check the address and any proxy`;
    throw new SinkError(method === "GET" ? "retry" : "ambiguous", message);
  }
}

/** A path in which each value is one segment, whatever it holds. */
export const path = (literals: TemplateStringsArray, ...values: string[]) =>
  String.raw({ raw: literals }, ...values.map((value) => encodeURIComponent(value.toWellFormed())));

/** Any object, passed through as it is: a copy would lose the spelling of its numbers. */
export const jsonObject = z.custom<Readonly<Record<string, unknown>>>(isRecord);

/** Some replies come with or without a `data` wrapper. */
export const unwrapped = <T>(shape: z.ZodType<T>) => z.preprocess((reply) => Object(reply).data ?? reply, shape);

export const isHosted = (root: string) => root.endsWith("/api/internal");
