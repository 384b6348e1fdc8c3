import type { Run } from "@episodekit/sink";
import type { Address } from "./address.ts";
import { toSinkError } from "./connect.ts";
import { JetStreamSpool } from "./spool.ts";
import { Store } from "./store.ts";

/** An open socket would keep the producer's process from ending. */
const IDLE_MS = 5000;

/** A producer's connection: made when needed, and given up at any failure, with whatever it had buffered. */
export class ProducerConnection {
  readonly #address: Address;
  readonly #run: Run;
  #store: Store | undefined;
  #spool: JetStreamSpool | undefined;
  #idle: NodeJS.Timeout | undefined;

  constructor(address: Address, run: Run) {
    this.#address = address;
    this.#run = run;
  }

  /** One call at a time. */
  async use<T>(work: (spool: JetStreamSpool) => Promise<T>, signal: AbortSignal): Promise<T> {
    clearTimeout(this.#idle);
    const close = () => void this.close();
    signal.addEventListener("abort", close);
    try {
      if (this.#store?.connection.isClosed()) await this.close();
      this.#store ??= await Store.connect(this.#address);
      signal.throwIfAborted();
      this.#spool ??= new JetStreamSpool(this.#store, await this.#store.createRun(this.#run));
      const result = await work(this.#spool);
      this.#idle = setTimeout(close, IDLE_MS).unref();
      return result;
    } catch (error) {
      await this.close();
      throw toSinkError(error, this.#address);
    } finally {
      signal.removeEventListener("abort", close);
    }
  }

  async close(): Promise<void> {
    clearTimeout(this.#idle);
    const store = this.#store;
    this.#store = this.#spool = undefined;
    await store?.close();
  }
}
