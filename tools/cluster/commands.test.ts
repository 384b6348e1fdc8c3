import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { chatServer, scratch } from "@episodekit/testkit";
import { expect, test, vi } from "vitest";
import { closedAtEnd, ids, json, jsonl, lines, listSink, push, record, start, startRelay } from "./fleet.ts";
import { PATIENCE, startNats } from "./nats.ts";

test("producers share a run: secrets stay behind, a repeat counts once, and what is refused is kept", async () => {
  const nats = closedAtEnd(await startNats());
  const url = `${nats.url}/team/a%20run.*`;
  const sink = listSink(",token=the-relays-own-secret");
  const env = { SOME_API_KEY: "the-producers-own-secret" };
  const extra = jsonl([record(10, env.SOME_API_KEY), { ...record(11), id: "bad" }]);
  await Promise.all([json(push(url, { input: lines(0, 6) })), json(push(url, { input: lines(4, 10) + extra, env }))]);

  const relay = startRelay(nats.url, ["--sink", sink.spec]);
  const clash = await push(url, { input: jsonl([record(0, "another episode")]) });
  expect(clash).toMatchObject({ status: 1, stderr: expect.stringContaining("a different episode of the run") });

  expect(await start(["finish", "--spool", url, "--error", "out of time"])).toMatchObject({ status: 1 });
  expect(sink.ids()).toEqual(ids(0, 11));
  expect(JSON.stringify(sink.files())).not.toContain(env.SOME_API_KEY);
  expect(sink.ends()).toMatchObject([
    { run: { id: "team/a run.*" }, end: { status: "failed", error: "out of time", summary: { episodes: 12 } } },
  ]);

  const status = await json(start(["status", "--spool", nats.url, "--json"]));
  expect(status).toMatchObject({
    spool: `${nats.url}/team%2Fa%20run.*`,
    sinks: [{ name: "list", delivered: 11, set_aside: 1, pending: 0, finished: true }],
    set_aside: [{ id: "bad", reason: expect.stringContaining("refused by") }],
  });
  const remove = (...flags) => start(["remove", "--spool", url, ...flags]);
  expect(await remove()).toMatchObject({ status: 2, stderr: expect.stringContaining("set aside") });
  expect(await remove("--force")).toMatchObject({ status: 0 });
  relay.child.kill("SIGTERM");
  expect(await relay).toMatchObject({ status: 130 });
  expect(JSON.stringify([status, relay.output])).not.toContain("the-relays-own-secret");
});

test("`run` with no /RUN in the URL is a run of its own, which it finishes", async () => {
  const nats = closedAtEnd(await startNats());
  const sink = listSink();
  startRelay(nats.url, ["--sink", sink.spec]);
  const model = await chatServer(() => "4");
  const cwd = scratch();
  const module = `export default {
    id: "sums", tasks: [{ prompt: "2 + 2" }, { prompt: "1 + 3" }], agents: { solver: {} },
    run: async ({ agents }) => void (await agents.solver.run()).reward("right", 1),
  };`;
  const config = { model: { name: "m", base_url: model.url }, eval: { env: [{ name: "sums", module: "./sums.mjs" }] } };
  writeFileSync(join(cwd, "sums.mjs"), module);
  writeFileSync(join(cwd, "eval.json"), JSON.stringify(config));

  const { episodes, sinks } = await json(start(["run", "eval.json", "--spool", nats.url, "--json"], { cwd }));
  const status = () => json(start(["status", "--spool", sinks.at(-1).url, "--json"]));
  await vi.waitFor(async () => expect(await status()).toMatchObject({ sinks: [{ finished: true }] }), PATIENCE);
  expect(sink.ids()).toHaveLength(episodes);
  expect(sink.ends()).toMatchObject([{ run: { model: "m" }, end: { summary: { tasks: 2, avg_reward: 1 } } }]);
});
