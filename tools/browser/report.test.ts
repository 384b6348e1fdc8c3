import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { episodekit, quizRecord, scratch, writeRun } from "@episodekit/testkit";
import { simulateRun } from "@episodekit/testkit/simulate";
import { expect, test } from "vitest";
import { column, open, region, textOf } from "./viewing.ts";

async function report(paths, ...flags) {
  const out = join(scratch(), "report.html");
  const { status, stderr } = await episodekit(["view", ...paths, "--out", out, ...flags], {
    env: { HERON: "Project Heron" },
  });
  expect(status, stderr).toBe(0);
  return { stderr, page: await open(pathToFileURL(out).href, { offline: true }), html: readFileSync(out, "utf8") };
}

test("a report opens from disk, redacted, with its text as text, and can be searched and compared", async () => {
  const markup = "</script><!--<script>alert(1)</script><img class=planted src=x onerror=alert(2)>";
  const saying = (id, content, reward) => quizRecord(id, { reward, messages: [{ role: "assistant", content }] });
  const dir = scratch();
  const paths = [
    writeRun(dir, "a", [saying("plain", "hay", 1), saying("odd", `${markup} of Project Heron`, 0)]),
    writeRun(dir, "b", [saying("other", "hay", 1)]),
  ];
  const { page, stderr, html } = await report(paths, "--secret-env", "HERON");
  expect(stderr).toContain("Redacted 1 listed secret");
  expect(html).not.toContain("Heron");
  await textOf(region(page, "Reward")).toContain("0.500");
  await page.getByRole("link", { name: "Compare" }).click();
  await textOf(region(page, "B minus A")).toContain("+0.500");
  await page.getByRole("link", { name: "Runs" }).click();
  await column(region(page, "Runs"), 3).toEqual(["1.000", "0.500"]);
  await page.getByRole("link", { name: "Episodes" }).click();
  for (const [condition, notice] of [
    ["task.levle=1", 'No episode of this report has "task.levle"'],
    ["info.mood=1", 'This report does not hold "info.mood"'],
  ]) {
    await page.getByLabel("Where").fill(condition);
    await textOf(page.getByRole("alert")).toContain(notice);
  }
  await page.getByLabel("Where").fill("");
  await page.getByLabel("Search messages").fill("planted");
  await column(region(page, "Episodes"), 1).toEqual(["odd"]);
  await page.locator(".row-link").click();
  await textOf(page.locator(".assistant pre")).toContain(markup);
  expect(await page.locator(".planted").count()).toBe(0);
});

test("a report that keeps a sample says so, and its findings still lead to their episodes", async () => {
  const size = { steps: 20, groups: 8, groupSize: 4, envs: 1 };
  const { records } = simulateRun({ seed: 1, trouble: "error-spike", size });
  const { page, stderr } = await report([writeRun(scratch(), "run", records)], "--max-mb", "0.6");
  expect(stderr).toMatch(new RegExp(`kept \\d+ of ${records.length} transcripts`));
  await textOf(page.getByRole("main")).toMatch(new RegExp(`transcripts of \\d+ of ${records.length} episodes`));
  await textOf(region(page, "Failed")).toContain(`of ${records.length} episodes`);
  await region(page, "Findings")
    .getByRole("link", { name: /^\d+ episodes$/ })
    .first()
    .click();
  await column(region(page, "Episodes"), 4).toSatisfy((cells) => cells.length > 0 && !cells.includes("ok"));
  await page.goBack();
  await region(page, "Findings")
    .getByRole("link", { name: /^episode-/ })
    .last()
    .click();
  await textOf(region(page, "Episode")).toContain("Episode failed");
});
