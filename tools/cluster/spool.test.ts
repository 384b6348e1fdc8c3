import { randomBytes, randomUUID } from "node:crypto";
import { finishRun } from "@episodekit/jetstream";
import { readJsonl, root } from "@episodekit/testkit";
import { connect } from "@nats-io/transport-node";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
// @boundaries-ignore the spool is not part of the package's API
import { parseAddress } from "../../packages/jetstream/src/address.ts";
// @boundaries-ignore the same
import { JetStreamSpool } from "../../packages/jetstream/src/spool.ts";
// @boundaries-ignore the same
import { Store } from "../../packages/jetstream/src/store.ts";
// @boundaries-ignore both spools pass the same tests
import { spoolContract } from "../../packages/monitor/test/spool-contract.ts";
import { closedAtEnd } from "./fleet.ts";
import { startNats } from "./nats.ts";

const nats = await startNats();
afterAll(() => nats.close());

async function open(id, url = nats.url) {
  const store = await Store.connect(parseAddress(url));
  onTestFinished(() => store.close());
  return new JetStreamSpool(store, await store.createRun({ id, kind: "train", name: id, environments: [] }));
}

describe("the spool's contract, on JetStream:", () => {
  spoolContract(async () => {
    const id = randomUUID();
    return { spool: await open(id), reopen: () => open(id) };
  });
});

const entry = (id, line) => ({ type: "episode", id, kind: "train", line });

async function settle(spool, sink, cursor, delivered) {
  const { revision, progress } = await spool.progress(sink);
  const settled = { ...progress.settled, delivered };
  await spool.commit(sink, { revision, progress: { ...progress, cursor, settled } });
}

test("lines are freed only behind every sink, and a sink that joins later counts them as dropped", async () => {
  const id = randomUUID();
  const spool = await open(id);
  const sent = [entry("small", Buffer.from("a\n")), entry("large", randomBytes(3_000_000))];
  const readable = async () => (await (await open(id)).lines("x", await spool.read("x", 0, 9))).jsonl;
  for (const one of sent) await spool.append([one]);
  expect(await spool.objects.list("body/")).toHaveLength(1);

  await spool.records.register("slow.sink", "slow");
  await settle(spool, "fast", 2, 2);
  await spool.trim(60_000);
  expect((await readable()).equals(Buffer.concat(sent.map(({ line }) => line)))).toBe(true);
  await settle(spool, "slow.sink", 2, 2);
  await expect.poll(() => spool.trim(0).then(readable)).toHaveLength(0);
  expect(await spool.objects.list("body/")).toEqual([]);
  expect(await spool.append(sent), "their ids are remembered").toEqual([undefined, undefined]);

  await spool.lines("late", await spool.read("late", 0, 9));
  await settle(spool, "late", 2, 0);
  expect(await spool.account("late")).toMatchObject({ delivered: 0, pending: 0, dropped: 2 });
});

test("a lagging sink keeps its lines, however old they are", async () => {
  const spool = await open(randomUUID());
  await spool.append([entry("e", Buffer.from("a\n"))]);
  await spool.records.register("slow", "slow");
  await settle(spool, "fast", 1, 1);
  vi.setSystemTime(Date.now() + 86_400_000);
  await spool.trim(3_600_000).finally(() => vi.useRealTimers());
  expect((await spool.lines("slow", await spool.read("slow", 0, 9))).records).toHaveLength(1);
});

test("a run that was stored in format 1 can be read, and finished", async () => {
  const { url, nodes, withManager } = closedAtEnd(await startNats());
  const connection = await connect({ servers: nodes[0].host });
  for (const { config, messages } of readJsonl(`${root}/packages/jetstream/fixtures/spool-1.jsonl`)) {
    await withManager(({ streams }) => streams.add(config));
    for (const { subject, base64 } of messages) await connection.request(subject, Buffer.from(base64, "base64"));
  }
  await connection.close();

  const { sinks, set_aside, ...run } = await finishRun(`${url}/old`, { deadlineMs: 0 });
  expect(run).toMatchObject({ run: { name: "old" }, episodes: 3, summary: { episodes: 3, tasks: 3 } });
  expect(sinks).toMatchObject([{ name: "list", delivered: 1, set_aside: 1, pending: 1 }]);
  const spool = await open("old", url);
  const idOf = (line) => JSON.parse(Buffer.from(line).toString()).id;
  expect(idOf(await spool.objects.get(set_aside[0].object))).toBe("bad");
  const { cursor } = (await spool.progress(sinks[0].id)).progress;
  expect(idOf((await spool.lines(sinks[0].id, await spool.read(sinks[0].id, cursor, 1))).jsonl)).toBe("e2");
});
