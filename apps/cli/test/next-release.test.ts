import { startEmulator } from "@episodekit/sink-platform/testing";
import { episodekit, fixture } from "@episodekit/testkit";
import { expect, onTestFinished, test } from "vitest";

test("a launched prime-rl run is created on the Platform with its sizes, and its largest group", async () => {
  const emulator = await startEmulator();
  onTestFinished(emulator.close);
  const args = ["push", fixture("next-release/prime-rl/attempt-configs"), "--sink", "platform,route=legacy"];
  const { status, stderr } = await episodekit(args, { env: emulator.env });
  expect(status, stderr).toBe(0);
  expect(emulator.trainingRuns[0].fields).toMatchObject({
    max_steps: 40,
    batch_size: 64,
    seq_len: 2048,
    rollouts_per_example: 8,
    environments: [{ id: "harbour-quiz" }, { id: "sums" }],
  });
});
