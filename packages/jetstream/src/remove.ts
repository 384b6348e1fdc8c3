import { SinkError } from "@episodekit/sink";
import { runAddress } from "./connect.ts";
import { namesOf } from "./names.ts";
import { retryBriefly } from "./retry.ts";
import { JetStreamSpool } from "./spool.ts";
import { isDelivered, requireRun, statusOf } from "./status.ts";

export interface RemoveRunOptions {
  /** Removes it even if that loses episodes. */
  readonly force?: boolean;
}

/** Frees what NATS holds of the URL's run, whose id cannot be used again. Rejects if it holds an episode's only copy. */
export async function removeRun(url: string, { force = false }: RemoveRunOptions = {}): Promise<void> {
  const address = runAddress(url);
  await retryBriefly(address, async (store) => {
    const known = await store.announcement(namesOf(address.run).announcement);
    // An earlier removal may have been cut short.
    if (known?.removed) return store.removeRun(known.run);
    const run = await requireRun(store, address, address.run);
    const status = force ? undefined : await statusOf(new JetStreamSpool(store, run), address);
    if (status && !isDelivered(status)) throw refusal("it is not finished at every sink");
    if (status?.sinks.some(({ set_aside }) => set_aside > 0)) throw refusal("it holds episodes that are set aside");
    await store.removeRun(run);
  });
}

const refusal = (reason: string) =>
  new SinkError("fatal", `The run is kept, since ${reason}. --force removes it anyway.`);
