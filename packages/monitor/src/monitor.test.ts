import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { RunTally } from "@episodekit/aggregates";
import { stringifyEpisode, toEpisode } from "@episodekit/schema";
import { memorySink } from "@episodekit/sink/testing";
import { fixture, readJsonl, readLines, scratch } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import {
  account,
  episode,
  episodes,
  fail,
  ids,
  inSpool,
  recorder,
  segmentFiles,
  start,
  until,
} from "../test/helpers.ts";
import { createMonitor, readStatus } from "./index.ts";

describe("logging", () => {
  test("a real run reaches every sink byte for byte, with its summary", async () => {
    const lines = readLines(fixture("sample-run/multi/traces.jsonl"));
    const run = lines.map(toEpisode);
    const [a, b] = [memorySink({ name: "a" }), memorySink({ name: "b" })];
    const { monitor, dir, warnings } = await start([a, b], { redact: false });
    await monitor.log(run);
    const report = await monitor.finish();

    for (const sink of [a, b]) {
      expect(Buffer.concat(sink.batches.map((batch) => batch.jsonl())).toString()).toBe(
        run.map((one) => `${stringifyEpisode(one)}\n`).join(""),
      );
      expect(sink.episodes).toEqual(run);
      expect(sink.end).toMatchObject({ status: "completed", account: account({ delivered: 12 }) });
      expect(sink.end.summary).toEqual(run.reduce((tally, one) => tally.add(one), new RunTally()).summary());
    }
    expect(report.sinks).toMatchObject([
      { name: "a", finished: true },
      { name: "b", finished: true },
    ]);
    expect(warnings).toEqual([]);
    expect(segmentFiles(dir)).toEqual([]);
  });

  test("a batch has one step and one kind, keeps to its limits, and metrics keep their place", async () => {
    const sink = recorder("r", { batching: { maxEpisodes: 3, maxBytes: 5000, lingerMs: 60_000 } });
    const { monitor } = await start([sink], { run: { kind: "train" } });
    await monitor.log(episodes(0, 4), { step: 1 });
    await monitor.log(episode(4), { step: 1, kind: "eval" });
    await monitor.logMetrics({ loss: 0.5, bad: Number.NaN }, { step: 1, time: 7 });
    await monitor.log([episode(5), episode(6, { padding: 9000 }), episode(7)], { step: 2 });
    await monitor.finish();
    expect(sink.attempts.map(({ batch, members }) => [batch.step, batch.kind ?? batch.values, ...members])).toEqual([
      [1, "train", "e0", "e1", "e2"],
      [1, "train", "e3"],
      [1, "eval", "e4"],
      [1, { loss: 0.5 }],
      [2, "train", "e5"],
      [2, "train", "e6"],
      [2, "train", "e7"],
    ]);
  });

  test("a batch that is not full goes once it has lingered", async () => {
    const sink = recorder("r", { batching: { lingerMs: 10 } });
    const { monitor } = await start([sink]);
    await monitor.log(episode(0));
    await until(() => sink.stored.length === 1);
    expect(await monitor.flush()).toMatchObject({ sinks: [account({ delivered: 1 })] });
  });

  test("what cannot be accepted is a warning and a count, and the others arrive", async () => {
    const circular = { ...episode(1), extra: {} };
    circular.extra.self = circular;
    const hostile = new Proxy({}, { get: () => fail("fatal") });
    const sink = recorder();
    const { monitor, said } = await start([sink]);
    await monitor.log([episode(0), circular, { ...episode(2), traces: 7 }, null, hostile, episode(3)]);
    await monitor.log(undefined, { step: "x", kind: "nope" });
    await monitor.logMetrics(null);
    expect(await monitor.finish()).toMatchObject({ rejected: 5, summary: { episodes: 2 } });
    expect(sink.stored).toEqual(["e0", "e3"]);
    expect(said("invalid")).toContainEqual(expect.stringMatching(/^Episode e1 was not logged/));
    expect(said("invalid")).toContainEqual(expect.stringMatching(/^Episode e2 was not logged: traces/));
  });

  test("a NaN is delivered as strict JSON", async () => {
    const [trace] = episode(0).traces;
    const sink = memorySink();
    const { monitor } = await start([sink]);
    await monitor.log({ ...episode(0), traces: [{ ...trace, rewards: { score: { score: Number.NaN, weight: 1 } } }] });
    await monitor.finish();
    expect(JSON.parse(Buffer.from(sink.batches[0].jsonl())).traces[0].rewards).toEqual({ score: null });
  });

  test("a repeat is sent once, and another episode under the same id is not lost in silence", async () => {
    const sink = recorder();
    const { monitor, said } = await start([sink]);
    await monitor.log([episode(0), episode(0), episode(0, { reward: 1 })]);
    expect(await monitor.finish()).toMatchObject({ rejected: 1, summary: { episodes: 1, avg_reward: 0 } });
    expect(sink.stored).toEqual(["e0"]);
    expect(said("invalid")).toEqual([expect.stringContaining("different episode has this id")]);
  });

  test("the other episode under an id is kept, redacted, and once", async () => {
    const { monitor, dir, said } = await start([recorder()], { redact: { secrets: ["xxxx"] } });
    const other = episode(0, { padding: 4 });
    await monitor.log([episode(0), other, other]);
    const [name, ...more] = readdirSync(inSpool(dir, "same-id"));
    expect([said("invalid")[0], more]).toEqual([expect.stringContaining(name), []]);
    expect(readJsonl(inSpool(dir, "same-id", name))).toMatchObject([
      { id: "e0", task: { data: { prompt: "[REDACTED]" } } },
    ]);
  });

  test("an unknown status leaves the run open, and an error of null is no error", async () => {
    const sink = recorder();
    const { monitor, said } = await start([sink]);
    await monitor.log(episode(0));
    await monitor.finish({ status: "canceled" });
    expect([sink.stored, sink.ends, said("invalid")]).toEqual([["e0"], [], [expect.stringContaining("stays open")]]);
    await monitor.finish({ error: null });
    expect(sink.ends).toMatchObject([{ status: "completed", error: undefined }]);
  });

  test("calls that are not awaited keep their order, and finish waits for them", async () => {
    const sink = recorder();
    const { monitor } = await start([sink]);
    const reused = [];
    for (const one of episodes(0, 50)) {
      reused[0] = one;
      void monitor.log(reused);
    }
    await monitor.finish();
    expect(sink.stored).toEqual(ids(0, 50));
  });

  test("log lets the event loop turn between slow episodes", async () => {
    let turns = 0;
    const turnsAt = [];
    const hook = (one) => {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
      turnsAt.push(turns);
      return one;
    };
    const { monitor } = await start([], { redact: { hook } });
    const ticker = setInterval(() => turns++, 0);
    await monitor.log(episodes(0, 5));
    clearInterval(ticker);
    expect(new Set(turnsAt).size).toBe(5);
  });

  test("no secret reaches a sink, a warning or the spool, which only its owner can read", async () => {
    const secret = "sk-live-0123456789abcdef";
    const write = () => {
      throw Object.assign(new Error(`bad token ${secret}`), { kind: "rejected" });
    };
    const sink = recorder("r", { write });
    const dir = join(scratch(), "state");
    const { monitor, warnings } = await start([sink], { dir, run: { config: { api_key: secret } } });
    await monitor.log({ ...episode(0), note: `echo ${secret}` });
    await monitor.finish({ status: "failed", error: `crashed with ${secret}` });

    expect(sink.attempts).toHaveLength(1);
    expect(JSON.stringify([sink.opens[0].run, sink.attempts, sink.ends, warnings])).not.toContain(secret);
    for (const path of ["", ...readdirSync(dir, { recursive: true })].map((name) => join(dir, name))) {
      expect(statSync(path).mode & 0o077, path).toBe(0);
      if (statSync(path).isFile()) expect(readFileSync(path, "utf8"), path).not.toContain(secret);
    }
  });
});

describe("resuming", () => {
  test("an episode logged again goes only to the sinks that lack it, and counts once", async () => {
    const [old, added] = [recorder("old"), recorder("added")];
    const { monitor, dir } = await start([old]);
    await monitor.log(episodes(0, 4));
    await monitor.close();
    const again = await start([old, added], { dir });
    await again.monitor.log(episodes(0, 6));
    await again.monitor.finish();
    expect([old.stored, added.stored]).toEqual([ids(0, 6), ids(0, 6)]);
    expect(old.ends).toMatchObject([{ summary: { episodes: 6, tasks: 5, avg_reward: 0.5 } }]);
    expect(again.monitor.run).toEqual(monitor.run);
  });

  test("a finished run is not even opened when nothing is new", async () => {
    const sink = recorder();
    const dir = scratch();
    for (let round = 0; round < 2; round++) {
      const { monitor } = await start([sink], { dir });
      await monitor.log(episodes(0, 3));
      expect((await monitor.finish()).sinks).toMatchObject([{ finished: true, url: "memory:recorder", delivered: 3 }]);
    }
    expect([sink.opens.length, sink.attempts.length, sink.ends.length]).toEqual([1, 1, 1]);
  });

  test("what comes after a finish is announced to the sink once", async () => {
    const sink = recorder("r", { open: ({ finished, save }) => finished && save("continuation") });
    const { monitor, dir } = await start([sink]);
    await monitor.finish();
    sink.hooks.write = () => fail("fatal");
    await monitor.log(episode(0));
    await monitor.finish();
    sink.hooks.write = undefined;
    await (await start([sink], { dir })).monitor.finish();
    expect(sink.opens.map(({ finished, state }) => [finished, state])).toEqual([
      [false, undefined],
      [true, undefined],
      [false, "continuation"],
    ]);
    expect([sink.stored, sink.ends.length]).toEqual([["e0"], 2]);
  });

  test("a save while closing does not undo a finish", async () => {
    const { monitor, dir } = await start([recorder("r", { close: ({ save }) => save("late") })]);
    await monitor.finish();
    expect((await readStatus(dir)).sinks).toMatchObject([{ finished: true }]);
  });

  test.each(["write", "finish"])("an end held up by a failing %s gives way to more episodes", async (call) => {
    let failed = 0;
    const sink = recorder("r", { [call]: () => ++failed && fail("retry", { retryAfterMs: 600_000 }) });
    const { monitor, dir } = await start([sink]);
    await monitor.log(episodes(0, 2));
    const giveUp = new AbortController();
    const finishing = monitor.finish({ signal: giveUp.signal });
    await until(() => failed > 0);
    giveUp.abort();
    await finishing;

    sink.hooks = {};
    const again = await start([sink], { dir });
    await again.monitor.flush();
    await again.monitor.log(episodes(0, 4));
    await again.monitor.finish();
    expect(sink.ends).toMatchObject([{ account: account({ delivered: 4 }), maybeDelivered: false }]);
  });

  test("drain sends the end that was intended, and close does not", async () => {
    const sink = recorder("r", { open: () => fail("fatal") });
    const { monitor, dir } = await start([sink]);
    await monitor.log(episode(0));
    await monitor.finish({ status: "failed", error: "out of memory" });
    sink.hooks = {};
    await (await start([sink], { dir })).monitor.close({ deadlineMs: 30_000 });
    expect([sink.stored, sink.ends]).toEqual([["e0"], []]);
    await (await start([sink], { dir })).monitor.drain();
    expect(sink.ends).toMatchObject([{ status: "failed", error: "out of memory" }]);
  });

  test("fresh starts a new run, and keeps the user's own files", async () => {
    const sink = recorder();
    const dir = scratch();
    writeFileSync(join(dir, "journal"), "mine");
    const runs = [];
    for (const fresh of [false, true]) {
      const { monitor } = await start([sink], { dir, fresh });
      await monitor.log(episode(0));
      await monitor.finish();
      runs.push(monitor.run.id);
    }
    expect(sink.stored).toEqual(["e0", "e0"]);
    expect(runs[0]).not.toBe(runs[1]);
    expect(readdirSync(dir).sort()).toEqual(["episodekit-spool", "journal"]);
  });

  test("after close, what is logged is counted and named", async () => {
    const { monitor, said } = await start([recorder()]);
    await monitor.close();
    await monitor.log(episode(0));
    expect((await monitor.finish()).rejected).toBe(1);
    expect(said("invalid")).toEqual(["Episode e0 was not logged: the monitor is closed"]);
  });
});

describe("configuration", () => {
  test("every problem is listed", async () => {
    await expect(createMonitor({ sinks: [], run: { kind: "test" }, timeoutMs: -1 })).rejects.toThrow(
      "dir: expected text that is not empty\nrun.kind: expected train or eval\ntimeoutMs: expected a number above 0",
    );
  });

  test("a folder belongs to one run, and is not left locked by the refusal", async () => {
    const { monitor, dir } = await start([], { run: { id: "first" } });
    await monitor.close();
    await expect(start([], { dir, run: { id: "second" } })).rejects.toThrow("holds the run first, not second");
    expect((await start([], { dir })).monitor.run.id).toBe("first");
  });
});
