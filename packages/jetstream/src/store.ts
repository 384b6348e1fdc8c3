import { parseExact, stringifyExact } from "@episodekit/schema";
import { type Run, SinkError } from "@episodekit/sink";
import {
  JetStreamApiCodes,
  type JetStreamClient,
  type JetStreamManager,
  jetstreamManager,
  type StreamConfig,
} from "@nats-io/jetstream";
import { type KV, Kvm } from "@nats-io/kv";
import { Objm } from "@nats-io/obj";
import { connect, type NatsConnection, nanos } from "@nats-io/transport-node";
import type { Address } from "./address.ts";
import { connectionOptions, hasCode, isConflict, TIMEOUT_MS } from "./connect.ts";
import { namesOf, RECORDS, RUNS } from "./names.ts";

const VERSION = 1;
/** How long metrics that are sent again are recognised. An episode is recognised for ever. */
const DUPLICATE_WINDOW_MS = 3_600_000;

/** One connection, and what all runs share. */
export class Store {
  readonly connection: NatsConnection;
  readonly manager: JetStreamManager;
  readonly client: JetStreamClient;
  readonly records: KV;
  readonly #replicas: number;

  /** Without `reconnect`, it holds nothing back for a server that has gone, and every call fails. */
  static async connect(address: Address, { reconnect = false } = {}): Promise<Store> {
    const connection = await connect({ ...connectionOptions(address), reconnect, maxReconnectAttempts: -1 });
    const manager = await jetstreamManager(connection, { checkAPI: false, timeout: TIMEOUT_MS });
    const records = await new Kvm(manager.jetstream()).open(RECORDS);
    return new Store(connection, manager, records, address.replicas ?? (connection.info?.cluster ? 3 : 1));
  }

  private constructor(connection: NatsConnection, manager: JetStreamManager, records: KV, replicas: number) {
    this.connection = connection;
    this.manager = manager;
    this.client = manager.jetstream();
    this.records = records;
    this.#replicas = replicas;
  }

  /** Creates what all runs share, unless it exists. */
  async prepare(): Promise<void> {
    // A direct read may come from a replica that lags.
    await new Kvm(this.client).create(RECORDS, { replicas: this.#replicas, allow_direct: false });
    await this.#ensureStream({ name: RUNS.stream, subjects: [RUNS.subjects] });
  }

  /** Creates a run and shows it to the relays, unless it exists. The first description stands. */
  async createRun(run: Run): Promise<Run> {
    const known = await this.findRun(run.id);
    if (known) return known;
    const { log, bodies, objects, announcement } = namesOf(run.id);
    await this.prepare();
    const dense = { deny_delete: true, deny_purge: true, duplicate_window: nanos(DUPLICATE_WINDOW_MS) };
    await this.#ensureStream({ name: log.stream, subjects: [log.subjects], ...dense });
    await this.#ensureStream({ name: bodies.stream, subjects: [bodies.subject] });
    await new Objm(this.client).create(objects, { replicas: this.#replicas });
    try {
      const description = stringifyExact({ version: VERSION, run });
      await this.client.publish(announcement, description, { expect: { lastSubjectSequence: 0 } });
      return run;
    } catch (error) {
      if (isConflict(error)) return (await this.findRun(run.id)) ?? run;
      throw error;
    }
  }

  findRun(id: string): Promise<Run | undefined> {
    return this.#runAt(namesOf(id).announcement);
  }

  async runs(): Promise<Run[]> {
    const runs: (Run | undefined)[] = [];
    for (const subject of await this.subjects(RUNS.stream, RUNS.subjects)) runs.push(await this.#runAt(subject));
    return runs.filter((run) => run !== undefined).sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  async #runAt(subject: string): Promise<Run | undefined> {
    const message = await ifStream(this.manager.streams.getMessage(RUNS.stream, { last_by_subj: subject }));
    return message ? readRun(message.string()) : undefined;
  }

  /** Those that hold a message. */
  async subjects(stream: string, filter: string): Promise<string[]> {
    const info = await ifStream(this.manager.streams.info(stream, { subjects_filter: filter }));
    return Object.keys(info?.state.subjects ?? {}).sort();
  }

  /** One that exists is left as it is, since an operator may have tuned it. */
  async #ensureStream(config: Partial<StreamConfig> & { name: string }): Promise<void> {
    const { streams } = this.manager;
    if (!(await ifStream(streams.info(config.name)))) await streams.add({ ...config, num_replicas: this.#replicas });
  }

  close(): Promise<void> {
    return this.connection.close();
  }
}

export function readRun(description: string): Run {
  const { version, run } = parseExact(description) as { version: unknown; run: Run };
  if (version === VERSION) return run;
  throw new SinkError("fatal", `A run is stored in format ${version}, and this release reads 1. Upgrade episodekit`);
}

/** Undefined if there is no such stream. */
export function ifStream<T>(request: Promise<T>): Promise<T | undefined> {
  return request.catch((error) => {
    if (!hasCode(error, JetStreamApiCodes.StreamNotFound)) throw error;
    return undefined;
  });
}
