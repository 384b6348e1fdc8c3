import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openDataset } from "@episodekit/dataset";
import { episodekit, scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";

test("the demo runs beside an earlier one, and its story shows in the files", { timeout: 240_000 }, async () => {
  const cwd = scratch();
  const earlier = join(cwd, "episodekit-out/demo");
  mkdirSync(earlier, { recursive: true });
  writeFileSync(join(earlier, "metrics.jsonl"), "");

  const { status, stdout, stderr } = await episodekit(["demo"], { cwd, env: { npm_lifecycle_event: "start" } });
  expect([status, stderr, readdirSync(earlier)]).toEqual([0, "", ["metrics.jsonl"]]);
  expect(stdout).toContain("480 episodes in episodekit-out/demo-2\n");
  expect(stdout).toContain("npm start -- diagnose episodekit-out/demo-2 ");

  const open = (name) => openDataset(join(cwd, "episodekit-out", name));
  const [first, fixed, evals] = await Promise.all(["demo-2", "demo-2-fixed", "demo-2-evals"].map(open));
  expect((await first.stats()).episodes).toBe(480);
  expect((await first.diagnose()).findings[0].code).toBe("reward-split");
  expect((await fixed.diagnose()).findings).toEqual([]);
  expect((await evals.rank()).rows.map(({ rank, name }) => `${rank} ${name}`)).toEqual([
    "1 fixed",
    "2 base",
    "3 first",
  ]);
});
