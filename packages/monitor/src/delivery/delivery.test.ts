import { readFileSync } from "node:fs";
import { stringifyEpisode } from "@episodekit/schema";
import { SinkError } from "@episodekit/sink";
import { backoffMs } from "@episodekit/utils";
import { describe, expect, test, vi } from "vitest";
import { account, episode, episodes, fail, ids, never, recorder, start, until } from "../../test/helpers.ts";
import { readStatus } from "../index.ts";

/** A hook that does each of these in turn, and then lets every call through. */
const script =
  (...steps) =>
  (...args) =>
    steps.shift()?.(...args);

function badRequest() {
  throw SinkError.fromResponse(new Response(null, { status: 400 }));
}

const whole = { lingerMs: 60_000 };

async function deliver(sink, logged = episodes(0, 4), options = {}) {
  const started = await start([{ sink, batching: whole }], options);
  await started.monitor.log(logged);
  return { ...started, report: (await started.monitor.finish()).sinks[0] };
}

describe("failures", () => {
  test("a resend is the same batch, and doubt lasts from the first ambiguous failure to the acknowledgement", async () => {
    const kinds = ["retry", "retry", "ambiguous", "retry"];
    const sink = recorder("r", { write: script(...kinds.map((kind) => () => fail(kind))) });
    const { report, said } = await deliver(sink);
    expect(sink.attempts.map(({ maybeDelivered }) => maybeDelivered)).toEqual([false, false, false, true, true]);
    expect(new Set(sink.attempts.map(({ id, members }) => `${id} ${members}`)).size).toBe(1);
    expect(report).toMatchObject({ ...account({ delivered: 4 }), problem: null });
    expect(said("retrying")).toEqual(["r: will try again: a retry failure"]);
  });

  test("a batch keeps its id and members across a restart, though more has been logged", async () => {
    const sink = recorder("r", { write: never });
    const { monitor, dir } = await start([sink]);
    await monitor.log(episodes(0, 1));
    await until(() => sink.attempts.length === 1);
    await monitor.log(episodes(1, 3));
    await monitor.close({ deadlineMs: 0 });
    sink.hooks = {};
    await (await start([sink], { dir })).monitor.finish();
    expect(sink.attempts).toMatchObject([
      { members: ["e0"], maybeDelivered: false },
      { members: ["e0"], maybeDelivered: true, id: sink.attempts[0].id },
      { members: ["e1", "e2"], maybeDelivered: false },
    ]);
  });

  test("retryAfterMs is obeyed", async () => {
    const times = [];
    const write = () => times.push(performance.now()) === 1 && fail("retry", { retryAfterMs: 150 });
    await deliver(recorder("r", { write }));
    expect(times[1] - times[0]).toBeGreaterThan(140);
  });

  test("the backoff doubles, with jitter, up to its limit", () => {
    for (const [failures, most] of [
      [1, 250],
      [3, 1000],
      [5000, 30_000],
    ]) {
      const waits = Array.from({ length: 20 }, () => backoffMs(failures));
      expect(Math.min(...waits)).toBeGreaterThanOrEqual(most / 2);
      expect(Math.max(...waits)).toBeLessThanOrEqual(most);
      expect(new Set(waits).size).toBeGreaterThan(1);
    }
  });

  test("an HTTP 400 that passes costs no episode and no row of metrics, and splits no batch", async () => {
    const sink = recorder("r", {
      write: script(...Array(10).fill(badRequest), undefined, ...Array(10).fill(badRequest)),
    });
    const { monitor } = await start([{ sink, batching: whole }]);
    await monitor.logMetrics({ loss: 1 }, { step: 1 });
    await monitor.flush();
    await monitor.log(episodes(0, 4));
    expect((await monitor.finish()).sinks[0]).toMatchObject({ ...account({ delivered: 4 }), dropped_metrics: 0 });
    expect(new Set(sink.attempts.map(({ id, maybeDelivered }) => `${id} ${maybeDelivered}`)).size).toBe(2);
  });

  test("an HTTP 400 that lasts is waited for once, however many episodes it refuses", async () => {
    const sink = recorder("r", { write: (members) => members.some((id) => id !== "e3") && badRequest() });
    const { report } = await deliver(sink);
    expect(report).toMatchObject(account({ delivered: 1, set_aside: 3 }));
    // The whole batch goes 13 times, and then each half and each episode once.
    expect(sink.attempts).toHaveLength(13 + 2 + 4);
  });

  test("a rejected batch is split until only the offenders are set aside, whole, and retry sends them", async () => {
    const offends = (members) => members.some((id) => id === "e2" || id === "e7") && fail("rejected");
    const sink = recorder("r", { write: script(() => fail("ambiguous"), ...Array(50).fill(offends)) });
    const { report, dir } = await deliver(sink, episodes(0, 9));
    expect(sink.stored).toEqual(["e0", "e1", "e3", "e4", "e5", "e6", "e8"]);
    expect(new Set(sink.attempts.map(({ id }) => id)).size).toBe(sink.attempts.length - 1);
    expect(sink.attempts.slice(1).every(({ maybeDelivered }) => maybeDelivered)).toBe(true);
    expect(report).toMatchObject(account({ delivered: 7, set_aside: 2 }));
    const kept = (await readStatus(dir)).set_aside;
    expect(kept).toMatchObject([{ id: "e2", reason: "a rejected failure" }, { id: "e7" }]);
    expect(readFileSync(kept[0].file, "utf8")).toBe(`${stringifyEpisode(episode(2))}\n`);

    sink.hooks = {};
    expect((await deliver(sink, episodes(0, 9), { dir })).report.set_aside).toBe(2);
    expect((await deliver(sink, [], { dir, retry: true })).report).toMatchObject(account({ delivered: 9 }));
    expect(sink.stored.slice(7)).toEqual(["e2", "e7"]);
    expect(await readStatus(dir)).toMatchObject({ set_aside: [], sinks: [account({ delivered: 9 })] });
  });

  test("a receipt sets aside, skips and saves state", async () => {
    const receipt = {
      rejected: [{ episodeId: "e1", reason: "too big" }],
      skipped: ["e2", "e1", "other"],
      state: { n: 1 },
    };
    const sink = recorder("r", { write: () => receipt });
    const { report, dir, said } = await deliver(sink);
    expect(report).toMatchObject(account({ delivered: 2, set_aside: 1, skipped: 1 }));
    expect(said("set_aside")).toEqual(["r: episode e1 is set aside: too big"]);
    await deliver(sink, [episode(9)], { dir });
    expect(sink.opens[1].state).toEqual({ n: 1 });
  });

  test("refused metrics are named, and hold nothing up", async () => {
    const sink = recorder("r", { write: (_, batch) => batch.type === "metrics" && fail("rejected") });
    const { monitor, said } = await start([sink]);
    await monitor.logMetrics({ loss: 1 }, { step: 3 });
    await monitor.log(episode(0));
    await monitor.finish();
    expect(sink.stored).toEqual(["e0"]);
    expect(said("dropped")).toEqual([expect.stringContaining('{"step":3,"loss":1}')]);
  });

  test("a fatal failure stops the sink, keeps its cursor and is not waited for", async () => {
    const sink = recorder("r", { write: () => fail("fatal") });
    const { report, dir } = await deliver(sink);
    expect(report).toMatchObject({ ...account({ pending: 4 }), finished: false, problem: "a fatal failure" });
    expect((await readStatus(dir)).sinks[0].problem).toBe("a fatal failure");
    expect([sink.attempts.length, sink.ends.length]).toEqual([1, 0]);
    sink.hooks = {};
    expect((await deliver(sink, [], { dir })).report).toMatchObject({ delivered: 4, finished: true, problem: null });
  });

  test("a stopped sink is tried again after five minutes, in case its fault has passed", async () => {
    const timers = vi.spyOn(globalThis, "setTimeout");
    const sink = recorder("r", { write: () => sink.attempts.length === 1 && fail("fatal") });
    const { monitor } = await start([sink], { deadlineMs: 30_000 });
    await monitor.log(episodes(0, 2));
    expect((await monitor.flush()).sinks).toMatchObject([{ state: "stopped" }]);
    const [tryAgain] = timers.mock.calls.find(([, ms]) => ms === 300_000);
    timers.mockRestore();
    await tryAgain();
    expect((await monitor.flush()).sinks).toMatchObject([{ state: "delivering", delivered: 2 }]);
  });

  test("an outage at start is an outage, and state saved by a failed open is there for the next", async () => {
    const saveThenFail = ({ save }) => save("marker").then(() => fail("ambiguous"));
    const sink = recorder("r", { open: script(() => fail("retry"), saveThenFail) });
    expect((await deliver(sink)).report.delivered).toBe(4);
    expect(sink.opens.map(({ state }) => state)).toEqual([undefined, undefined, "marker"]);
    await expect(sink.opens[1].save("stale")).rejects.toThrow("closed");
  });

  test("a doubtful finish is repeated as doubtful", async () => {
    const doubts = [];
    const finish = (end) => doubts.push(end.maybeDelivered) < 3 && fail(doubts.length === 1 ? "retry" : "ambiguous");
    expect((await deliver(recorder("r", { finish }))).report.finished).toBe(true);
    expect(doubts).toEqual([false, false, true]);
  });

  test("a slow write is aborted, and the next starts only when it has settled", async () => {
    const events = [];
    const slow = async (_members, _batch, signal) => {
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
      await new Promise((resolve) => setTimeout(resolve, 50));
      events.push(signal.reason.name);
      throw signal.reason;
    };
    const sink = recorder("r", { write: script(slow, () => void events.push("second")) });
    await deliver(sink, episodes(0, 1), { timeoutMs: 20 });
    expect(events).toEqual(["TimeoutError", "second"]);
    expect(sink.attempts[1].maybeDelivered).toBe(true);
  });
});

describe("a sink that misbehaves reaches neither the caller nor another sink", () => {
  const circular = {};
  circular.self = circular;
  const unreadable = new Proxy({}, { get: (_, key) => (key === "then" ? undefined : fail("fatal")) });
  const throwing = (value) => () => {
    throw value;
  };
  const writer = (methods) => () => ({ write: async () => {}, ...methods });
  const lateRejection = (_, signal) =>
    new Promise((_, reject) => signal.addEventListener("abort", () => setTimeout(reject, 300, new Error("late"))));

  test.each([
    ["open throws at once", throwing(new Error("boom")), 0],
    ["open hangs", never, 0],
    ["open returns nothing", () => {}, 0],
    ["write throws null at once", writer({ write: throwing(null) }), 0],
    ["write throws what cannot be read", writer({ write: throwing(unreadable) }), 0],
    ["write hangs", writer({ write: never }), 0],
    ["write rejects long after an abort", writer({ write: lateRejection }), 0],
    ["write returns junk", writer({ write: () => ({ rejected: 5, skipped: [null], state: circular }) }), 3],
    ["write returns what cannot be read", writer({ write: () => unreadable }), 3],
    ["write spoils its bytes", writer({ write: async (batch) => batch.jsonl().fill(0) }), 3],
    ["save fails and is not awaited", ({ save }) => save(circular) && writer()(), 3],
    ["finish hangs", writer({ finish: never }), 3],
    ["finish returns what cannot be read", writer({ finish: () => unreadable }), 3],
    ["close throws", writer({ close: throwing(new Error("boom")) }), 3],
    ["close hangs", writer({ close: never }), 3],
  ])("%s", async (_, open, delivered) => {
    const good = recorder();
    const { monitor } = await start([{ apiVersion: 1, name: "bad", open }, good], {
      timeoutMs: 100,
      onWarning: throwing(7),
    });
    await monitor.log(episodes(0, 3));
    const giveUp = new AbortController();
    const finishing = monitor.finish({ signal: giveUp.signal });
    await until(() => good.ends.length === 1 && monitor.report().sinks[0].delivered === delivered);
    giveUp.abort();
    expect((await finishing).sinks).toMatchObject([account({ delivered, pending: 3 - delivered }), { delivered: 3 }]);
    expect(good.stored).toEqual(ids(0, 3));
  });

  test("finish gives up on a sink that makes no progress, and says so", async () => {
    const { report } = await deliver(recorder("r", { write: never }), episodes(0, 2), { deadlineMs: 50 });
    expect(report).toMatchObject({ pending: 2, finished: false, problem: "no progress for 0.05 s" });
  });
});
