import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { type ObjectInfo, type ObjectStore, Objm } from "@nats-io/obj";
import pTimeout from "p-timeout";
import { TIMEOUT_MS } from "./connect.ts";
import type { Names } from "./names.ts";
import type { Store } from "./store.ts";

const SLOWEST_BYTES_PER_MS = 1000;

/** A run's object store, for what is too large for a message. No call waits for ever, as the client's own would. */
export class Objects {
  readonly #bucket: Promise<ObjectStore>;

  constructor(store: Store, names: Names) {
    this.#bucket = new Objm(store.client).open(names.objects, false);
  }

  async put(name: string, data: Uint8Array, description?: string): Promise<void> {
    await (await this.#bucket).putBlob({ name, description }, data);
  }

  /** Undefined only if it has been removed. */
  async get(name: string): Promise<Uint8Array | undefined> {
    const bucket = await this.#bucket;
    const object = await bucket.get(name);
    if (!object) {
      if ((await bucket.info(name))?.deleted) return undefined;
      throw new Error(`the object ${name} is missing`);
    }
    // The same failure ends the data.
    object.error.catch(() => {});
    const signal = AbortSignal.timeout(TIMEOUT_MS + Math.ceil(object.info.size / SLOWEST_BYTES_PER_MS));
    return buffer(Readable.fromWeb(object.data, { signal }));
  }

  async list(prefix: string): Promise<ObjectInfo[]> {
    const all = await pTimeout((await this.#bucket).list(), { milliseconds: 3 * TIMEOUT_MS });
    return all.filter(({ name }) => name.startsWith(prefix));
  }

  async remove(name: string): Promise<void> {
    await (await this.#bucket).delete(name);
  }
}
