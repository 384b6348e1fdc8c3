import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { printable, SinkError } from "@episodekit/sink";
import { errorMessage } from "@episodekit/utils";
import * as z from "zod";
import { emptyReply, helloReply, PROTOCOL_VERSION, programMessage, type Request } from "./protocol.ts";

/** A program that speaks the sink protocol. It is started with no shell. */
export interface Program {
  readonly command: string;
  readonly args?: readonly string[];
}

/** What the program may ask for while it works on a request. */
export interface Callbacks {
  save?(state: string): Promise<void>;
  warn?(message: string): void;
}

type Answer = Extract<z.infer<typeof programMessage>, { type: "ok" | "error" }>;

const CLOSE_MS = 10_000;
/** How long the last output of a program that has exited may take to arrive. */
const DRAIN_MS = 200;

/** One life of a program. It takes one request at a time, and is killed by any failure that it did not report itself. */
export class Subprocess {
  readonly #child: ChildProcess;
  readonly #lines: AsyncIterator<string>;
  readonly #callbacks: Callbacks;
  /** Resolves, with the cause in words, once the program is gone. */
  readonly #ended: Promise<string>;
  #running = true;

  constructor({ command, args = [] }: Program, callbacks: Callbacks = {}) {
    this.#callbacks = callbacks;
    // In a process group of its own, the program is spared the terminal's Ctrl-C, and can be killed with its children.
    const child = spawn(command, args, { stdio: ["pipe", "pipe", "pipe", "pipe"], detached: true });
    const pipes = child.stdio as readonly unknown[] as readonly [Socket, Socket, Socket, Socket];
    const [, stdout, stderr, replies] = pipes;
    this.#child = child;
    this.#lines = createInterface({ input: replies })[Symbol.asyncIterator]();
    for (const input of [stdout, stderr]) {
      createInterface({ input })
        .on("line", (line) => console.error(printable(line, { multiline: true })))
        .on("error", () => {});
    }
    // An idle program does not keep this process alive, and a broken pipe is reported as the program's end.
    child.unref();
    for (const pipe of pipes) pipe.unref().on("error", () => {});

    this.#ended = new Promise((resolve) => {
      child.on("error", (error) => {
        this.#running = false;
        resolve(`${command} could not be started: ${errorMessage(error)}`);
      });
      child.on("exit", (status, signal) => {
        this.#kill();
        const cause = signal ? `the program was killed by ${signal}` : `the program exited with status ${status}`;
        const timer = setTimeout(resolve, DRAIN_MS, cause);
        child.on("close", () => {
          clearTimeout(timer);
          resolve(cause);
        });
      });
    });
  }

  get running(): boolean {
    return this.#running;
  }

  /** The first request to every process. */
  async hello(signal: AbortSignal): Promise<z.infer<typeof helloReply>> {
    const reply = await this.request({ type: "hello", protocol: PROTOCOL_VERSION }, helloReply, signal);
    if (reply.protocol === PROTOCOL_VERSION) return reply;
    throw new SinkError(
      "fatal",
      `the program speaks protocol ${reply.protocol}, and this episodekit ${PROTOCOL_VERSION}`,
    );
  }

  /** Sends a request, and any bytes that follow it. An abort kills the program, so that no attempt outlives its call. */
  async request<Reply>(request: Request, schema: z.ZodType<Reply>, signal: AbortSignal, body?: Uint8Array) {
    signal.throwIfAborted();
    const kill = () => this.#kill();
    signal.addEventListener("abort", kill);
    this.#child.ref();
    let answer: Answer;
    try {
      this.#send(request);
      if (body) this.#child.stdin?.write(body);
      answer = await this.#answer();
      if (answer.type === "ok") return understood(() => schema.parse(answer));
    } catch (error) {
      await this.stop();
      throw signal.aborted ? signal.reason : error;
    } finally {
      signal.removeEventListener("abort", kill);
      this.#child.unref();
    }
    throw new SinkError(answer.kind ?? "ambiguous", answer.message, { retryAfterMs: answer.retry_after_ms });
  }

  /** Lets the program free its resources and exit. */
  async close(): Promise<void> {
    const deadline = AbortSignal.timeout(CLOSE_MS);
    deadline.addEventListener("abort", () => this.#kill());
    try {
      if (this.#running) await this.request({ type: "close" }, emptyReply, deadline);
    } finally {
      this.#child.ref();
      await this.#ended;
    }
  }

  /** Kills the program, and waits until it is gone. */
  async stop(): Promise<void> {
    this.#kill();
    this.#child.ref();
    await this.#ended;
  }

  /** Serves the program's own requests until it answers ours. */
  async #answer(): Promise<Answer> {
    for (;;) {
      const next = await this.#lines.next().catch(() => undefined);
      if (!next || next.done) throw new SinkError("ambiguous", await this.#ended);
      const message = understood(() => programMessage.parse(JSON.parse(next.value)));
      if (message.type === "warn") this.#callbacks.warn?.(message.message);
      else if (message.type !== "save") return message;
      else {
        await this.#callbacks.save?.(message.state);
        this.#send({ type: "saved" });
      }
    }
  }

  #send(message: object): void {
    this.#child.stdin?.write(`${JSON.stringify(message)}\n`);
  }

  #kill(): void {
    const { pid } = this.#child;
    if (!this.#running || pid === undefined) return;
    this.#running = false;
    try {
      process.kill(-pid, "SIGKILL");
    } catch {
      // The program has exited, and left no child in its group.
    }
  }
}

function understood<T>(parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error).replaceAll("\n", "") : errorMessage(error);
    throw new SinkError("ambiguous", `the program broke the sink protocol: ${reason}`);
  }
}
