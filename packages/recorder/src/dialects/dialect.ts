import type { Call, Message, RecordedError, Tool, Usage } from "@episodekit/schema";
import type { Fields } from "../loose.ts";

/** One model API, as verifiers calls it. A method throws if what it reads cannot be recorded. */
export interface Dialect {
  /** What a call stores as its `endpoint`. */
  readonly endpoint: string;
  readRequest(body: Fields): ModelRequest;
  readResponse(body: Fields): Outcome;
  startStream(): StreamAssembler;
  /** Learns of a recorded exchange, for an API whose later requests can refer to it. `branch` ends in the reply. */
  remember?(request: Fields, response: Fields, branch: readonly Message[]): void;
}

export interface ModelRequest {
  readonly messages: readonly Message[];
  readonly tools: readonly Tool[];
  readonly sampling: Call["sampling"];
}

/** Joins the events of a stream into the body that the same request would have got without streaming. */
export interface StreamAssembler {
  add(event: Fields): void;
  /** Whether the model has said why it stopped. A connection that breaks after that has lost no text. */
  readonly finished: boolean;
  /** Whether the last event has come. A client need not read past it. */
  readonly done?: boolean;
  body(): Fields;
}

export interface Success {
  readonly reply: Message;
  /** `stop`, `length` or `tool_calls` where one of them fits, and otherwise the provider's own word. */
  readonly finishReason?: string;
  readonly logprobs?: readonly number[];
  readonly usage?: Usage;
  /** What the server spent beside the reply, such as on compacting the conversation. */
  readonly extraUsage?: readonly Usage[];
  readonly error?: undefined;
}

/** How a model call ended. */
export type Outcome = Success | { readonly error: RecordedError; readonly usage?: Usage };
