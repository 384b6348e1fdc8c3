import type { Call, Tool } from "@episodekit/schema";
import { type Fields, fields } from "./chat/loose.ts";
import { type Outcome, providerError } from "./chat/outcome.ts";
import { type ChatRequest, toChatRequest } from "./chat/request.ts";
import { type Ending, ResponseReader } from "./chat/response-reader.ts";
import { describeError, recordedError } from "./errors.ts";
import { MessageTree, type Position } from "./message-tree.ts";

/** One request on its way. No method throws, and only the first `end` counts. */
export interface Exchange {
  respond(response: Response): void;
  receive(bytes: Uint8Array): void;
  end(ending: Ending): void;
}

/** An agent's model calls, and the tree of messages that they build. */
export class CallLog {
  readonly tree = new MessageTree();
  readonly calls: Call[] = [];
  tools: readonly Tool[] = [];
  readonly #open = new Set<Exchange>();
  readonly #now: () => number;

  constructor(now: () => number) {
    this.#now = now;
  }

  begin(body: unknown): Exchange {
    const start = this.#now();
    let request: ChatRequest | undefined;
    let position: Position = { matched: 0 };
    let reader: ResponseReader | undefined;

    // A fault of ours is written into the trace, where it can be seen, and is never the agent's problem.
    const guarded = (step: () => void) => {
      if (!this.#open.has(exchange)) return;
      try {
        step();
      } catch (error) {
        this.#open.delete(exchange);
        this.#add(request, position, start, { error: recordedError("RecorderError", error) });
      }
    };
    const exchange: Exchange = {
      respond: (response) =>
        guarded(() => {
          reader = new ResponseReader(response, fields(body).stream === true);
        }),
      receive: (bytes) =>
        guarded(() => {
          reader?.add(bytes);
          if (reader?.done) exchange.end("complete");
        }),
      end: (ending) =>
        guarded(() => {
          this.#add(request, position, start, reader?.outcome(ending) ?? unanswered(ending));
          this.#open.delete(exchange);
        }),
    };

    this.#open.add(exchange);
    guarded(() => {
      request = readRequest(fields(body));
      position = this.tree.follow(request.messages);
    });
    return exchange;
  }

  /** Records the calls that are still open, with what has arrived of them. */
  flush(): void {
    for (const exchange of this.#open) exchange.end("abandoned");
  }

  #add(request: ChatRequest | undefined, position: Position, start: number, outcome: Outcome): void {
    const time = { start, end: this.#now() };
    const call = { model: request?.model, sampling: request?.sampling, endpoint: "/chat/completions", time };
    if (outcome.error || !request) {
      this.calls.push({ ...call, usage: outcome.usage, error: outcome.error });
      return;
    }
    const node = this.tree.commit(request.messages, position, outcome.reply, time.end);
    if (request.tools.length > 0) this.tools = request.tools;
    this.calls.push({ ...call, node, finish_reason: outcome.finishReason, usage: outcome.usage });
  }
}

function readRequest(body: Fields): ChatRequest {
  const request = toChatRequest(body);
  if (request.messages.length === 0) throw new Error("The request's body is not JSON text with `messages`.");
  if (request.choices !== 1) throw new Error("A call holds one reply, so a request with `n` above 1 is not recorded.");
  return request;
}

function unanswered(ending: Ending): Outcome {
  return providerError(typeof ending === "object" ? describeError(ending.broken) : "No response had arrived.");
}
