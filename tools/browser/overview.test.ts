import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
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
    [1, 2, 3].map((step) => ({ step, "time/step": step / 4, "loss/mean": 1 })),
  );
  const page = await open((await view([dir])).url);
  for (const name of ["correct", "format"])
    await region(page, `Reward: ${name}`).locator(".train polyline").waitFor({ state: "attached" });

  await page.getByRole("checkbox").check();
  await textOf(region(page, "Metric: retries")).toContain("train 2.000");
  await page.getByLabel("Find a metric").fill("TIME");
  await page.keyboard.press("Enter");
  await textOf(region(page, "time/step")).toContain("last step 0.750");
  await textOf(region(page, "loss/mean")).toContain("last step 1.000");

  const findings = region(page, "Findings");
  const [, onset] = /from step (\d+)/.exec(await findings.innerText());
  const curve = region(page, "Failed by step");
  const points = (await curve.locator(".train polyline").getAttribute("points")).split(" ");
  expect(await curve.locator(".onset").getAttribute("transform")).toBe(
    `translate(${points[onset - 1].split(",")[0]} 0)`,
  );

  const all = findings.getByRole("link", { name: /^\d+ episodes$/ }).first();
  const count = await all.innerText();
  await all.click();
  await textOf(region(page, "Episodes")).toContain(`of ${count}`);
  await column(region(page, "Episodes"), 4).not.toContain("ok");
  await page.goBack();
  await findings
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
    await lists(
      region(page, "Output tokens per episode, by step").locator(`.${kind} circle`).last(),
      2,
      Array(4).fill(cell),
    );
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
  await textOf(region(page, "Reward")).toBe("Reward 0.500 (0 to 1) over 2 traces");
  await textOf(region(page, "Tokens")).toBe("Tokens - no usage was recorded");
  await page.getByLabel("Agent", { exact: true }).selectOption("solver");
  await textOf(region(page, "Reward")).toMatch(/^Reward 1.000 .*over 1 trace$/);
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

test("Compare keeps A, B and its filters, shows B's bad lines, and reaches every lost task", async () => {
  const dir = scratch();
  const run = (name, reward) =>
    writeRun(dir, name, [
      ...Array.from({ length: 210 }, (_, idx) => quizRecord(`${name}${idx}`, { idx, reward: reward(idx) })),
      quizRecord("other", { env: { id: "other" }, reward: 9 }),
    ]);
  const paths = [run("a", () => 1), run("unused", () => 1), run("b", (idx) => idx / 210)];
  appendFileSync(paths[2], "not json\n");
  const page = await open(`${(await view(paths)).url}#view=compare`);
  await textOf(page.getByRole("banner")).toContain("quiz, other");
  await page.getByLabel("Run B").selectOption("b");
  await page.getByLabel("Environment").selectOption("quiz");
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
  await textOf(tasks).toContain("101 to 150 of 210");
});

test("several runs share each chart, which can be smoothed, marks what a resume abandoned, and leads to either run", async () => {
  const dir = scratch();
  const steps = [1, 2, 3, 4, 5, 6];
  function start(name, reward, losses) {
    mkdirSync(join(dir, name));
    const run = (step) => ({ type: "train", id: name, work: { type: "train", step } });
    writeRun(
      join(dir, name),
      "traces",
      steps.map((step) => quizRecord(`${name}${step}`, { reward: reward(step), run: run(step) })),
    );
    writeRun(
      join(dir, name),
      "metrics",
      losses.map(([step, loss]) => ({ step, "loss/mean": loss })),
    );
  }
  start("a", (step) => step % 2, [
    [1, 4],
    [2, 9],
    [3, 9],
    [2, 3],
  ]);
  start("b", () => 2, [[1, 7]]);
  const page = await open((await view([dir])).url);
  await page.getByLabel("Draw another run").selectOption("b");
  const curve = region(page, "Reward by step");
  await textOf(curve).toContain("last step a 0.000 b 2.000");
  await textOf(region(page, "loss/mean")).toContain("last step a 3.000 b 7.000 superseded");

  await page.getByLabel("Smoothing").selectOption("Mean of 5 steps");
  const heights = async (line) =>
    (await curve.locator(line).getAttribute("points")).split(" ").map((point) => Number(point.split(",")[1]));
  const [[one, zero], smooth] = [await heights(".run-0 .raw"), await heights(".run-0 .smooth")];
  expect(smooth.map((height) => ((height - zero) / (one - zero)).toFixed(2)).join(" ")).toBe(
    "1.00 0.50 0.67 0.50 0.60 0.40",
  );

  await curve.getByRole("link").focus();
  await page.keyboard.press("ArrowDown");
  await curve.locator(".run-1 circle").waitFor();
  await page.keyboard.press("Enter");
  await column(region(page, "Episodes"), 1).toEqual(["b6"]);
});
