import type { Call, RecordedError, Tool, Usage } from "@episodekit/schema";
import { distinctTools } from "./dialects/common.ts";
import type { Dialect, ModelRequest } from "./dialects/dialect.ts";
import { providerError } from "./dialects/provider-error.ts";
import { describeError } from "./errors.ts";
import { type Fields, text } from "./loose.ts";
import { MessageTree, type Position } from "./message-tree.ts";
import { type Ending, ResponseReader } from "./response-reader.ts";

/** verifiers refuses an episode with any other `finish_reason`. */
const FINISH_REASONS: unknown[] = ["stop", "length", "tool_calls"];

/** One request on its way. No method throws, and only the first `end` counts. */
export interface Exchange {
  respond(response: Response): void;
  receive(bytes: Uint8Array): void;
  end(ending: Ending): void;
}

interface OpenCall {
  readonly dialect: Dialect;
  readonly body: Fields;
  readonly start: number;
  /** How many nodes the tree had when the request was sent. */
  readonly nodesBefore: number;
  request?: ModelRequest;
  position: Position;
  reader?: ResponseReader;
}

/** An agent's model calls, and the tree of messages that they build. */
export class CallLog {
  readonly tree = new MessageTree();
  readonly calls: Call[] = [];
  /** Tokens that were spent outside the agent's own replies. */
  readonly extraUsage: Usage[] = [];
  /** Every tool that was offered. */
  tools: readonly Tool[] = [];
  /** An error for each call that was sent and could not be recorded. */
  readonly unrecorded: RecordedError[] = [];
  /** The last call's error, unless a call that ran beside it succeeded, as when an agent races several. */
  unrecovered: RecordedError | undefined;
  readonly #open = new Set<Exchange>();
  readonly #now: () => number;

  constructor(now: () => number) {
    this.#now = now;
  }

  begin(dialect: Dialect, body: Fields): Exchange {
    const nodesBefore = this.tree.nodes.length;
    const call: OpenCall = { dialect, body, start: this.#now(), nodesBefore, position: { matched: 0 } };

    // What cannot be recorded is written into the trace, where it can be seen, and is never thrown at the agent.
    const guarded = (step: () => void) => {
      if (!this.#open.has(exchange)) return;
      try {
        step();
      } catch (thrown) {
        const error = { type: "RecorderError", message: describeError(thrown) };
        this.#open.delete(exchange);
        this.unrecorded.push(error);
        this.calls.push({ ...this.#describe(call), error });
      }
    };
    const exchange: Exchange = {
      respond: (response) =>
        guarded(() => {
          call.reader = new ResponseReader(dialect, response, body.stream === true);
        }),
      receive: (bytes) =>
        guarded(() => {
          call.reader?.add(bytes);
          if (call.reader?.done) exchange.end("complete");
        }),
      end: (ending) =>
        guarded(() => {
          this.#end(call, ending);
          this.#open.delete(exchange);
        }),
    };

    this.#open.add(exchange);
    guarded(() => {
      call.request = dialect.readRequest(body);
      if (call.request.messages.length === 0) throw new Error("The request's body is not JSON text with messages.");
      call.position = this.tree.follow(call.request);
    });
    return exchange;
  }

  /** Records the calls that are still open, with what has arrived of them. */
  flush(): void {
    for (const exchange of this.#open) exchange.end("abandoned");
  }

  #end(open: OpenCall, ending: Ending): void {
    const { dialect, request, position, reader } = open;
    const { outcome, body: response = {} } = reader?.end(ending) ?? { outcome: unanswered(ending) };
    const call = { ...this.#describe(open), usage: outcome.usage };
    if (outcome.error || !request) {
      if (this.tree.nodes.length === open.nodesBefore) this.unrecovered = outcome.error;
      this.calls.push({ ...call, error: outcome.error });
      return;
    }
    const node = this.tree.commit(request, position, outcome, call.time.end);
    dialect.remember?.(open.body, response, this.tree.branch(node));
    this.tools = distinctTools([...this.tools, ...request.tools]);
    this.unrecovered = undefined;
    this.extraUsage.push(...(outcome.extraUsage ?? []));
    const field = FINISH_REASONS.includes(outcome.finishReason) ? "finish_reason" : "native_finish_reason";
    this.calls.push({ ...call, node, [field]: outcome.finishReason });
  }

  #describe({ dialect, body, request, start }: OpenCall) {
    const time = { start, end: this.#now() };
    return { model: text(body.model), sampling: request?.sampling, endpoint: dialect.endpoint, time };
  }
}

function unanswered(ending: Ending) {
  return providerError(typeof ending === "object" ? describeError(ending.broken) : "No response had arrived.");
}
