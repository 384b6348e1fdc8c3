// What the viewer's docs show. Each runs only when its variable is set.
import { readFileSync } from "node:fs";
import { scratch, writeRun } from "@episodekit/testkit";
import { simulateRun } from "@episodekit/testkit/simulate";
import { expect, test } from "vitest";
import { open, region, textOf, view } from "./viewing.ts";

const { FIRST_ROWS_OF, SCREENSHOT_TO } = process.env;

async function settled(page) {
  await region(page, "Findings").waitFor();
  await expect.poll(() => page.locator("[aria-busy=true]").count(), { timeout: 540_000, interval: 1000 }).toBe(0);
}

test.runIf(FIRST_ROWS_OF)("a large run shows rows before it has been read", async () => {
  const started = performance.now();
  const since = () => `${((performance.now() - started) / 1000).toFixed(1)} s after the command was started`;
  const { url, pid } = await view([FIRST_ROWS_OF]);
  const page = await open(`${url}#view=episodes`);
  await page.locator(".row-link").first().waitFor();
  console.log(`First rows ${since()}.`);
  await textOf(region(page, "Episodes")).toContain("so far");

  await page.goto(`${url}#by=task`);
  await settled(page);
  const [, kibibytes] = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"));
  console.log(`The whole overview, with findings, ${since()}. Peak memory ${Math.round(kibibytes / 1024)} MiB.`);
});

test.runIf(SCREENSHOT_TO)("the picture of the overview", async () => {
  const size = { steps: 60, groups: 8, groupSize: 4, envs: 1 };
  const { records } = simulateRun({ seed: 5, trouble: "reward-split", size });
  const page = await open((await view([writeRun(scratch(), "grpo-8b", records)])).url, {
    viewport: { width: 1280, height: 912 },
  });
  await settled(page);
  await textOf(page.getByRole("banner")).not.toMatch(/reading|updating/);
  await page.screenshot({ path: SCREENSHOT_TO });
});
