import { appendFileSync } from "node:fs";
import { quizRecord, scratch, trainingRun, writeRun } from "@episodekit/testkit";
import { simulateRun } from "@episodekit/testkit/simulate";
import { expect, test } from "vitest";
import { column, open, region, textOf, view } from "./viewing.ts";

test("a finding leads to its episodes, and each reward and logged metric has a curve", async () => {
  const dir = scratch();
  const size = { steps: 20, groups: 8, groupSize: 4, envs: 1 };
  const { records } = simulateRun({ seed: 3, trouble: "error-spike", size });
  for (const { traces } of records) traces[0].metrics = { retries: 2 };
  writeRun(dir, "traces", records);
  writeRun(
    dir,
    "metrics",
    [1, 2, 3].map((step) => ({ step, "optim/grad_norm": step / 4, "loss/mean": 1 })),
  );
  const page = await open((await view([dir])).url);
  for (const name of ["correct", "format"])
    await region(page, `Reward: ${name}`).locator(".train polyline").waitFor({ state: "attached" });

  await page.getByRole("checkbox").check();
  await textOf(region(page, "Metric: retries")).toContain("train 2.000");
  await page.getByLabel("Find a metric").fill("GRAD");
  await page.keyboard.press("Enter");
  await textOf(region(page, "optim/grad_norm")).toContain("last step 0.750");

  await region(page, "Findings")
    .getByRole("link", { name: /^episode-/ })
    .first()
    .click();
  await textOf(region(page, "Episode")).toContain("Episode failed");
});

test("every link lists just what its row or its point counts", async () => {
  const records = trainingRun({ steps: 10, episodesPerStep: 4 }).map((record) => ({
    ...record,
    ok: true,
    traces: [{ ...record.traces[0], ok: true, errors: [] }],
  }));
  const failing = (id, message) => quizRecord(id, { ok: false, idx: 5, errors: [{ type: "E", message }] });
  const other = quizRecord("other-env", { idx: 5, env: { id: "other" } });
  const path = writeRun(scratch(), "run", [...records, failing("short", "no"), failing("long", "no way"), other]);
  const page = await open(`${(await view([path])).url}#by=step`);
  const table = region(page, "Episodes");
  async function lists(link, number, cells) {
    await link.click();
    await column(table, number).toEqual(cells);
    await page.goBack();
  }
  await lists(region(page, "Errors").getByRole("link").first(), 1, ["short"]);
  await lists(region(page, "By step").getByRole("link", { name: "train 10" }), 2, Array(4).fill("10"));
  await lists(region(page, "By step").getByRole("link", { name: "eval 10" }), 2, Array(4).fill("eval 10"));
  for (const [kind, cell] of [
    ["train", "10"],
    ["eval", "eval 10"],
  ]) {
    await lists(region(page, "Tokens per episode, by step").locator(`.${kind} circle`).last(), 2, Array(4).fill(cell));
  }
  await page.getByRole("link", { name: "task", exact: true }).click();
  await lists(region(page, "By task").getByRole("link", { name: "other #5" }), 1, ["other-env"]);
  await page.goto(`${page.url()}&episode=other-env`);
  await lists(page.getByRole("link", { name: "Every episode of this task" }), 1, ["other-env"]);
});

test("the tiles count only the agent that is chosen", async () => {
  const trace = (name, score) => ({ ...quizRecord(name, { reward: score }).traces[0], agent: { name, config: {} } });
  const path = writeRun(scratch(), "run", [quizRecord("e", { traces: [trace("asker", 0), trace("solver", 1)] })]);
  const page = await open((await view([path])).url);
  await textOf(region(page, "Reward")).toBe("Reward 0.500 over 2 traces");
  await page.getByLabel("Agent", { exact: true }).selectOption("solver");
  await textOf(region(page, "Reward")).toBe("Reward 1.000 over 1 trace");
});

test("a tap opens the step under the finger, and a drag lets the mouse reach each of 1,000 steps", async () => {
  const records = Array.from({ length: 1000 }, (_, at) =>
    quizRecord(`s${at + 1}`, { run: { type: "train", id: "r", work: { type: "train", step: at + 1 } } }),
  );
  const page = await open((await view([writeRun(scratch(), "long", records)])).url, { hasTouch: true });
  const curve = region(page, "Reward by step");
  async function placeOf(step) {
    await expect.poll(() => page.locator("[aria-busy=true]").count()).toBe(0);
    const { x, y } = await curve.getByRole("link").boundingBox();
    const points = (await curve.locator("polyline").getAttribute("points")).split(" ");
    const [first] = /(?<=steps=)\d+/.exec(page.url()) ?? [1];
    return [x + Number.parseFloat(points[step - first]), y + 60];
  }
  await curve.waitFor();
  await page.touchscreen.tap(...(await placeOf(300)));
  await column(region(page, "Episodes"), 1).toEqual([expect.stringMatching(/^s(29[7-9]|30[0-3])$/)]);
  await page.goBack();

  await curve.waitFor();
  await page.mouse.move(...(await placeOf(480)));
  await page.mouse.down();
  await page.mouse.move(...(await placeOf(540)), { steps: 4 });
  await page.mouse.up();
  await textOf(region(page, "Failed")).toMatch(/ of [56]\d episodes/);
  await page.mouse.click(...(await placeOf(501)));
  await column(region(page, "Episodes"), 1).toEqual(["s501"]);
});

test("a filter that is typed takes effect by itself", async () => {
  const path = writeRun(scratch(), "run", [quizRecord("high"), quizRecord("low", { reward: 0 })]);
  const page = await open(`${(await view([path])).url}#view=episodes`);
  await page.getByLabel("Where").pressSequentially("rewards.correct<1");
  await column(region(page, "Episodes"), 1).toEqual(["low"]);
  await page.goBack();
  await column(region(page, "Episodes"), 1).toEqual(["high", "low"]);
  expect(await page.getByLabel("Where").inputValue()).toBe("");
});

test("Compare keeps A and B, shows B's bad lines, and reaches every lost task", async () => {
  const dir = scratch();
  const run = (name, reward) =>
    writeRun(
      dir,
      name,
      Array.from({ length: 210 }, (_, idx) => quizRecord(`${name}${idx}`, { idx, reward: reward(idx) })),
    );
  const paths = [run("a", () => 1), run("unused", () => 1), run("b", (idx) => idx / 210)];
  appendFileSync(paths[2], "not json\n");
  const page = await open(`${(await view(paths)).url}#view=compare`);
  await page.getByLabel("Run B").selectOption("b");
  await textOf(page.getByRole("main")).toContain("B: 1 line could not be read");

  const tasks = region(page, "Tasks");
  await tasks.getByRole("link", { name: "Lost 210" }).click();
  await tasks.getByRole("link", { name: "Next" }).focus();
  for (const first of [51, 101]) {
    await page.keyboard.press("Enter");
    await textOf(tasks).toContain(`${first} to`);
  }
  await tasks.getByRole("link", { name: "0.500" }).click();
  await column(region(page, "Episodes"), 1).toEqual(["b105"]);
  await page.getByRole("link", { name: "Compare" }).click();
  await textOf(region(page, "Reward of A")).toBe("Reward of A 1.000 a");
  await textOf(region(page, "Reward of B")).toBe("Reward of B 0.498 b");
});
