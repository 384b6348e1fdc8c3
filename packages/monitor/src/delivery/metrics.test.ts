import fc from "fast-check";
import { expect, test } from "vitest";
import { episode, episodes, fail, ids, idsOf, recorder, start, until } from "../../test/helpers.ts";
import { readStatus } from "../index.ts";

const steps = (count) => Array.from({ length: count }, (_, step) => step);
const logRows = (monitor, count) =>
  Promise.all(steps(count).map((step) => monitor.logMetrics({ loss: step }, { step })));

/** A sink with `writeMetrics`, which stores the rows of each call that `hook` lets through. */
function merging(hook = () => {}) {
  const sink = { apiVersion: 1, name: "merging", hook, calls: [], rows: [], stored: [], ends: 0 };
  sink.open = () => ({
    write: async (batch) => void sink.stored.push(...idsOf(batch)),
    async writeMetrics(rows) {
      sink.calls.push(rows);
      await sink.hook(rows);
      sink.rows.push(...rows.map(({ step }) => step));
    },
    finish: async () => void sink.ends++,
  });
  return sink;
}

test("a sink that is rate-limited on metrics gets its episodes, and after a restart its rows and then the end", async () => {
  const limited = (_, batch) => batch.type === "metrics" && fail("retry", { retryAfterMs: 600_000 });
  const sink = recorder("r", { write: limited, batching: { lingerMs: 0 } });
  const { monitor, dir } = await start([sink]);
  for (const step of steps(3)) {
    await monitor.logMetrics({ loss: step }, { step });
    await monitor.log(episode(step));
  }
  await until(() => monitor.report().sinks[0].delivered === 3);
  const { sinks } = await monitor.finish({ deadlineMs: 50 });
  expect(sinks).toMatchObject([{ pending_metrics: 3, finished: false, state: "retrying", problem: "a retry failure" }]);
  expect((await readStatus(dir)).sinks).toMatchObject([{ pending: 0, pending_metrics: 3 }]);
  expect(sink.ends).toEqual([]);

  const [refused] = sink.attempts.splice(0);
  sink.hooks = {};
  expect((await (await start([sink], { dir })).monitor.drain()).sinks).toMatchObject([
    { pending_metrics: 0, finished: true },
  ]);
  expect(sink.attempts.map(({ batch }) => batch.step)).toEqual(steps(3));
  expect(sink.attempts[0]).toMatchObject({ id: refused.id, maybeDelivered: false });
});

test("a backlog of metrics and one of episodes take turns", async () => {
  const sink = recorder("r", { open: () => fail("fatal"), batching: { maxEpisodes: 1 } });
  const { monitor } = await start([sink]);
  await Promise.all([logRows(monitor, 4), monitor.log(episodes(0, 2))]);
  await monitor.flush();
  sink.hooks = {};
  await monitor.restart();
  await monitor.finish();
  expect(sink.attempts.map(({ batch, members }) => members[0] ?? batch.step)).toEqual([0, "e0", 1, "e1", 2, 3]);
});

test("waiting rows are handed over together, and come again unchanged while episodes pass", async () => {
  const sink = merging(() => fail("ambiguous"));
  const { monitor } = await start([sink]);
  await logRows(monitor, 150);
  await monitor.log(episodes(0, 2));
  await until(() => sink.stored.length === 2 && sink.calls.length > 1);
  sink.hook = () => {};
  await monitor.finish();
  expect([sink.rows, sink.ends]).toEqual([steps(150), 1]);
  expect(sink.calls[1]).toEqual(sink.calls[0].map((row) => ({ ...row, maybeDelivered: true })));
  expect(Math.max(...sink.calls.map((rows) => rows.length))).toBeGreaterThanOrEqual(50);
  expect(new Set(sink.calls.flat().map(({ id }) => id)).size).toBe(150);
});

test("a sink without writeMetrics gets a doubtful row again before anything else", async () => {
  const sink = recorder("r", { write: () => sink.attempts.length < 4 && fail("ambiguous"), batching: { lingerMs: 0 } });
  const { monitor } = await start([sink]);
  await Promise.all([logRows(monitor, 1), monitor.log(episode(0))]);
  await monitor.finish();
  expect(sink.attempts.map(({ batch }) => batch.type)).toEqual([...Array(4).fill("metrics"), "episodes"]);
});

test("of a refused group only the offender is lost, and it is named and counted", async () => {
  const sink = merging((rows) => rows.some(({ step }) => step === 2) && fail("rejected"));
  const { monitor, dir, said } = await start([sink]);
  await logRows(monitor, 5);
  expect((await monitor.finish()).sinks).toMatchObject([{ dropped_metrics: 1, pending_metrics: 0, finished: true }]);
  expect(sink.rows).toEqual([0, 1, 3, 4]);
  expect(said("dropped")).toEqual([expect.stringContaining('{"step":2,"loss":2}')]);
  expect((await readStatus(dir)).sinks).toMatchObject([{ dropped_metrics: 1 }]);
});

test("every row and episode arrives once and in order, through failures and restarts", async () => {
  const faults = fc.array(fc.constantFrom("none", "retry", "lost request", "lost reply"), {
    minLength: 8,
    maxLength: 20,
  });
  const actions = fc.array(fc.constantFrom("row", "row", "episode", "episode", "restart"), {
    minLength: 6,
    maxLength: 14,
  });
  const property = fc.asyncProperty(fc.boolean(), faults, actions, async (groups, [...planned], steps) => {
    const landed = new Map();
    const store = async (batches) => {
      const fault = planned.shift();
      if (fault === "retry") fail("retry");
      for (const batch of fault === "lost request" ? [] : batches) {
        // A resend that is not marked is stored twice.
        landed.set(
          landed.has(batch.id) && !batch.maybeDelivered ? landed.size : batch.id,
          batch.type === "metrics" ? [batch.step] : idsOf(batch),
        );
      }
      if (fault?.startsWith("lost")) fail("ambiguous");
    };
    const writer = { write: (batch) => store([batch]), ...(groups && { writeMetrics: store }) };
    const sink = { apiVersion: 1, name: "s", batching: { lingerMs: 0 }, open: () => writer };
    let { monitor, dir } = await start([sink]);
    const counts = { row: 0, episode: 0 };
    for (const step of steps) {
      if (step === "row") await monitor.logMetrics({ loss: 1 }, { step: counts.row++ });
      if (step === "episode") await monitor.log(episode(counts.episode++));
      if (step !== "restart") continue;
      await monitor.close({ deadlineMs: 0 });
      ({ monitor } = await start([sink], { dir }));
    }
    expect((await monitor.finish()).sinks).toMatchObject([{ pending_metrics: 0, dropped_metrics: 0, finished: true }]);
    const all = [...landed.values()].flat();
    expect(all.filter(Number.isInteger)).toEqual([...Array(counts.row).keys()]);
    expect(all.filter((id) => typeof id === "string")).toEqual(ids(0, counts.episode));
  });
  await fc.assert(property, { numRuns: Number(process.env.RUNS ?? 12), endOnFailure: true });
});
