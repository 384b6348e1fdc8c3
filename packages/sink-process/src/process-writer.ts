import type { Batch, End, MetricsBatch, OpenContext, Receipt, Writer } from "@episodekit/sink";
import type * as z from "zod";
import { emptyReply, finishReply, type Request, readReply, writeReply } from "./protocol.ts";
import { type Callbacks, type Program, Subprocess } from "./subprocess.ts";

/** Delivers one run to a program, and starts the program again, with its latest state, whenever it has died. */
export class ProcessWriter implements Writer<string> {
  readonly #program: Program;
  readonly #context: OpenContext<unknown, string>;
  readonly #takesMetrics: boolean;
  #process: Subprocess | undefined;
  #state: string | undefined;
  #finished: boolean;

  constructor(program: Program, context: OpenContext<unknown, string>, takesMetrics: boolean) {
    this.#program = program;
    this.#context = context;
    this.#takesMetrics = takesMetrics;
    this.#state = context.state;
    this.#finished = context.finished;
  }

  /** The running program, with the run open. */
  async connect(signal: AbortSignal): Promise<Subprocess> {
    if (this.#process?.running) return this.#process;
    await this.kill();
    const save = async (state: string) => {
      await this.#context.save(state);
      this.#advance(state);
    };
    this.#process = await this.#start({ save, warn: (message) => this.#context.warn?.(message) }, signal);
    return this.#process;
  }

  async write(batch: Batch, signal: AbortSignal): Promise<Receipt<string>> {
    if (batch.type === "metrics") return this.writeMetrics([batch], signal);
    const { id, maybeDelivered, kind, step } = batch;
    const body = batch.jsonl();
    const request = { type: "episodes", id, maybe_delivered: maybeDelivered, kind, step, bytes: body.length } as const;
    const { state, rejected, skipped } = await this.#request(request, writeReply, signal, body);
    this.#advance(state);
    return { state, skipped, rejected: rejected?.map(({ episode_id, reason }) => ({ episodeId: episode_id, reason })) };
  }

  async writeMetrics(batches: readonly MetricsBatch[], signal: AbortSignal): Promise<Receipt<string>> {
    if (!this.#takesMetrics) return {};
    const rows = batches.map(({ type, maybeDelivered, ...row }) => ({ ...row, maybe_delivered: maybeDelivered }));
    const { state } = await this.#request({ type: "metrics", rows }, writeReply, signal);
    this.#advance(state);
    return { state };
  }

  async finish({ maybeDelivered, ...end }: End, signal: AbortSignal): Promise<{ url?: string }> {
    const reply = await this.#request({ type: "finish", ...end, maybe_delivered: maybeDelivered }, finishReply, signal);
    this.#finished = true;
    return reply;
  }

  async close(): Promise<void> {
    await this.#process?.close();
  }

  async kill(): Promise<void> {
    await this.#process?.stop();
  }

  /** Asks a new process, which can save nothing, for what the destination holds of the run. */
  async read(signal: AbortSignal): Promise<z.infer<typeof readReply>> {
    const reader = await this.#start({}, signal);
    return reader.request({ type: "read" }, readReply, signal).finally(() => reader.stop());
  }

  async #start(callbacks: Callbacks, signal: AbortSignal): Promise<Subprocess> {
    const { run, options } = this.#context;
    const started = new Subprocess(this.#program, callbacks);
    try {
      await started.hello(signal);
      const request = { type: "open", run, options, state: this.#state, finished: this.#finished } as const;
      await started.request(request, emptyReply, signal);
      return started;
    } catch (error) {
      await started.stop();
      throw error;
    }
  }

  async #request<Reply>(request: Request, schema: z.ZodType<Reply>, signal: AbortSignal, body?: Uint8Array) {
    const connected = await this.connect(signal).catch((error: unknown) => {
      // The monitor would blame the batch for a refusal that came from opening the run.
      throw Object(error).kind === "rejected" ? Object.assign(error as Error, { kind: "fatal" }) : error;
    });
    return connected.request(request, schema, signal, body);
  }

  #advance(state: string | undefined): void {
    this.#state = state ?? this.#state;
    this.#finished = false;
  }
}
