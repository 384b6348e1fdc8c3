import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Attributes, EpisodeSpans, Span } from "@episodekit/samples/internal";
import type { Receipt } from "@episodekit/sink";
import { encodeSpans, PROTOCOLS, type Protocol, partialSuccess } from "./encoding.ts";
import { type HttpClient, HttpError } from "./http.ts";

export interface ExporterOptions {
  readonly url: string;
  readonly protocol: Protocol;
  readonly gzip: boolean;
  readonly resource: Attributes;
  readonly maxRequestBytes: number;
  /** For these requests alone. */
  readonly headers?: Readonly<Record<string, string>>;
  /** Any server error may be tried again. It suits a receiver that stores a span once however often it comes. */
  readonly retryServerErrors: boolean;
  /** Hears of a partial success. With `rejected` 0, the message is only a warning. */
  onPartialSuccess?(rejected: number, message: string): void;
}

type Trace = Pick<EpisodeSpans, "episodeId" | "spans">;

/** OTLP forbids sending a request again after any other server error. */
const RETRYABLE = [502, 503, 504];

const keyOf = ({ traceId, spanId }: Span) => traceId + spanId;

/** Sends episodes' spans over OTLP/HTTP, in requests of a limited size. */
export class SpanExporter {
  readonly #http: HttpClient;
  readonly #options: ExporterOptions;
  #maxBytes: number;
  /** The spans of unfinished exports that have had their answer, with the reason if it was a refusal. */
  readonly #answered = new Map<string, string | undefined>();

  constructor(http: HttpClient, options: ExporterOptions) {
    this.#http = http;
    this.#options = options;
    this.#maxBytes = options.maxRequestBytes;
  }

  /** Gives the episodes that are known to be refused. After a throw, a second try sends only what is left. */
  async export(traces: readonly Trace[], signal: AbortSignal): Promise<NonNullable<Receipt["rejected"]>> {
    const left = traces.map(({ spans }) => spans.filter((span) => !this.#answered.has(keyOf(span))));
    await this.#send(
      left.filter((spans) => spans.length > 0),
      signal,
    );
    return traces.flatMap(({ episodeId, spans }) => {
      const reason = spans.map((span) => this.#answered.get(keyOf(span))).find(Boolean);
      for (const span of spans) this.#answered.delete(keyOf(span));
      return reason ? [{ episodeId, reason }] : [];
    });
  }

  /** Halves what is too large: between traces while there are several, then inside the one. */
  async #send(traces: readonly (readonly Span[])[], signal: AbortSignal): Promise<void> {
    const spans = traces.flat();
    if (spans.length === 0) return;
    const limit = spans.length === 1 ? Number.POSITIVE_INFINITY : this.#maxBytes;
    const body = leastBytes(spans) <= limit && encodeSpans(spans, this.#options.protocol, this.#options.resource);
    if (body && body.length <= limit) {
      try {
        return this.#note(spans, await this.#post(body, traces, signal));
      } catch (error) {
        if (!(error instanceof HttpError)) throw error;
        const tooLarge = error.status === 413;
        if (!tooLarge && !this.#isFinal(error.status)) throw error;
        if (!tooLarge || spans.length === 1) return this.#note(spans, error.message);
        this.#maxBytes = body.length / 2;
      }
    }
    for (const half of traces.length > 1 ? halves(traces) : halves(spans).map((part) => [part])) {
      await this.#send(half, signal);
    }
  }

  /** Gives the reason if every one of these traces lost a span. A partial success does not say which did. */
  async #post(body: Uint8Array, traces: readonly (readonly Span[])[], signal: AbortSignal) {
    const { url, protocol, gzip: compress, onPartialSuccess } = this.#options;
    const headers = {
      ...this.#options.headers,
      "content-type": PROTOCOLS[protocol].contentType,
      ...(compress && { "content-encoding": "gzip" }),
    };
    const reply = await this.#http.send(url, { headers, body: compress ? await promisify(gzip)(body) : body, signal });
    const { rejected, message } = partialSuccess(reply);
    if (rejected > 0 || message) onPartialSuccess?.(rejected, message);
    const sent = traces.flat().length;
    const known = rejected >= sent || (rejected > 0 && traces.length === 1);
    return known ? `the receiver rejected ${rejected} of ${sent} spans${message && `: ${message}`}` : undefined;
  }

  #isFinal(status: number): boolean {
    return status >= 500 && !RETRYABLE.includes(status) && !this.#options.retryServerErrors;
  }

  #note(spans: readonly Span[], refusal: string | undefined): void {
    for (const span of spans) this.#answered.set(keyOf(span), refusal);
  }
}

/** A floor under the size of a request, which saves encoding one that cannot fit. */
function leastBytes(spans: readonly Span[]): number {
  const entries = spans.flatMap(({ attributes }) => Object.entries(attributes));
  return entries.reduce((sum, [key, value]) => sum + key.length + (typeof value === "string" ? value.length : 0), 0);
}

function halves<T>(items: readonly T[]): T[][] {
  const middle = Math.ceil(items.length / 2);
  return [items.slice(0, middle), items.slice(middle)];
}
