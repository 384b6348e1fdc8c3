import { describe, expect, test, vi } from "vitest";
import { doubtful, drive } from "../../test/drive.ts";

const metrics = (step, values) => ({ type: "metrics", id: crypto.randomUUID(), time: 1700.5, step, values });

test("a step's metrics are one row, however many calls gave them", async () => {
  const host = await drive({ kind: "train" });
  for (const batch of [metrics(1, { loss: 2 }), metrics(1, { lr: 0.1 }), metrics(2, { loss: 1 })])
    await host.write(batch);
  expect(host.emulator.trainingRuns[0].metrics).toEqual([
    { step: 1, _timestamp: 1700.5, loss: 2, lr: 0.1 },
    { step: 2, _timestamp: 1700.5, loss: 1 },
  ]);
});

test("an eval that ends some steps later does not replace its step's row", async () => {
  const host = await drive({ kind: "train" });
  for (const batch of [metrics(1, { loss: 2 }), metrics(2, { loss: 1 }), metrics(1, { "eval/avg": 0.5 })])
    await host.write(batch);
  expect(host.emulator.trainingRuns[0].metrics[0]).toEqual({ step: 1, _timestamp: 1700.5, loss: 2, "eval/avg": 0.5 });
});

describe.each(["serves", "does not serve"])("when the Platform %s a run's metrics", (serves) => {
  async function restartedAfterEach(batches) {
    const host = await drive({ kind: "train" });
    if (serves !== "serves") host.emulator.faults.next("GET /rft/runs/:id/metrics", { status: 403 });
    for (const batch of batches) {
      await host.write(batch);
      await host.restart();
    }
    return host.emulator.trainingRuns[0].metrics.map(({ _timestamp, ...row }) => row);
  }

  test("a step's rows add up across restarts", async () => {
    expect(await restartedAfterEach([metrics(1, { loss: 2 }), metrics(2, { loss: 1 }), metrics(1, { lr: 3 })])).toEqual(
      [
        { step: 1, loss: 2, lr: 3 },
        { step: 2, loss: 1 },
      ],
    );
  });

  test("a row with no step gets none, and no producer hides another", async () => {
    const load = (value) => ({ ...metrics(undefined, { load: value }), time: value });
    const timed = (producer, value) => ({ ...metrics(3, { "time/step": value }), producer });
    expect(await restartedAfterEach([timed("orchestrator", 5), load(1), load(2), timed("trainer", 6)])).toEqual([
      { step: 3, "time/step": 5, "trainer/time/step": 6 },
      { load: 1 },
      { load: 2 },
    ]);
  });
});

test("an engine's readings are thinned, and the end says how many were left out", async () => {
  const host = await drive({ kind: "train" });
  const values = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`m${index}`, index]));
  await host.writeMetrics(
    Array.from({ length: 100 }, (_, at) => ({ ...metrics(undefined, values), time: 3000 + 5 * at })),
  );
  await host.restart();
  await host.finish();
  expect(host.emulator.trainingRuns[0].metrics).toHaveLength(11);
  expect(host.warnings.at(-1)).toMatch(/^89,000 of 100,000 metric values with no step were left out/);
});

test("a row with no step is stored once, though its reply was lost", async () => {
  const host = await drive({ kind: "train" });
  const batch = metrics(undefined, { load: 1 });
  host.emulator.faults.next("POST /rft/metrics", "reset-after-commit");
  await expect(host.write(batch)).rejects.toMatchObject({ kind: "ambiguous" });
  await host.write(doubtful(batch));
  expect(host.emulator.trainingRuns[0].metrics).toEqual([{ _timestamp: 1700.5, load: 1 }]);
});

test("waiting rows cost a request for each step, and go on where the rate limit stopped them", async () => {
  const host = await drive({ kind: "train", metricsPerMinute: 2 });
  const rows = [1, 2, 3].flatMap((step) => [
    metrics(step, { loss: step }),
    { ...metrics(undefined, { load: 1 }), time: step },
    metrics(step, { lr: 1 }),
  ]);
  for (const _ of [1, 2]) {
    await expect(host.writeMetrics(rows)).rejects.toMatchObject({ kind: "retry" });
    await host.restart();
  }
  await host.writeMetrics(rows);
  const merged = [1, 2, 3].map((step) => ({ step, _timestamp: 1700.5, loss: step, lr: 1 }));
  const stepless = [1, 2, 3].map((_timestamp) => ({ _timestamp, load: 1 }));
  expect(host.emulator.trainingRuns[0].metrics).toEqual([...merged, ...stepless]);
  expect(host.sent("POST /rft/metrics")).toHaveLength(6);
});

test("the 61st request of a minute is held back, not sent to be refused", async () => {
  const host = await drive({ kind: "train" });
  const now = vi.spyOn(performance, "now").mockReturnValue(0);
  for (let step = 0; step < 60; step++) await host.write(metrics(step, { loss: 1 }));
  now.mockReturnValue(45_000);
  await expect(host.write(metrics(60, { loss: 1 }))).rejects.toMatchObject({ kind: "retry", retryAfterMs: 15_000 });
  now.mockReturnValue(60_000);
  host.emulator.clock.advance(60_000);
  await host.write(metrics(60, { loss: 1 })).finally(() => now.mockRestore());
  expect(host.sent("POST /rft/metrics").map(({ status }) => status)).toEqual(Array(61).fill(200));
});

test("when others have spent the key's limit, the Platform's Retry-After is passed on", async () => {
  const host = await drive({ kind: "train", emulate: { metricsPerMinute: 0 } });
  await expect(host.write(metrics(1, { loss: 1 }))).rejects.toMatchObject({ kind: "retry", retryAfterMs: 60_000 });
});
