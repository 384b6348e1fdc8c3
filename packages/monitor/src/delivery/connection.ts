import { type Batch, type End, type Run, SinkError, type Writer } from "@episodekit/sink";
import type { LoadedSink } from "../load/index.ts";
import { settled } from "../waiting.ts";
import { messageOf, type Warning } from "../warning.ts";
import { callSink } from "./caller.ts";
import { classify } from "./failure.ts";
import type { Keeper } from "./keeper.ts";
import { copyState } from "./receipt.ts";

const CLOSE_MS = 2000;

interface ConnectionOptions {
  readonly sink: LoadedSink;
  readonly run: Run;
  readonly keeper: Keeper;
  readonly timeoutMs: number;
  readonly stop: AbortSignal;
  readonly onTimeout: (message: string) => void;
  readonly warn: (code: Warning["code"], message: string) => void;
}

interface Opening {
  writer?: Writer;
  ended?: boolean;
}

/** Every call into one sink's code goes through here. */
export class Connection {
  readonly #options: ConnectionOptions;
  #current: Opening | undefined;

  constructor(options: ConnectionOptions) {
    this.#options = options;
  }

  async open(): Promise<void> {
    if (this.#current?.writer) return;
    const { sink, run, keeper } = this.#options;
    const { state, finished = false } = keeper.progress;
    const attempt: Opening = {};
    this.#current = attempt;

    const store = async (next: unknown) => {
      if (this.#current !== attempt) throw new SinkError("retry", "this writer is closed, and can save nothing");
      // From here on the state says what the sink made of `finished`, which must not be announced twice.
      await keeper.commit({ state: copyState(next), ...(!attempt.ended && { finished: false }) });
    };
    const save = (next: unknown) => handled(store(next));
    const open = async (signal: AbortSignal) => {
      const warn = (message: unknown) => this.#options.warn("sink", messageOf(message));
      const context = { run, options: sink.options, finished, save, warn, signal };
      const writer = await sink.sink.open({ ...context, state: state === undefined ? state : copyState(state) });
      if (typeof writer?.write !== "function") throw new SinkError("fatal", "its open returned no `write` method");
      if (this.#current === attempt) attempt.writer = writer;
      else await this.#close(writer);
    };
    await callSink(open, this.#options).catch(unsplittable);
  }

  write(batch: Batch): Promise<unknown> {
    return callSink((signal) => this.#current?.writer?.write(batch, signal), this.#options);
  }

  /** Gives the address that the sink names, if any. */
  async finish(end: End): Promise<string | undefined> {
    const finish = (signal: AbortSignal) => this.#current?.writer?.finish?.(end, signal);
    const result: unknown = await callSink(finish, this.#options).catch(unsplittable);
    if (this.#current) this.#current.ended = true;
    try {
      const { url } = Object(result);
      return typeof url === "string" ? url : undefined;
    } catch {
      return undefined;
    }
  }

  async close(): Promise<void> {
    const current = this.#current;
    if (current?.writer) await this.#close(current.writer);
    this.#current = undefined;
  }

  #close(writer: Writer): Promise<void> {
    const close = async () => {
      try {
        await writer.close?.();
      } catch (error) {
        this.#options.warn("bad_sink", `its close failed: ${messageOf(error)}`);
      }
    };
    return settled(close(), { ms: Math.min(CLOSE_MS, this.#options.timeoutMs), keepAlive: true });
  }
}

/** With nothing to set aside, a refusal needs a person. */
function unsplittable(error: unknown): never {
  const { kind, message } = classify(error);
  throw kind === "rejected" ? new SinkError("fatal", message) : error;
}

/** A sink that does not await `save` must not bring the process down when it fails. */
function handled<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}
