import { setMaxListeners } from "node:events";
import {
  type CheckedSinks,
  type LoadedSink,
  type LoadOptions,
  loadSinks,
  type SinkEntry,
  type Warning,
} from "@episodekit/monitor";
import { createRedactor, emitWarning, secretsOfSinks, warnOnStderr } from "@episodekit/monitor/unstable";
import type { Run } from "@episodekit/sink";
import pTimeout from "p-timeout";
import type { Address } from "./address.ts";
import { checkedAddress, isConflict, secretsOf, toSinkError } from "./connect.ts";
import { aliasKey } from "./names.ts";
import { retryUntilFatal } from "./retry.ts";
import { Store } from "./store.ts";
import { Worker } from "./worker.ts";

export interface RelayOptions extends LoadOptions {
  /** The servers. A relay serves every run that they hold. */
  readonly url: string;
  readonly sinks: readonly SinkEntry[];
  /** Takes sinks that do not declare `ignoresRepeats`. A failover may then store a batch twice. */
  readonly acceptDuplicates?: boolean;
  /** How long a relay may be silent before its runs go to others. 15,000 by default. Give all relays the same. */
  readonly leaseMs?: number;
  /** The most runs to hold at once, for each sink. 8 by default. */
  readonly maxRuns?: number;
  /** Stops the relay, which hands its runs back. */
  readonly signal?: AbortSignal;
  /** Called when it begins a turn at delivering a run to a sink. */
  readonly onTurn?: (turn: { readonly run: Run; readonly sink: string }) => void;
  /** By default, warnings go to stderr. */
  readonly onWarning?: (warning: Warning) => void;
}

/** After this many leases a run is offered again, so that runs spread to relays that have joined since. */
const LEASES_A_TURN = 4;
const REMINDER_MS = 30_000;
const FLUSH_MS = 1000;

/**
 * Delivers the runs of a spool until `signal` aborts. It waits through any outage, and rejects only for bad
 * configuration or a permanent refusal by NATS.
 */
export async function runRelay<const Sinks extends readonly SinkEntry[] = readonly SinkEntry[]>(
  options: Omit<RelayOptions, "sinks"> & { readonly sinks: CheckedSinks<Sinks> },
): Promise<void> {
  const { leaseMs = 15_000, maxRuns = 8, signal = new AbortController().signal } = options;
  const { onTurn = () => {}, onWarning = warnOnStderr } = options;
  if (!(leaseMs >= 1000)) throw new RangeError("The lease must be a second or more.");
  if (!(maxRuns >= 1)) throw new RangeError("A relay must be able to hold a run.");
  const address = checkedAddress(options.url);
  if (address.run) throw new TypeError("A relay serves every run. Leave the /RUN out of its URL.");
  const loaded = await loadSinks(options.sinks, options);
  checkSinks(loaded, options);

  const { text: redact } = createRedactor({ secrets: [...secretsOf(address), ...secretsOfSinks(loaded)] });
  let remindedAt = Number.NEGATIVE_INFINITY;
  const onFailure = (error: unknown) => {
    if (performance.now() - remindedAt < REMINDER_MS) return;
    remindedAt = performance.now();
    const message = `will try again: ${toSinkError(error, address).message}`;
    emitWarning(onWarning, { code: "spool", message }, redact);
  };

  while (!signal.aborted) {
    const opened = await retryUntilFatal(() => openStore(address, loaded), { address, signal, onFailure });
    if (!opened) return;
    const { store, sinks } = opened;
    // The client gives up only when its credentials are refused, which connecting again then reports.
    const lost = new AbortController();
    void store.connection.closed().then(() => lost.abort());
    const stop = AbortSignal.any([signal, lost.signal]);
    setMaxListeners(0, stop);
    const shared = { store, sinks, leaseMs, maxRuns, redact, onTurn, onWarning, onFailure, signal: stop };
    await Promise.all(sinks.map((sink) => new Worker({ ...shared, sink, turnMs: LEASES_A_TURN * leaseMs }).work()));
    await pTimeout(store.connection.flush(), { milliseconds: FLUSH_MS }).catch(() => {});
    await store.close();
  }
}

/** Creating the shared streams here makes a permanent refusal end the relay, where a worker would try for ever. */
async function openStore(address: Address, loaded: readonly LoadedSink[]) {
  const store = await Store.connect(address, { reconnect: true });
  try {
    await store.prepare();
    return { store, sinks: await Promise.all(loaded.map((sink) => withStoredId(store, sink))) };
  } catch (error) {
    await store.close();
    throw error;
  }
}

/**
 * Releases 1.0 and 1.1 kept a sink's progress under an id that depends on its token. The first such id is noted in NATS,
 * so that a rotated token goes on with that progress.
 */
async function withStoredId({ records }: Store, sink: LoadedSink): Promise<LoadedSink> {
  const { id, idWithSecrets } = sink;
  if (idWithSecrets === undefined || idWithSecrets === id) return sink;
  await records.put(aliasKey(id), idWithSecrets, { previousSeq: 0 }).catch((error) => {
    if (!isConflict(error)) throw error;
  });
  return { ...sink, id: (await records.get(aliasKey(id)))?.string() ?? idWithSecrets };
}

function checkSinks(sinks: readonly LoadedSink[], { acceptDuplicates }: RelayOptions): void {
  if (sinks.length === 0) throw new TypeError("A relay needs a sink.");
  const unsafe = sinks.filter(({ sink, options }) => {
    return typeof sink.ignoresRepeats !== "function" || sink.ignoresRepeats(options) !== true;
  });
  if (unsafe.length === 0 || acceptDuplicates) return;
  const lines = [
    `When one relay takes over from another, a batch could be stored twice by: ${unsafe.map(({ sink }) => sink.name).join(", ")}.`,
    "To allow that, give --accept-duplicates (acceptDuplicates in code).",
    "s3 and platform,route=traces ignore a repeat. A sink of your own says so with ignoresRepeats: () => true.",
  ];
  throw new TypeError(lines.join("\n"));
}
