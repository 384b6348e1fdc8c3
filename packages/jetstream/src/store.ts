import { stringifyExact } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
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
import { connectionOptions, hasCode, isConflict, NOT_CLUSTERED, TIMEOUT_MS } from "./connect.ts";
import { namesOf, RECORDS, RUNS } from "./names.ts";

const VERSION = 1;
/** How long metrics that are sent again are recognised. An episode is recognised for ever. */
const DUPLICATE_WINDOW_MS = 3_600_000;

interface Announcement {
  readonly version: number;
  readonly run: Run;
  readonly removed?: true;
}

/** One connection, and what all runs share. */
export class Store {
  readonly connection: NatsConnection;
  readonly manager: JetStreamManager;
  readonly client: JetStreamClient;
  readonly records: KV;
  /** As the URL gives it. */
  readonly #replicas: number | undefined;

  /** Without `reconnect`, it holds nothing back for a server that has gone, and every call fails. */
  static async connect(address: Address, { reconnect = false } = {}): Promise<Store> {
    const connection = await connect({ ...connectionOptions(address), reconnect, maxReconnectAttempts: -1 });
    const manager = await jetstreamManager(connection, { checkAPI: false, timeout: TIMEOUT_MS });
    const records = await new Kvm(manager.jetstream()).open(RECORDS.bucket);
    return new Store(connection, manager, records, address.replicas);
  }

  private constructor(
    connection: NatsConnection,
    manager: JetStreamManager,
    records: KV,
    replicas: number | undefined,
  ) {
    this.connection = connection;
    this.manager = manager;
    this.client = manager.jetstream();
    this.records = records;
    this.#replicas = replicas;
  }

  /** Creates what all runs share, unless it exists. */
  async prepare(): Promise<void> {
    // A direct read may come from a replica that lags.
    await this.#replicated((replicas) =>
      new Kvm(this.client).create(RECORDS.bucket, { replicas, allow_direct: false }),
    );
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
    await this.#replicated((replicas) => new Objm(this.client).create(objects, { replicas }));
    try {
      const description = stringifyExact({ version: VERSION, run });
      await this.client.publish(announcement, description, { expect: { lastSubjectSequence: 0 } });
      return run;
    } catch (error) {
      if (isConflict(error)) return (await this.findRun(run.id)) ?? run;
      throw error;
    }
  }

  /** Throws for a run that has been removed. */
  async findRun(id: string): Promise<Run | undefined> {
    const { run, removed } = (await this.announcement(namesOf(id).announcement)) ?? {};
    if (removed)
      throw new SinkError("fatal", `The run ${id} has been removed. A new run needs another name in the URL.`);
    return run;
  }

  async runs(): Promise<Run[]> {
    const runs: Run[] = [];
    for (const subject of await this.subjects(RUNS.stream, RUNS.subjects)) {
      const announcement = await this.announcement(subject);
      if (announcement && !announcement.removed) runs.push(announcement.run);
    }
    return runs.sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  /** The latest message about a run. */
  async announcement(subject: string): Promise<Announcement | undefined> {
    const message = await ifStream(this.manager.streams.getMessage(RUNS.stream, { last_by_subj: subject }));
    if (!message) return undefined;
    const announcement = parseExact(message.string()) as Announcement;
    if (announcement.version === VERSION) return announcement;
    const problem = `A run is stored in format ${announcement.version}, and this release reads ${VERSION}`;
    throw new SinkError("fatal", `${problem}. Upgrade episodekit`);
  }

  /** Its id stays taken: with the log gone, nothing else could tell a late repeat from a new episode. */
  async removeRun(run: Run): Promise<void> {
    const { log, bodies, objects, announcement, record } = namesOf(run.id);
    const { streams } = this.manager;
    await this.client.publish(announcement, stringifyExact({ version: VERSION, run, removed: true }));
    // The log goes before the cursors, or a relay could start on it afresh.
    for (const stream of [log.stream, bodies.stream, `OBJ_${objects}`]) await ifStream(streams.delete(stream));
    await streams.purge(RECORDS.stream, { filter: RECORDS.prefix + record("*") });
  }

  /** The subjects that hold a message. */
  async subjects(stream: string, filter: string): Promise<string[]> {
    const info = await ifStream(this.manager.streams.info(stream, { subjects_filter: filter }));
    return Object.keys(info?.state.subjects ?? {}).sort();
  }

  /** A stream that exists is left as it is, since an operator may have tuned it. */
  async #ensureStream(config: Partial<StreamConfig> & { name: string }): Promise<void> {
    const { streams } = this.manager;
    if (await ifStream(streams.info(config.name))) return;
    await this.#replicated((replicas) => streams.add({ ...config, num_replicas: replicas }));
  }

  /** Creates something with the URL's replicas, or else with 3 in a cluster and 1 outside. */
  async #replicated(create: (replicas: number) => Promise<unknown>): Promise<void> {
    try {
      await create(this.#replicas ?? (this.connection.info?.cluster ? 3 : 1));
    } catch (error) {
      // A single leaf node names a cluster too, and only this refusal tells it from one.
      if (this.#replicas !== undefined || !hasCode(error, NOT_CLUSTERED)) throw error;
      await create(1);
    }
  }

  close(): Promise<void> {
    return this.connection.close();
  }
}

/** Undefined if there is no such stream. */
export function ifStream<T>(request: Promise<T>): Promise<T | undefined> {
  return request.catch((error) => {
    if (!hasCode(error, JetStreamApiCodes.StreamNotFound)) throw error;
    return undefined;
  });
}
