import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Receipt } from "@episodekit/sink";
import type { HttpClient } from "../client.ts";
import { HttpError, hasStatus } from "../errors.ts";
import { ENCODINGS, type Protocol, type Span } from "./encoding.ts";
import { readAcknowledgement } from "./reply.ts";

export interface ExporterOptions {
  readonly url: string;
  readonly protocol: Protocol;
  readonly gzip: boolean;
  readonly resource: Readonly<Record<string, string>>;
  /** The size of a request before compression. A longer span travels alone, and HTTP 413 lowers it. */
  readonly maxRequestBytes: number;
  /** For these requests alone. */
  readonly headers?: Readonly<Record<string, string>>;
  /** Hears the first thing that the receiver says of spans that it took. */
  warn?(message: string): void;
}

interface EpisodeSpans {
  readonly episodeId: string;
  readonly spans: readonly Span[];
}

interface EncodedSpan {
  readonly episodeId: string;
  readonly key: string;
  readonly bytes: Uint8Array;
}

/** What the lengths of the enclosing messages add to a protobuf request. */
const LENGTH_BYTES = 8;

const keyOf = ({ traceId, spanId }: Span) => traceId + spanId;

/** Sends episodes' spans in requests of a limited size. */
export class SpanExporter {
  readonly #http: HttpClient;
  readonly #options: ExporterOptions;
  #maxBytes: number;
  /** A partial success does not say which spans it refused. After one, each episode travels alone, so that it does. */
  #oneEpisodeEach = false;
  #warned = false;
  /** The spans that were answered in an export that then threw, each with the reason if it may have been refused. */
  readonly #answered = new Map<string, string | undefined>();

  constructor(http: HttpClient, options: ExporterOptions) {
    const { protocol, resource, maxRequestBytes } = options;
    this.#http = http;
    this.#options = options;
    this.#maxBytes = maxRequestBytes - ENCODINGS[protocol].request([], resource).length - LENGTH_BYTES;
  }

  /**
   * Gives the episodes that may lack a span. After a throw, these episodes may come again, together or in halves, and
   * only the spans that had no answer are sent.
   */
  async export(episodes: Iterable<EpisodeSpans>, signal: AbortSignal): Promise<NonNullable<Receipt["rejected"]>> {
    const all: EpisodeSpans[] = [];
    const unsent: EncodedSpan[] = [];
    for (const episode of episodes) {
      all.push(episode);
      for (const span of episode.spans.filter((span) => !this.#answered.has(keyOf(span)))) {
        const bytes = ENCODINGS[this.#options.protocol].span(span);
        unsent.push({ episodeId: episode.episodeId, key: keyOf(span), bytes });
      }
      // This is the caller's event loop too.
      await setImmediate();
    }

    while (unsent.length > 0) {
      const spans = unsent.slice(0, this.#fitting(unsent));
      try {
        const refusal = await this.#post(spans, signal);
        for (const { key } of unsent.splice(0, spans.length)) this.#answered.set(key, refusal);
      } catch (error) {
        if (!hasStatus(error, 413) || spans.length === 1) throw error;
        this.#maxBytes = spans.reduce((sum, { bytes }) => sum + bytes.length, 0) / 2;
      }
    }

    return all.flatMap(({ episodeId, spans }) => {
      const reason = spans.map((span) => this.#answered.get(keyOf(span))).find(Boolean);
      for (const span of spans) this.#answered.delete(keyOf(span));
      return reason ? [{ episodeId, reason }] : [];
    });
  }

  /** How many spans the next request takes. An episode is divided only if it does not fit in a request by itself. */
  #fitting(spans: readonly EncodedSpan[]): number {
    let [size, wholeEpisodes] = [0, 0];
    for (const [index, { episodeId, bytes }] of spans.entries()) {
      if (index > 0 && episodeId !== spans[index - 1]?.episodeId) wholeEpisodes = index;
      size += bytes.length;
      if (size > this.#maxBytes || (this.#oneEpisodeEach && wholeEpisodes > 0)) return wholeEpisodes || index || 1;
    }
    return spans.length;
  }

  /** Gives the reason if the receiver refused some of the spans. OTLP forbids sending that request again. */
  async #post(spans: readonly EncodedSpan[], signal: AbortSignal): Promise<string | undefined> {
    const { url, protocol, resource, gzip: compress, warn } = this.#options;
    const { contentType, request } = ENCODINGS[protocol];
    const headers = {
      ...this.#options.headers,
      "content-type": contentType,
      ...(compress && { "content-encoding": "gzip" }),
    };
    const body = request(
      spans.map(({ bytes }) => bytes),
      resource,
    );
    const reply = await this.#http.send(url, { headers, body: compress ? await promisify(gzip)(body) : body, signal });
    const acknowledgement = readAcknowledgement(reply);
    if (!acknowledgement) {
      const message = `POST ${url.split("?")[0]}: HTTP ${reply.status} with a reply that is not OTLP's`;
      throw new HttpError("fatal", message, { status: reply.status, body: "" });
    }

    const { rejected, message } = acknowledgement;
    if (rejected > 0) {
      this.#oneEpisodeEach = true;
      return `the receiver rejected ${rejected} of the ${spans.length} spans in its request${message && `: ${message}`}`;
    }
    if (message && !this.#warned) warn?.(`the receiver warns: ${message}`);
    this.#warned ||= message !== "";
    return undefined;
  }
}
