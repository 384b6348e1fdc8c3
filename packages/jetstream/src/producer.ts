import { crc32 } from "node:zlib";
import { RunTally } from "@episodekit/aggregates";
import { type Batch, defineSink, type EpisodeBatch, type Json, type Receipt, type Sink } from "@episodekit/sink";
import { errorMessage } from "@episodekit/utils";
import * as z from "zod";
import { parseAddress, showAddress } from "./address.ts";
import { checkedAddress, secretsOf } from "./connect.ts";
import { ProducerConnection } from "./producer-connection.ts";
import type { JetStreamSpool } from "./spool.ts";

export interface JetStreamSinkOptions {
  /** With a `/RUN`, this is one of several producers of that run, and does not finish it. */
  readonly url: string;
  /** The shared run's name. By default, its id. */
  readonly name?: string;
}

const optionsSchema = z.strictObject({
  url: z.string("expected a URL such as nats://localhost:4222/my-run").superRefine((url, context) => {
    try {
      checkedAddress(url);
    } catch (error) {
      context.addIssue(errorMessage(error));
    }
  }),
  name: z.string().min(1).optional(),
});

/**
 * A producer's way into a spool on JetStream. Being a sink, it is handed episodes that are already redacted, and
 * while NATS is away they wait on the local disk, within the monitor's cap.
 */
export const jetstreamSink: Sink<JetStreamSinkOptions, Json, JetStreamSinkOptions> = defineSink<
  JetStreamSinkOptions,
  Json,
  JetStreamSinkOptions
>({
  name: "jetstream",
  options: optionsSchema,
  secrets: ({ url }) => secretsOf(parseAddress(url)),
  destination({ url }) {
    const { servers, run } = parseAddress(url);
    return { servers: servers.toSorted(), run };
  },
  batching: { maxBytes: 4 * 1024 * 1024, maxEpisodes: 1000, lingerMs: 250 },

  open({ run, options, warn }) {
    const address = parseAddress(options.url);
    const shared = address.run;
    const connection = new ProducerConnection(
      address,
      shared ? { ...run, id: shared, name: options.name ?? shared } : run,
    );

    async function write(spool: JetStreamSpool, batch: Batch): Promise<Receipt> {
      if (batch.type === "episodes") return appendEpisodes(spool, batch);
      const { id, step, time, producer, values } = batch;
      await spool.log.append({ type: "metrics", step, time, producer, values }, { messageId: id });
      return {};
    }
    return {
      write: (batch, signal) => connection.use((spool) => write(spool, batch), signal),
      async finish({ status, error, summary }, signal) {
        await connection.use(
          async (spool) => shared ?? spool.append([{ type: "end", status, error, summary }]),
          signal,
        );
        const url = showAddress({ ...address, run: shared ?? run.id });
        if (shared) warn?.(`the run stays open. Once all its producers are done: episodekit finish --spool ${url}`);
        return { url };
      },
      close: () => connection.close(),
    };
  },
});

async function appendEpisodes(spool: JetStreamSpool, batch: EpisodeBatch): Promise<Receipt> {
  const { kind, step } = batch;
  const jsonl = batch.jsonl();
  let end = 0;
  const records = batch.episodes.map((episode) => {
    const start = end;
    end = jsonl.indexOf(10, start) + 1;
    const tally = new RunTally().add(episode).toJSON();
    return { type: "episode" as const, id: episode.id, kind, step, line: jsonl.subarray(start, end), tally };
  });
  const positions = await spool.append(records);

  // A repeat is as good as stored. But another episode under the same id must not be lost silently.
  const repeats = records.filter((_, index) => positions[index] === undefined);
  const stored = await Promise.all(repeats.map(({ id }) => spool.log.find(id)));
  if (stored.includes(undefined)) throw new Error("the server refused an episode as a repeat, and does not have it");
  const clashes = repeats.filter(({ line }, index) => stored[index]?.checksum !== crc32(line));
  return {
    rejected: clashes.map(({ id }) => ({ episodeId: id, reason: "a different episode of the run has this id" })),
  };
}
