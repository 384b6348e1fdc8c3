import { describeError } from "../errors.ts";
import { fields, parseJson } from "./loose.ts";
import { type Outcome, providerError, toOutcome } from "./outcome.ts";
import { StreamedReply } from "./streamed-reply.ts";

/** Why no more of a response will come: it is whole, the agent lost interest, or the connection broke. */
export type Ending = "complete" | "abandoned" | { readonly broken: unknown };

/** Collects a response's body, streamed or not, and says what the call came to. */
export class ResponseReader {
  readonly #response: Response;
  readonly #decoder = new TextDecoder();
  readonly #stream: StreamedReply | undefined;
  #body = "";

  constructor(response: Response, askedForStream: boolean) {
    this.#response = response;
    const type = response.headers.get("content-type") ?? "";
    const streamed = type.includes("text/event-stream") || (askedForStream && !type.includes("json"));
    this.#stream = response.ok && streamed ? new StreamedReply() : undefined;
  }

  /** Whether a stream has sent its end marker, which a client need not read past. */
  get done(): boolean {
    return this.#stream?.done ?? false;
  }

  add(bytes: Uint8Array): void {
    const piece = this.#decoder.decode(bytes, { stream: true });
    if (this.#stream) this.#stream.add(piece);
    else this.#body += piece;
  }

  outcome(ending: Ending): Outcome {
    const { ok, status } = this.#response;
    if (!ok) return providerError(`HTTP ${status} ${this.#body}`.trim(), status);
    this.#stream?.add("\n");
    if (typeof ending === "object" && !this.#stream?.finished) return providerError(describeError(ending.broken));
    // An agent that stops reading has still seen the start of the reply. That has no finish reason.
    const streamed = this.#stream?.completion(ending === "complete" ? "stop" : undefined);
    return toOutcome(streamed ?? fields(parseJson(this.#body)));
  }
}
