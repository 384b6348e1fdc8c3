// What docs/viewer.md shows. Each runs only when its variable is set.
import { scratch, trainingRun, writeRun } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { open, region, textOf, view } from "./viewing.ts";

const { FIRST_ROWS_OF, SCREENSHOT_TO } = process.env;

test.runIf(FIRST_ROWS_OF)("a large run shows rows before it has been read", async () => {
  const started = performance.now();
  const { url } = await view([FIRST_ROWS_OF]);
  const page = await open(`${url}#view=episodes`);
  await page.locator(".row-link").first().waitFor();
  console.log(`First rows ${Math.round(performance.now() - started)} ms after the command was started.`);
  await textOf(region(page, "Episodes")).toContain("so far");
});

test.runIf(SCREENSHOT_TO)("the picture of the overview", async () => {
  const { url } = await view([writeRun(scratch(), "grpo-8b", trainingRun())]);
  const page = await open(url, { viewport: { width: 1280, height: 912 } });
  await region(page, "Reward by step").waitFor();
  await expect.poll(() => page.locator("[aria-busy=true]").count()).toBe(0);
  await textOf(page.getByRole("banner")).not.toContain("reading");
  await page.screenshot({ path: SCREENSHOT_TO });
});
