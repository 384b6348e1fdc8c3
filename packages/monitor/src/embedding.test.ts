import { existsSync, readdirSync, rmSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { inspect } from "node:util";
import { patch, stringifyEpisode } from "@episodekit/schema";
import { asFloat } from "@episodekit/schema/exact";
import { memorySink } from "@episodekit/sink/testing";
import { describe, expect, test, vi } from "vitest";
import { account, episode, episodes, fail, ids, recorder, segmentFiles, start, until } from "../test/helpers.ts";
import { readStatus } from "./index.ts";

vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  return { ...real, mkdir: vi.fn(real.mkdir) };
});

describe("log", () => {
  test("resolves to what became of each episode", async () => {
    const { monitor } = await start([recorder()]);
    await monitor.log(episode(0));
    expect(await monitor.log([episode(0), episode(1), { id: "bad", traces: 7 }, episode(1), null])).toEqual({
      accepted: 1,
      repeated: 2,
      rejected: [
        { index: 2, id: "bad", reason: expect.any(String) },
        { index: 4, reason: expect.stringContaining("not an episode") },
      ],
    });
  });

  test("takes an async iterable, which finish waits for, and keeps what came before its failure", async () => {
    async function* source() {
      for (const one of episodes(0, 40)) yield await Promise.resolve(one);
      throw new Error("the socket closed");
    }
    const sink = recorder();
    const { monitor } = await start([sink]);
    const receipt = monitor.log(source());
    await monitor.finish();
    expect(await receipt).toEqual({
      accepted: 40,
      repeated: 0,
      rejected: [{ index: 40, reason: "the socket closed" }],
    });
    expect([sink.stored, sink.ends.length, sink.opens.length]).toEqual([ids(0, 40), 1, 1]);
  });

  test("stops reading an endless iterable at close", async () => {
    async function* source() {
      for (let n = 0; ; n++) yield episode(n);
    }
    const { monitor } = await start([]);
    const receipt = monitor.log(source());
    await until(() => monitor.report().summary.episodes > 0);
    await monitor.close();
    expect((await receipt).rejected).toMatchObject([{ reason: "the monitor is closed" }]);
  });

  test("delivers an object as it was at each call, though the caller reuses it without waiting", async () => {
    const sink = memorySink();
    const { monitor } = await start([sink]);
    const reused = JSON.parse(stringifyEpisode(episode(0)));
    const info = { tokens: new Int32Array(1), seen: new Map(), exact: patch({ x: 0 }, { x: asFloat(1) }) };
    reused.traces[0].info = info;
    for (let n = 0; n < 5; n++) {
      reused.id = `e${n}`;
      reused.traces[0].rewards.score.score = info.tokens[0] = n;
      info.seen.set("n", n);
      void monitor.log(n % 2 ? reused : [reused]);
    }
    await monitor.finish();
    expect(sink.episodeIds).toEqual(ids(0, 5));
    for (const [n, one] of sink.episodes.entries()) {
      expect(one.traces[0].rewards.score.score).toBe(n);
      expect(stringifyEpisode(one)).toContain(`"info":{"tokens":[${n}],"seen":{"n":${n}},"exact":{"x":1.0}}`);
    }
  });

  test("delivers a long array as it was, though an item deep in it changes before log resolves", async () => {
    const sink = memorySink();
    const { monitor } = await start([sink]);
    const step = episodes(0, 20).map((one) => ({ ...one, extra: { tokens: Array(20_000).fill(1) } }));
    const receipt = monitor.log(step);
    step[19].extra.tokens[19_999] = 2;
    expect(await receipt).toMatchObject({ accepted: 20 });
    await monitor.finish();
    expect(sink.episodes[19].extra.tokens.at(-1)).toBe(1);
  });

  test("takes an episode's JSON, and keeps its numbers and half characters as they are", async () => {
    const sink = memorySink();
    const { monitor } = await start([sink]);
    const lines = episodes(0, 2).map((one) => stringifyEpisode(one).replace(/}$/, ',"x":1.0,"half":"\ud83d"}'));
    await monitor.log(lines);
    await monitor.finish();
    expect(sink.episodes.map(stringifyEpisode)).toEqual(lines.map((line) => line.replace("\ud83d", "\\ud83d")));
  });
});

test("the report follows a sink from retrying to stopped, and through a restart", async () => {
  const sink = recorder("r", { write: () => fail("retry"), batching: { lingerMs: 0 } });
  const { monitor, dir, said } = await start([sink]);
  const now = () => monitor.report().sinks[0];
  expect(now()).toMatchObject({ state: "delivering", backlog_bytes: 0, backlog_age_ms: 0, last_success: null });
  await monitor.log(episodes(0, 2));
  const logged = Date.now();
  await until(() => now().state === "retrying" && Date.now() > logged + 20);
  expect(now().backlog_bytes).toBe(episodes(0, 2).reduce((sum, one) => sum + stringifyEpisode(one).length + 1, 0));

  sink.hooks.write = () => fail("fatal");
  await until(() => now().state === "stopped");
  await monitor.close();
  const again = await start([sink], { dir });
  expect(again.monitor.report().sinks[0].backlog_age_ms).toBeGreaterThan(20);
  expect((await again.monitor.flush()).sinks).toMatchObject([{ state: "stopped", pending: 2 }]);

  sink.hooks = {};
  await again.monitor.restart("r");
  const [report] = (await again.monitor.flush()).sinks;
  expect(report).toMatchObject({ state: "delivering", delivered: 2, backlog_bytes: 0, backlog_age_ms: 0 });
  expect(report.last_success).toBeGreaterThan(logged / 1000);
  await monitor.restart("typo");
  expect(said("invalid")).toEqual(["There is no sink typo to restart."]);
});

test("a warning names its run, episode and cause, and the cause shows no secret", async () => {
  const secret = "sk-live-0123456789abcdef";
  const write = () => {
    throw Object.assign(new RangeError(`bad ${secret}`), { kind: "rejected", code: "E1", headers: { secret } });
  };
  const { monitor, warnings } = await start([recorder("r", { write })], {
    run: { id: "run-1" },
    redact: { secrets: [secret] },
  });
  await monitor.log([{ id: "bad", traces: 7 }, episode(0)]);
  await monitor.finish();
  expect(warnings).toMatchObject([
    { code: "invalid", run: "run-1", episode: "bad", cause: expect.any(Error) },
    { code: "set_aside", run: "run-1", sink: "r", episode: "e0", cause: { name: "RangeError", code: "E1" } },
  ]);
  expect(inspect(warnings, { depth: 9 })).not.toContain(secret);
});

test("an unknown option gets one warning, without its value", async () => {
  const options = {
    redaction: { secrets: ["hunter2"] },
    redact: { secret: ["hunter2"] },
    run: { env: "x" },
    unset: undefined,
  };
  const { monitor, said } = await start([], options);
  for (const one of episodes(0, 2)) await monitor.log(one, { steps: 1 });
  expect(said("unknown_option").map((message) => message.split(",")[0])).toEqual([
    "createMonitor has no option redaction",
    "run has no option env",
    "redact has no option secret",
    "log has no option steps",
  ]);
  expect(said("unknown_option").join()).not.toContain("hunter2");
});

test.each([[["hunter2"]], ["hunter2"]])(
  "secrets that stand in the place of redact get a warning: %j",
  async (redact) => {
    const { said } = await start([], { redact });
    expect(said("unknown_option")).toEqual([expect.stringContaining("redact: { secrets }")]);
  },
);

test("secrets may be a Set, but not one text, whose every letter would be a secret", async () => {
  const run = { name: "Project Heron" };
  const { monitor } = await start([], { run, redact: { secrets: new Set(["Heron"]) } });
  expect(monitor.run.name).toBe("Project [REDACTED]");
  await expect(start([], { redact: { secrets: "Heron" } })).rejects.toThrow("redact.secrets: expected a list");
});

test("a signal or a deadline of the wrong type is named, and the run is delivered all the same", async () => {
  const { monitor, said } = await start([recorder()]);
  await monitor.log(episode(0));
  const { sinks } = await monitor.finish({ signal: new AbortController(), deadlineMs: "5s" });
  expect(sinks).toMatchObject([{ delivered: 1, finished: true }]);
  expect(said("invalid")).toEqual([expect.stringContaining("deadlineMs"), expect.stringContaining("AbortSignal")]);
});

describe("a state folder that is deleted under a live monitor", () => {
  test.each(["log", "finish"])(
    "is made again by %s, with its lock, its backlog and its memory of what was sent",
    async (next) => {
      const sink = recorder("r", { batching: { lingerMs: 60_000 } });
      const { monitor, dir, said } = await start([sink]);
      await monitor.log(episodes(0, 2));
      await monitor.flush();
      await monitor.log(episodes(2, 4));
      rmSync(dir, { recursive: true });
      if (next === "log") {
        await monitor.log(episode(4));
        await expect(start([], { dir })).rejects.toThrow("in use");
      }
      await monitor.finish();
      expect(said("spool")).toEqual([expect.stringContaining("made again")]);

      const again = await start([sink], { dir });
      await again.monitor.log(episodes(0, 6));
      await again.monitor.finish();
      expect([sink.stored, again.warnings, again.monitor.run]).toEqual([ids(0, 6), [], monitor.run]);
    },
  );

  test("is made again though the deletion is still going on", async () => {
    const { monitor, dir } = await start([recorder()]);
    await monitor.log(episode(0));
    await monitor.flush();
    rmSync(dir, { recursive: true });
    vi.mocked(mkdir).mockImplementationOnce(async () => undefined);
    expect(await monitor.log(episode(1))).toMatchObject({ accepted: 1 });
  });

  test("gets back its open segment, if only that has gone", async () => {
    const { monitor, dir } = await start([recorder("r", { batching: { lingerMs: 60_000 } })]);
    await monitor.log(episodes(0, 2));
    for (const file of segmentFiles(dir)) rmSync(file);
    expect((await monitor.finish()).sinks).toMatchObject([account({ delivered: 2 })]);
  });

  test("names and counts the episodes that went with it", async () => {
    const sink = recorder("r", { open: () => fail("fatal") });
    const { monitor, dir, warnings } = await start([sink], { maxSpoolBytes: 40_000 });
    for (const one of episodes(0, 3, { padding: 6000 })) await monitor.log(one);
    rmSync(dir, { recursive: true });
    sink.hooks = {};
    await monitor.restart();
    expect((await monitor.finish()).sinks).toMatchObject([account({ delivered: 1, dropped: 2 })]);
    expect(warnings.flatMap((warning) => warning.episode ?? [])).toEqual(ids(0, 2));
  });

  test("is left to another run that has taken its place, and is not made again by close", async () => {
    const { monitor, dir } = await start([recorder()]);
    await monitor.flush();
    rmSync(dir, { recursive: true });
    const other = await start([recorder()], { dir, run: { id: "other" } });
    expect((await monitor.log(episode(0))).rejected).toHaveLength(1);
    await monitor.close();
    expect(await readStatus(dir)).toMatchObject({ run: { id: "other" }, summary: { episodes: 0 } });
    expect(readdirSync(dir).filter((name) => name.startsWith("lock-"))).toHaveLength(1);
    rmSync(dir, { recursive: true });
    await other.monitor.close();
    expect(existsSync(dir)).toBe(false);
  });
});
