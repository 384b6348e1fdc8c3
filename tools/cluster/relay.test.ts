import { finishRun, jetstreamSink, readRuns, removeRun, runRelay } from "@episodekit/jetstream";
import { createMonitor } from "@episodekit/monitor";
import { toEpisode } from "@episodekit/schema";
import { SinkError } from "@episodekit/sink";
import { scratch } from "@episodekit/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { closedAtEnd, ids, listSink, range, record } from "./fleet.ts";
import { PATIENCE, startNats } from "./nats.ts";

const episodes = (from, to) => range(from, to).map((n) => toEpisode(record(n)));
const eventually = (check) => vi.waitFor(check, PATIENCE);

async function producer(url, options = {}) {
  const warnings = [];
  const sinks = [{ sink: jetstreamSink, options: { url } }];
  const onWarning = ({ code }) => warnings.push(code);
  const monitor = await createMonitor({ sinks, dir: scratch(), backoff: { maxMs: 200 }, onWarning, ...options });
  onTestFinished(() => monitor.close({ deadlineMs: 0 }));
  return Object.assign(monitor, { warnings });
}

async function produce(url, from, to) {
  const monitor = await producer(url);
  await monitor.log(episodes(from, to));
  await monitor.finish();
}

function relay(url, sink, options = {}) {
  const [controller, turns] = [new AbortController(), []];
  const onTurn = ({ run }) => turns.push(run.id);
  const done = runRelay({
    url,
    sinks: [sink],
    leaseMs: 1000,
    signal: controller.signal,
    onTurn,
    onWarning() {},
    ...options,
  });
  function stop() {
    controller.abort();
    return done;
  }
  onTestFinished(stop);
  return { turns, stop };
}

test("with NATS away, producers and relays start, and everything arrives once it is back", async () => {
  const nats = closedAtEnd(await startNats());
  const [url, sink, [server]] = [`${nats.url}/run`, listSink(), nats.nodes];
  await server.kill();
  const onWarning = () => {
    throw new Error("the logger is down too");
  };
  relay(nats.url, sink.spec, { onWarning });
  const monitor = await producer(url);
  await monitor.log(episodes(0, 5));
  await eventually(() => expect(monitor.warnings).toContain("retrying"));
  await server.start();
  await eventually(() => expect(sink.ids()).toEqual(ids(0, 5)));

  await server.kill();
  await monitor.log(episodes(5, 10));
  await monitor.logMetrics({ loss: 0.5 }, { step: 1 });
  await server.start();
  await monitor.finish();
  expect(sink.ends(), "a producer does not end a shared run").toEqual([]);
  await finishRun(url);
  expect(sink.ids()).toEqual(ids(0, 10));
  expect(sink.files().filter(({ values }) => values)).toMatchObject([{ step: 1, values: { loss: 0.5 } }]);
});

test("a long outage fills no more than the local cap, and what does not fit is counted", async () => {
  const monitor = await producer("nats://127.0.0.1:1/run", { maxSpoolBytes: 50_000 });
  for (const episode of episodes(0, 200)) await monitor.log(episode);
  const [{ pending, dropped }] = (await monitor.close({ deadlineMs: 0 })).sinks;
  expect(pending + dropped).toBe(200);
  expect(pending).toBeLessThan(100);
});

test("an end waits for a relay, and what is logged after it is delivered too", async () => {
  const nats = closedAtEnd(await startNats());
  const [url, sink] = [`${nats.url}/run`, listSink()];
  await expect(finishRun(url)).rejects.toThrow("Nothing has been logged");
  await produce(url, 0, 3);
  expect(await finishRun(url, { status: "cancelled", deadlineMs: 0 })).toMatchObject({ episodes: 3, sinks: [] });
  relay(nats.url, sink.spec);
  await finishRun(url);
  expect(sink.ends()).toMatchObject([{ end: { status: "cancelled" } }]);

  await produce(url, 2, 5);
  await finishRun(url);
  expect(sink.ids()).toEqual(ids(0, 5));
  expect(sink.ends()).toMatchObject([{ end: { status: "completed", summary: { episodes: 5 } } }]);
});

test("runs spread over the relays, and those of a relay that stops go to the other", async () => {
  const nats = closedAtEnd(await startNats());
  const runs = ["a", "b", "c"];
  await Promise.all(runs.map((run, n) => produce(`${nats.url}/${run}`, n, n + 1)));
  let open = () => {};
  const gate = new Promise((resolve) => (open = resolve));
  const sink = { apiVersion: 1, name: "slow", open: () => ({ write: () => gate }) };
  const relays = [0, 1].map(() => relay(nats.url, sink, { maxRuns: 2, acceptDuplicates: true, leaseMs: 5000 }));
  await eventually(() => expect(new Set(relays.flatMap(({ turns }) => turns))).toEqual(new Set(runs)));
  for (const { turns } of relays) expect(turns).not.toEqual([]);

  await relays[0].stop();
  open();
  const delivered = runs.map(() => ({ sinks: [{ delivered: 1 }] }));
  await eventually(async () => expect(await readRuns(nats.url)).toMatchObject(delivered));
});

test("a sink that needs a person shows in the status, and goes on once it is put right", async () => {
  const nats = closedAtEnd(await startNats());
  const url = `${nats.url}/run`;
  await produce(url, 0, 2);
  let broken = true;
  async function write() {
    if (broken) throw new SinkError("fatal", "the key is refused");
  }
  relay(nats.url, { apiVersion: 1, name: "strict", ignoresRepeats: () => true, open: () => ({ write }) });
  const stopped = [{ sinks: [{ pending: 2, problem: "the key is refused" }] }];
  await eventually(async () => expect(await readRuns(url)).toMatchObject(stopped));
  broken = false;
  expect((await finishRun(url)).sinks).toMatchObject([{ delivered: 2, finished: true, problem: null }]);
});

test("a run can be removed once it is finished, and a late producer is told so", async () => {
  const nats = closedAtEnd(await startNats());
  const [url, sink] = [`${nats.url}/run`, listSink(",id=list")];
  await produce(url, 0, 2);
  await expect(removeRun(url)).rejects.toThrow("not finished");
  relay(nats.url, sink.spec);
  await finishRun(url);
  for (const _ of [1, 2]) await removeRun(url);

  expect(await readRuns(nats.url)).toEqual([]);
  expect(await nats.withManager(({ streams }) => streams.names().next())).toEqual(["KV_episodekit", "episodekit-runs"]);
  const offers = () => nats.withManager(({ consumers }) => consumers.info("episodekit-runs", "list"));
  await eventually(async () => expect(await offers()).toMatchObject({ num_pending: 0, num_ack_pending: 0 }));

  const late = await producer(url);
  await late.log(episodes(0, 1));
  expect((await late.finish()).sinks).toMatchObject([{ pending: 1, problem: expect.stringContaining("removed") }]);
  expect(sink.ids()).toEqual(ids(0, 2));
});

test("a relay with a rotated token goes on where the old token stopped", async () => {
  const nats = closedAtEnd(await startNats());
  const received = [];
  const open = () => ({ write: async (batch) => void received.push(...batch.episodes.map(({ id }) => id)) });
  const sink = { apiVersion: 1, name: "store", secrets: ({ login }) => [login], ignoresRepeats: () => true, open };
  for (const [index, login] of ["first-token", "second-token"].entries()) {
    const { stop } = relay(nats.url, { sink, options: { login } });
    await produce(`${nats.url}/run`, index, index + 1);
    await eventually(async () => {
      const [{ sinks }] = await readRuns(`${nats.url}/run`);
      expect(sinks).toMatchObject([{ delivered: index + 1 }]);
    });
    await stop();
  }
  expect(received).toEqual(ids(0, 2));
});
