import { jetstreamSink, runRelay } from "@episodekit/jetstream";
import { createMonitor } from "@episodekit/monitor";
import { scratch } from "@episodekit/testkit";
import { expect, onTestFinished, test } from "vitest";
import { closedAtEnd, listSink, record } from "./fleet.ts";
import { startNats } from "./nats.ts";
import { freePorts } from "./servers.ts";

/** The account of a producer of one episode, once it has delivered it or met its first failure. */
async function produce(url, run = {}) {
  const stop = new AbortController();
  const sinks = [{ sink: jetstreamSink, options: { url } }];
  const monitor = await createMonitor({ dir: scratch(), run, sinks, onWarning: () => stop.abort() });
  onTestFinished(() => monitor.close({ deadlineMs: 0 }));
  await monitor.log(record(0));
  return (await monitor.flush({ signal: stop.signal })).sinks[0];
}

const account = (limits) =>
  `accounts { A { jetstream { ${limits} }, users: [{ user: a, password: a }] } }\nno_auth_user: a`;

test("a single leaf node takes a run, and says what to do about replicas that it cannot give", async () => {
  const [hub] = await freePorts(1);
  const { url } = closedAtEnd(
    await startNats({ config: `leafnodes { remotes: [{ url: "nats://127.0.0.1:${hub}" }] }` }),
  );
  expect(await produce(`${url}?replicas=3`)).toMatchObject({
    state: "stopped",
    problem: expect.stringContaining("?replicas=1"),
  });
  expect(await produce(url)).toMatchObject({ delivered: 1 });
});

test.each([
  ["max_bytes_required", account("max_bytes_required: true")],
  ["max_streams", account("max_streams: 1")],
])("an account with %s stops a producer and a relay, with advice", async (limit, config) => {
  const { url } = closedAtEnd(await startNats({ config }));
  expect(await produce(url)).toMatchObject({ state: "stopped", pending: 1, problem: expect.stringContaining(limit) });
  const stop = new AbortController();
  const relay = runRelay({ url, sinks: [listSink().spec], signal: stop.signal, onWarning: () => stop.abort() });
  await expect(relay).rejects.toThrow(limit);
});

test("a message over max_payload stops a producer, with advice", async () => {
  const { url } = closedAtEnd(await startNats({ config: "max_payload: 4096" }));
  const report = await produce(url, { config: { notes: "long ".repeat(1000) } });
  expect(report).toMatchObject({
    state: "stopped",
    problem: expect.stringContaining("Raise the server's max_payload"),
  });
});
