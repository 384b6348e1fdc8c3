import type { SinkStatus } from "@episodekit/monitor";
import { type Run, SinkError } from "@episodekit/sink";
import { type Address, parseAddress, showAddress } from "./address.ts";
import { connectionOptions } from "./connect.ts";
import { persist, withStore } from "./persist.ts";
import { listAside, type SetAsideObject } from "./set-aside.ts";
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

/** Enough to outlast the election of a leader. */
const ATTEMPTS = 6;

/** The accounts of the URL's run, or of every run if it names none. It changes nothing. */
export async function readRuns(url: string): Promise<RunStatus[]> {
  const address = parseAddress(url);
  connectionOptions(address);
  async function read(store: Store) {
    const statuses: RunStatus[] = [];
    for (const run of address.run ? [await requireRun(store, address, address.run)] : await store.runs()) {
      const spool = new JetStreamSpool(store, run);
      statuses.push(await statusOf(spool, address));
    }
    return statuses;
  }
  let failures = 0;
  const onFailure = (error: Error) => {
    if (++failures >= ATTEMPTS) throw error;
  };
  return (await persist(() => withStore(address, read), { address, onFailure })) ?? [];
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
      finished: finished && cursor >= last,
      problem,
    };
  });
  const setAside = await Promise.all(records.map((record) => listAside(spool.objects, record)));
  return { url: showAddress({ ...address, run: run.id }), run, episodes, sinks, set_aside: setAside.flat() };
}
