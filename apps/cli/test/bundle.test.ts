// The files that a bundler does not follow. Other tests reach the page, the WebAssembly and users' modules.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { episodekit, root, scratch, trainingRun, writeRun } from "@episodekit/testkit";
import { expect, onTestFinished, test } from "vitest";

test("the bundle has the orchestrator's Python scripts, and what a Python sink needs", () => {
  const scripts = (dir) => readdirSync(join(root, dir), { recursive: true }).filter((file) => file.endsWith(".py"));
  const names = (...dirs) => dirs.flatMap(scripts).map((file) => basename(file));
  expect(names("apps/cli/dist").sort()).toEqual(names("apps/orchestrator/python", "apps/python").sort());
});

test("a worker starts from the bundle", async () => {
  const emulator = await startEmulator();
  onTestFinished(emulator.close);
  const run = writeRun(scratch(), "run", trainingRun({ steps: 1, episodesPerStep: 1 }));
  const { status, stderr } = await episodekit(["push", run, "--sink", "platform,route=legacy"], { env: emulator.env });
  expect(status, stderr).toBe(0);
  expect(stderr).not.toContain("no worker would start");
  expect(emulator.episodeIds().sort()).toEqual(["eval-0-0", "train-1-0"]);
});
