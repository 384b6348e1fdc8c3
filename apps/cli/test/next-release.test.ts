import { readFileSync } from "node:fs";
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

const RUN = fixture("next-release/records/run");

test("migrate writes for 0.4.0 unless told otherwise, and says that this release will count dropped traces", async () => {
  const migrate = (...flags) => episodekit(["migrate", RUN, "--no-redact", "--out", "-", ...flags]);
  const [older, newer] = await Promise.all([migrate(), migrate("--target", "0.4.1.dev86")]);
  expect(older.stderr).toMatch(/11 {2}traces\[\]\.agent\.config\.deployment.*will count 2 dropped traces/s);
  expect(older.stderr).toContain("ignores the network limits of 1 episode:");
  expect(newer.stderr).not.toContain("network");
  expect(newer.stdout).toBe(readFileSync(`${RUN}/traces.jsonl`, "utf8"));
});

test("validate counts the fields that we do not know", async () => {
  const input = readFileSync(`${RUN}/traces.jsonl`, "utf8").replaceAll('"dropped":', '"vetoed":');
  const [text, json] = await Promise.all(
    [[], ["--json"]].map((flags) => episodekit(["validate", "-", ...flags], { input })),
  );
  expect(text).toMatchObject({ status: 0, stdout: expect.stringMatching(/^traces\[\]\.vetoed +2$/m) });
  expect(JSON.parse(json.stdout).unknown_fields).toEqual({ "traces[].vetoed": 2 });
});
