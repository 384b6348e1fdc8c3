import { checkReply } from "./protocol.ts";
import { type Program, Subprocess } from "./subprocess.ts";

/** Long enough for a program that imports a deep-learning framework from a network disk. */
export const START_MS = 120_000;
/** How long the process that said hello is kept for checking options, which may take several attempts. */
const CHECK_IDLE_MS = 1000;

/** The process that answers what is asked before any run is opened. */
export class Checker {
  readonly #program: Program;
  #process: Subprocess | undefined;
  #idle: NodeJS.Timeout | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(program: Program) {
    this.#program = program;
  }

  start() {
    return this.#inTurn(async (signal) => (await this.#launch(signal)).hello);
  }

  check(options: object) {
    return this.#inTurn(async (signal) => {
      const running = this.#process?.running ? this.#process : (await this.#launch(signal)).started;
      return running.request({ type: "check", options }, checkReply, signal);
    });
  }

  async stop(): Promise<void> {
    await this.#queue;
    await this.#process?.stop();
  }

  async #launch(signal: AbortSignal) {
    const started = new Subprocess(this.#program);
    this.#process = started;
    return { started, hello: await started.hello(signal) };
  }

  #inTurn<T>(ask: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const answer = this.#queue.then(async () => {
      clearTimeout(this.#idle);
      const signal = AbortSignal.timeout(START_MS);
      try {
        return await ask(signal);
      } catch (error) {
        await this.#process?.stop();
        if (!signal.aborted) throw error;
        throw new Error(`the program did not answer on file descriptor 3 within ${START_MS / 1000} s`);
      } finally {
        this.#idle = setTimeout(() => this.#process?.stop(), CHECK_IDLE_MS).unref();
      }
    });
    this.#queue = answer.catch(() => {});
    return answer;
  }
}
