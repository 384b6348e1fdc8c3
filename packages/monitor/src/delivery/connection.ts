import { type Batch, type End, type Run, SinkError, type Writer } from "@episodekit/sink";
import type { LoadedSink } from "../load/index.ts";
import { settled } from "../waiting.ts";
import { messageOf, type Warning } from "../warning.ts";
import { callSink } from "./caller.ts";
import { classify } from "./failure.ts";
import type { Keeper } from "./keeper.ts";
import { copyState } from "./receipt.ts";

const CLOSE_MS = 2000;
const MAX_STRETCH = 8;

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
  #stretch = 1;

  constructor(options: ConnectionOptions) {
    this.#options = options;
  }

  /** False if it was open already. */
  async open(): Promise<boolean> {
    if (this.#current?.writer) return false;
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
    await this.#call(open).catch(unsplittable);
    return true;
  }

  write(batch: Batch): Promise<unknown> {
    return this.#call((signal) => this.#current?.writer?.write(batch, signal));
  }

  /** Gives the address that the sink names, if any. */
  async finish(end: End): Promise<string | undefined> {
    const finish = (signal: AbortSignal) => this.#current?.writer?.finish?.(end, signal);
    const result: unknown = await this.#call(finish).catch(unsplittable);
    if (this.#current) this.#current.ended = true;
    try {
      const { url } = Object(result);
      return typeof url === "string" ? url : undefined;
    } catch {
      return undefined;
    }
  }

  /** Each time-out in a row doubles the next, so that a large batch gets through a slow link in the end. */
  async #call<T>(call: (signal: AbortSignal) => T | Promise<T>): Promise<T> {
    const { timeoutMs, stop } = this.#options;
    const onTimeout = (message: string) => {
      this.#stretch = Math.min(2 * this.#stretch, MAX_STRETCH);
      this.#options.onTimeout(message);
    };
    const result = await callSink(call, { timeoutMs: timeoutMs * this.#stretch, stop, onTimeout });
    this.#stretch = 1;
    return result;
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
