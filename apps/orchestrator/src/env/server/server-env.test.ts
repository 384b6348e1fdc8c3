import { lastReply } from "@episodekit/aggregates";
import { stringifyExact } from "@episodekit/schema";
import { decodeMsgpack, encodeMsgpack } from "@episodekit/schema/msgpack";
import { fixture, readJsonl } from "@episodekit/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { Router } from "zeromq";
import { model } from "../../../test/helpers.ts";
import { openServerEnv } from "./server-env.ts";

const [health, captured] = readJsonl(fixture("sample-run/wire/exchanges.jsonl")).map(({ reply_hex }) =>
  Buffer.from(reply_hex, "hex"),
);
const never = new AbortController().signal;
const until = (check) => vi.waitFor(check, { timeout: 30_000 });

/** A server that answers health, and leaves the rest to the test. */
async function router() {
  const socket = new Router({ linger: 0, sendTimeout: 0 });
  await socket.bind("tcp://127.0.0.1:*");
  onTestFinished(() => socket.close());
  const server = { socket, address: socket.lastEndpoint, requests: [] };
  void (async () => {
    for await (const [client, id, method, body] of socket) {
      const reply = (...frames) => socket.send([client, id, ...frames]);
      if (`${method}` !== "health")
        server.requests.push({ id: `${id}`, method: `${method}`, body: decodeMsgpack(body), reply });
      else await reply(health);
    }
  })().catch(() => {});
  return server;
}

async function connect(...servers) {
  const warnings = [];
  const config = {
    name: "sums",
    address: servers.map(({ address }) => address),
    tasks: "tasks.jsonl",
    num_examples: -1,
  };
  const env = await openServerEnv(config, {
    cwd: fixture("sample-run/wire"),
    signal: never,
    warn: (text) => warnings.push(text),
  });
  onTestFinished(() => env.close());
  return {
    env,
    warnings,
    run: (signal = new AbortController().signal) => env.run({ task: env.tasks[0], model, cacheSalt: "3" }, signal),
  };
}

test("a request holds the task as it was exported, and many replies may come in any order", async () => {
  const server = await router();
  const { env, run } = await connect(server);
  const runs = Array.from({ length: 200 }, () =>
    run().then(
      ({ traces }) => lastReply(traces[0]),
      ({ message }) => message,
    ),
  );
  await until(() => expect(server.requests).toHaveLength(200));
  for (const [index, { reply }] of [...server.requests.entries()].reverse()) {
    await reply(index === 0 ? captured : encodeMsgpack({ success: false, error: `refused ${index}` }));
  }
  expect(await Promise.all(runs)).toEqual(runs.map((_, index) => (index === 0 ? "5" : `refused ${index}`)));

  const { task_data, ...rest } = server.requests[0].body;
  expect(stringifyExact(task_data)).toMatch(/"name":null.*"difficulty":1\.0/);
  expect(rest).toEqual({
    client: { type: "eval", base_url: model.base_url, api_key_var: "EPISODEKIT_NO_API_KEY", headers: {} },
    model: "tiny",
    sampling: { extra_body: { cache_salt: "3" } },
  });
  expect(env.tasks).toHaveLength(6);
});

test("an aborted run is cancelled; its late reply, and bytes that are no reply, harm no other run", async () => {
  const server = await router();
  const { run } = await connect(server);
  const controller = new AbortController();
  const outcomes = Promise.allSettled([run(controller.signal), run(), run()]);
  controller.abort(new Error("stale"));
  await until(() => expect(server.requests).toHaveLength(4));
  const [late, garbled, good, cancel] = server.requests;
  expect(cancel).toMatchObject({ method: "cancel", body: { request_id: late.id } });
  await late.reply(captured);
  await garbled.reply("reply", Uint8Array.of(0xc1));
  await good.reply(captured);
  expect(await outcomes).toMatchObject([
    { reason: { message: "stale" } },
    { reason: { name: "EnvServerError", message: expect.stringMatching(/cannot be read/) } },
    { value: { ok: true } },
  ]);
});

test("work is spread over servers, and leaves one that has gone", async () => {
  const servers = [await router(), await router()];
  const { run, warnings } = await connect(...servers);
  const runs = [];
  await until(() => {
    runs.push(run().catch(({ name }) => name));
    expect(servers.map(({ requests }) => requests.length > 0)).toEqual([true, true]);
  });
  await until(() => expect(servers.flatMap(({ requests }) => requests)).toHaveLength(runs.length));

  servers[0].socket.close();
  expect(await Promise.race(runs)).toBe("EnvServerLost");
  expect(warnings).toEqual([expect.stringContaining(servers[0].address)]);
  const before = servers[1].requests.length;
  runs.push(run(), run());
  await until(() => expect(servers[1].requests).toHaveLength(before + 2));
  for (const { reply } of servers[1].requests) await reply(captured);
  expect((await Promise.all(runs)).filter(({ ok }) => ok)).toHaveLength(before + 2);
});
