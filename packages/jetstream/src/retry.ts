import { backoffMs, sleep } from "@episodekit/utils";
import type { Address } from "./address.ts";
import { toSinkError } from "./connect.ts";
import { Store } from "./store.ts";

interface RetryOptions {
  readonly address: Address;
  readonly signal?: AbortSignal;
  /** May throw, to give up. */
  readonly onFailure: (error: Error) => void;
}

/** Tries until it succeeds or the failure needs a person. Undefined once `signal` has aborted. */
export async function retryUntilFatal<T>(attempt: () => Promise<T>, { address, signal, onFailure }: RetryOptions) {
  for (let failures = 1; !signal?.aborted; failures++) {
    try {
      return await attempt();
    } catch (thrown) {
      const error = toSinkError(thrown, address);
      if (error.kind === "fatal") throw error;
      onFailure(error);
      await sleep({ ms: backoffMs(failures, { maxMs: 3000 }), signal, keepAlive: true });
    }
  }
  return undefined;
}

export async function withStore<T>(address: Address, work: (store: Store) => Promise<T>): Promise<T> {
  const store = await Store.connect(address);
  return work(store).finally(() => store.close());
}

/** Enough to outlast the election of a leader. */
const ATTEMPTS = 6;

/** For a command that should ride out a hiccup, but not wait through an outage. */
export async function retryBriefly<T>(address: Address, work: (store: Store) => Promise<T>): Promise<T | undefined> {
  let failures = 0;
  const onFailure = (error: Error) => {
    if (++failures >= ATTEMPTS) throw error;
  };
  return retryUntilFatal(() => withStore(address, work), { address, onFailure });
}
