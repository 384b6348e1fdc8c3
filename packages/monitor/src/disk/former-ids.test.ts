import { cpSync } from "node:fs";
import { toEpisode } from "@episodekit/schema";
import { defineSink } from "@episodekit/sink";
import { scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { createMonitor } from "../index.ts";

/** Logs the same episode each time, and tells whether the sink was sent it. */
async function isSent(dir, { found, state } = {}) {
  let sent = false;
  const sink = defineSink({
    name: "store",
    destination: () => ({ bucket: "b" }),
    lookUpDestination: async () => found && { bucket: "b", endpoint: found },
    open: () => ({
      async write() {
        sent = true;
        return { state };
      },
    }),
  });
  const monitor = await createMonitor({ dir, sinks: [sink] });
  await monitor.log(toEpisode({ id: "e", task: { type: "T", data: {} } }));
  await monitor.finish();
  return sent;
}

test("each destination that a sink looks up has progress of its own", async () => {
  const dir = scratch();
  await isSent(dir, { state: { version: 1 } });
  const sent = [];
  for (const found of ["one", "one", "two"]) sent.push(await isSent(dir, { found }));
  expect(sent).toEqual([true, false, true]);
});

test("progress from before a sink looked up its destination still counts", async () => {
  const dir = scratch();
  await isSent(dir);
  expect(await isSent(dir, { found: "one" })).toBe(false);
});

// Release 1.1 wrote the fixture, and release 2.0 then opened it once, which added its `alias` and `owner` files.
test("stored keys still tell a rotated token from the key of another project", async () => {
  const dir = scratch();
  cpSync(new URL("../../fixtures/spool-1-keys", import.meta.url), dir, { recursive: true });
  const sent = [];
  const entry = (name, members) => {
    const open = () => ({ write: async () => void sent.push(name) });
    return { sink: { apiVersion: 1, name, open, ...members }, options: { pass: "made-up-second" } };
  };
  const sinks = [
    entry("store", { secrets: ({ pass }) => [pass] }),
    entry("tracker", { destination: () => ({}), projectKey: ({ pass }) => pass }),
  ];
  const monitor = await createMonitor({ dir, sinks });
  await monitor.log([{ id: "e", task: { type: "T", data: {} }, traces: [] }]);
  await monitor.finish();
  expect(sent).toEqual(["tracker"]);
});
