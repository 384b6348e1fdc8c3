import { parseExact } from "@episodekit/schema/exact";
import type { Dialect, Outcome, StreamAssembler } from "./dialects/dialect.ts";
import { providerError } from "./dialects/provider-error.ts";
import { describeError } from "./errors.ts";
import { type Fields, fields, parseJson } from "./loose.ts";

/** Why no more of a response will come: it is whole, the agent lost interest, or the connection broke. */
export type Ending = "complete" | "abandoned" | { readonly broken: unknown };

/** Collects a response's body, streamed or not, and says what the call came to. */
export class ResponseReader {
  /** Whether a stream has sent its last event, which a client need not read past. */
  done = false;
  readonly #dialect: Dialect;
  readonly #response: Response;
  readonly #decoder = new TextDecoder();
  readonly #stream: StreamAssembler | undefined;
  /** The body so far or, of a stream, the line that has not ended yet. */
  #text = "";

  constructor(dialect: Dialect, response: Response, askedForStream: boolean) {
    this.#dialect = dialect;
    this.#response = response;
    const type = response.headers.get("content-type") ?? "";
    const streamed = type.includes("text/event-stream") || (askedForStream && !type.includes("json"));
    this.#stream = response.ok && streamed ? dialect.startStream() : undefined;
  }

  add(bytes: Uint8Array): void {
    const piece = this.#decoder.decode(bytes, { stream: true });
    if (this.#stream) this.#addEvents(this.#stream, piece);
    else this.#text += piece;
  }

  /** An agent that stops reading has still seen the start of the reply, so that is an outcome with no finish reason. */
  end(ending: Ending): { outcome: Outcome; body?: Fields } {
    const { ok, status } = this.#response;
    if (!ok) return { outcome: providerError(`HTTP ${status} ${this.#text}`.trim(), status) };
    if (this.#stream) this.#addEvents(this.#stream, "\n");
    if (typeof ending === "object" && !this.#stream?.finished) {
      return { outcome: providerError(describeError(ending.broken)) };
    }
    // Anthropic gives a tool's input as JSON values, whose long integers `JSON.parse` would round.
    const body = this.#stream?.body() ?? fields(parseJson(this.#text, parseExact));
    return { outcome: this.#dialect.readResponse(body), body };
  }

  #addEvents(stream: StreamAssembler, piece: string): void {
    const lines = piece.split(/[\r\n]/);
    lines[0] = this.#text + lines[0];
    this.#text = lines.pop() ?? "";
    for (const line of lines) {
      if (this.done || !line.startsWith("data:")) continue;
      const data = line.slice("data:".length).trim();
      stream.add(fields(parseJson(data)));
      this.done = data === "[DONE]" || stream.done === true;
    }
  }
}
