import type { SinkStatus } from "@episodekit/monitor";
import { type Run, SinkError } from "@episodekit/sink";
import { type Address, showAddress } from "./address.ts";
import { checkedAddress } from "./connect.ts";
import { retryBriefly } from "./retry.ts";
import { listSetAside, type SetAsideObject } from "./set-aside.ts";
import { accountOf, JetStreamSpool } from "./spool.ts";
import type { Store } from "./store.ts";

export interface RunStatus {
  /** The run's own URL, without credentials. */
  readonly url: string;
  readonly run: Run;
  /** From all producers, each counted once. */
  readonly episodes: number;
  /** Every sink that a relay has taken the run on for. */
  readonly sinks: readonly SinkStatus[];
  readonly set_aside: readonly SetAsideObject[];
}

/** The accounts of the URL's run, or of every run if it names none. It changes nothing. */
export async function readRuns(url: string): Promise<RunStatus[]> {
  const address = checkedAddress(url);
  async function read(store: Store) {
    const statuses: RunStatus[] = [];
    for (const run of address.run ? [await requireRun(store, address, address.run)] : await store.runs()) {
      statuses.push(await statusOf(new JetStreamSpool(store, run), address));
    }
    return statuses;
  }
  return (await retryBriefly(address, read)) ?? [];
}

export async function requireRun(store: Store, address: Address, id: string): Promise<Run> {
  const run = await store.findRun(id);
  if (!run) throw new SinkError("fatal", `Nothing has been logged to ${showAddress(address)}.`);
  return run;
}

export async function statusOf(spool: JetStreamSpool, address: Address): Promise<RunStatus> {
  const { run } = spool;
  const records = await spool.records.all();
  const { last, episodes } = await spool.log.count();
  const sinks = records.map((record): SinkStatus => {
    const { name = record.sink, url = null, problem = null, finished = false, cursor } = record.progress;
    return {
      id: record.sink,
      name,
      url,
      ...accountOf(record, episodes),
      finished: finished && cursor >= last && !record.progress.metrics,
      dropped_metrics: record.progress.refusedMetrics ?? 0,
      problem,
    };
  });
  const setAside = await Promise.all(records.map((record) => listSetAside(spool.objects, record)));
  return { url: showAddress({ ...address, run: run.id }), run, episodes, sinks, set_aside: setAside.flat() };
}

export const isDelivered = ({ sinks }: RunStatus) => sinks.length > 0 && sinks.every(({ finished }) => finished);
