import { memorySink } from "@episodekit/sink/testing";
import { scratch } from "@episodekit/testkit";
import { expect, onTestFinished, test } from "vitest";
import { mean } from "../collections.ts";
import { grpo, openRun } from "../index.ts";
import { startToy } from "./index.ts";

/** The share of right answers in the first two steps, and in the last three. */
async function learn(advantages) {
  const toy = await startToy();
  onTestFinished(toy.close);
  const trainer = async (context) => ({ ...(await toy.config.train.trainer(context)), advantages });
  const sink = memorySink();
  const run = await openRun({ ...toy.config, train: { ...toy.config.train, trainer }, dir: scratch(), sinks: [sink] });
  expect(await run.start()).toMatchObject({ status: "completed" });
  // The metric is weighted.
  const rewards = sink.metrics.map(({ values }) => values["train/agg/all/solver/rewards/judged_right/mean"] / 0.9);
  return { early: mean(rewards.slice(0, 2)), late: mean(rewards.slice(-3)) };
}

test("the toy's reward rises", { timeout: 180_000 }, async () => {
  const { early, late } = await learn(undefined);
  expect(early).toBeLessThan(0.3);
  expect(late).toBeGreaterThan(0.5);
});

test("it does not when the advantages' sign is flipped", { timeout: 180_000 }, async () => {
  const { late } = await learn((traces) => grpo(traces).map((advantage) => -advantage));
  // Guessing earns 0.1.
  expect(late).toBeLessThan(0.12);
});
