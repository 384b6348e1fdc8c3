import { expect, test, vi } from "vitest";
import { drive } from "../../test/drive.ts";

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

test("the 61st request of a minute is held back, not sent to be refused", async () => {
  const host = await drive({ kind: "train" });
  const now = vi.spyOn(performance, "now").mockReturnValue(0);
  for (let step = 0; step < 60; step++) await host.write(metrics(step, {}));
  now.mockReturnValue(45_000);
  await expect(host.write(metrics(60, {}))).rejects.toMatchObject({ kind: "retry", retryAfterMs: 15_000 });
  now.mockReturnValue(60_000);
  host.emulator.clock.advance(60_000);
  await host.write(metrics(60, {})).finally(() => now.mockRestore());
  expect(host.sent("POST /rft/metrics").map(({ status }) => status)).toEqual(Array(61).fill(200));
});

test("when others have spent the key's limit, the Platform's Retry-After is passed on", async () => {
  const host = await drive({ kind: "train", emulate: { metricsPerMinute: 0 } });
  await expect(host.write(metrics(1, {}))).rejects.toMatchObject({ kind: "retry", retryAfterMs: 60_000 });
});
