import type { Reply as HttpReply } from "@episodekit/http";
import { parseExact } from "@episodekit/schema/exact";
import { isRecord } from "@episodekit/utils";
import * as z from "zod";
import { foreignReply, type PlatformCall, parseOrUndefined } from "./http.ts";
import { jsonBytes } from "./json-text.ts";

interface Options<Reply> extends Partial<Pick<PlatformCall, "headers" | "body" | "carriesData">> {
  readonly json?: unknown;
  readonly query?: Readonly<Record<string, string | number | undefined>>;
  /** The fields of the reply that we need. Others are ignored. */
  readonly reply?: z.ZodType<Reply>;
  /** Keeps the spelling of the reply's numbers, and every digit of a large integer. */
  readonly exact?: boolean;
  readonly signal: AbortSignal;
}

type Send = (url: string, call: PlatformCall) => Promise<HttpReply>;

/** Every reply of the Platform to a write has one of these members. A login that answers 200 in JSON has none. */
const acknowledgement = z.custom(
  (reply) =>
    isRecord(reply) &&
    (Object.keys(reply).length === 0 ||
      ["data", "evaluation_id", "samples_pushed", "run", "status"].some((key) => key in reply)) &&
    !reply.error &&
    reply.status !== "error",
);

/** Authenticated JSON calls under one API root. */
export class Api {
  readonly root: string;
  /** The root that a hosted run's launcher hands it, which neither creates runs nor reads them. */
  readonly hosted: boolean;
  readonly #send: Send;
  readonly #apiKey: () => string;

  constructor(send: Send, root: string, apiKey: () => string) {
    this.root = root;
    this.hosted = isHosted(root);
    this.#send = send;
    this.#apiKey = apiKey;
  }

  async call<Reply = unknown>(method: PlatformCall["method"], path: string, options: Options<Reply>): Promise<Reply> {
    const { json, query = {}, reply = acknowledgement, carriesData, signal } = options;
    const url = new URL(this.root + path);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    const body = json === undefined ? options.body : jsonBytes(json);
    const headers = {
      authorization: `Bearer ${this.#apiKey()}`,
      ...(this.hosted && { "x-api-key": this.#apiKey() }),
      ...(body && { "content-type": "application/json" }),
      ...options.headers,
    };

    const answer = await this.#send(url.href, { method, headers, body, carriesData, signal });
    const text = answer.text();
    const result = reply.safeParse(text === "" ? {} : parseOrUndefined(text, options.exact ? parseExact : JSON.parse));
    if (result.success) return result.data as Reply;
    throw foreignReply(method, url.href, answer);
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
