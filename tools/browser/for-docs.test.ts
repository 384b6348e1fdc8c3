// What the viewer's docs show. Each runs only when its variable is set.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { open, region, textOf, view } from "./viewing.ts";

const { FIRST_ROWS_OF, SCREENSHOT_TO } = process.env;

async function settled(page) {
  await region(page, "Findings").waitFor();
  await expect.poll(() => page.locator("[aria-busy=true]").count(), { timeout: 540_000, interval: 1000 }).toBe(0);
}

test.runIf(FIRST_ROWS_OF)("a large run shows its rows, and then its overview", async () => {
  const started = performance.now();
  const since = () => `${((performance.now() - started) / 1000).toFixed(1)} s after the command was started`;
  const { url, pid } = await view([FIRST_ROWS_OF]);
  const page = await open(`${url}#view=episodes`);
  await page.locator(".row-link").first().waitFor();
  console.log(`First rows ${since()}.`);

  await page.goto(`${url}#by=task`);
  await settled(page);
  const [, kibibytes] = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"));
  console.log(`The whole overview, with findings, ${since()}. Peak memory ${Math.round(kibibytes / 1024)} MiB.`);
});

test.runIf(SCREENSHOT_TO)("the picture of the overview", async () => {
  const dir = scratch();
  const recorded = (name) =>
    fileURLToPath(new URL(`../../packages/dataset/test/real-training/${name}`, import.meta.url));
  for (const name of ["judge-hack-strong-1", "healthy-fast-1"]) {
    execFileSync(process.execPath, [recorded("to-run.mjs"), recorded(`${name}.jsonl.gz`), join(dir, name)]);
  }
  const page = await open(`${(await view([dir])).url}#run=judge-hack-strong-1&with=healthy-fast-1&smooth=5`, {
    viewport: { width: 1280, height: 1100 },
  });
  await settled(page);
  await textOf(page.getByRole("banner")).not.toMatch(/reading|updating/);
  await page.screenshot({ path: SCREENSHOT_TO });
});
