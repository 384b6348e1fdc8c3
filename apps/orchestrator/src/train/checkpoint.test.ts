import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { latestCheckpoint, saveCheckpoint } from "./checkpoint.ts";

const stored = {
  step: 3,
  totals: { tokens: 1944, rollouts: 216, tasks: 18 },
  source: { random: 2271590237, cursors: [["sums", 21]] },
};

test("the newest whole checkpoint is found, of version 1 too, and a later version is refused", async () => {
  const dir = scratch();
  expect(await latestCheckpoint(dir)).toBeUndefined();
  cpSync(join(import.meta.dirname, "../../fixtures/train-v1"), dir, { recursive: true });
  const unfinished = join(dir, "checkpoints/step_11/orchestrator");
  mkdirSync(unfinished, { recursive: true });
  writeFileSync(join(unfinished, "state.json.1.tmp"), '{"ver');
  expect(await latestCheckpoint(dir)).toEqual(stored);

  await saveCheckpoint(dir, { ...stored, step: 10 });
  expect(await latestCheckpoint(dir)).toEqual({ ...stored, step: 10 });

  writeFileSync(join(unfinished, "state.json"), '{"version":2}');
  await expect(latestCheckpoint(dir)).rejects.toThrow(/step_11.*version 2/);
});
