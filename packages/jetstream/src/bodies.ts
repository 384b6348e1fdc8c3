import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { Names } from "./names.ts";
import type { Objects } from "./objects.ts";
import type { Store } from "./store.ts";

const [compress, expand] = [promisify(gzip), promisify(gunzip)];
const PREFIX = "body/";
const MAX_MESSAGE_BYTES = 512 * 1024;
const CHUNK_BYTES = 256 * 1024;

/**
 * Episodes' lines, apart from the log so that they can be freed while their ids are remembered. A body is the
 * gzipped lines of one append, numbered by its message. If it is large, the message is empty and it is an object.
 */
export class Bodies {
  readonly #store: Store;
  readonly #names: Names["bodies"];
  readonly #objects: Objects;
  /** A body often spans several batches. */
  #latest: { readonly body: number; readonly lines: Uint8Array } | undefined;

  constructor(store: Store, names: Names, objects: Objects) {
    this.#store = store;
    this.#names = names.bodies;
    this.#objects = objects;
  }

  async put(lines: Uint8Array): Promise<number> {
    const { client, connection } = this.#store;
    const packed = await compress(lines, { level: 1, chunkSize: CHUNK_BYTES });
    const small = packed.length <= Math.min(MAX_MESSAGE_BYTES, connection.info?.max_payload ?? 0);
    const { seq } = await client.publish(this.#names.subject, small ? packed : undefined);
    if (!small) await this.#objects.put(PREFIX + seq, packed);
    return seq;
  }

  /** Undefined if it has been freed, or is damaged. One that is merely not found is a failure, to be tried again. */
  async get(body: number): Promise<Uint8Array | undefined> {
    if (this.#latest?.body === body) return this.#latest.lines;
    const message = await this.#message(body);
    if (!message) {
      if (body < (await this.#state()).first_seq) return undefined;
      throw new Error(`${this.#names.stream} lacks message ${body}`);
    }
    const packed = message.data.length > 0 ? message.data : await this.#objects.get(PREFIX + body);
    const lines = packed && (await expand(packed, { chunkSize: CHUNK_BYTES }).catch(unlessDamaged));
    if (lines) this.#latest = { body, lines };
    return lines;
  }

  /** When the oldest was stored, in epoch milliseconds. */
  async oldest(): Promise<number> {
    const { messages, first_ts } = await this.#state();
    return messages > 0 ? Date.parse(first_ts) : Number.POSITIVE_INFINITY;
  }

  /** Frees those that were stored before a time. */
  async free(before: number): Promise<void> {
    const { first_seq, last_seq } = await this.#state();
    let kept = first_seq;
    for (let newer = last_seq + 1; kept < newer; ) {
      const middle = Math.floor((kept + newer) / 2);
      const message = await this.#message(middle);
      if (message && message.time.getTime() < before) kept = middle + 1;
      else newer = middle;
    }
    if (kept === first_seq) return;
    for (const { name } of await this.#objects.list(PREFIX)) {
      if (Number(name.slice(PREFIX.length)) < kept) await this.#objects.remove(name);
    }
    await this.#store.manager.streams.purge(this.#names.stream, { seq: kept });
  }

  #message(seq: number) {
    return this.#store.manager.streams.getMessage(this.#names.stream, { seq });
  }

  async #state() {
    return (await this.#store.manager.streams.info(this.#names.stream)).state;
  }
}

function unlessDamaged(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "Z_DATA_ERROR" && error.code !== "Z_BUF_ERROR") throw error;
}
