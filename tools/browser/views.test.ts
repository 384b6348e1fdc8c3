import { appendFileSync } from "node:fs";
import { fixture, quizRecord, scratch, trainingRun, writeRun } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { column, open, region, textOf, view } from "./viewing.ts";

const [singleA, singleB, multi] = ["single-a", "single-b", "multi"].map((name) => fixture(`sample-run/${name}`));

test("the overview has a run's figures, and an error leads to its episodes", async () => {
  const page = await open((await view([multi])).url);
  await textOf(region(page, "Reward")).toBe("Reward 0.545 ± 0.178 over 22 trainable traces");
  await textOf(region(page, "Failed")).toBe("Failed 41.7% 5 of 12 episodes");
  await textOf(region(page, "By agent")).toContain("solver 11 22 0.545 0.178 0.333 13.6% 9.1% 1,910 $0.0034");
  const histogram = region(page, "Reward per trace").getByRole("img");
  expect(await histogram.getAttribute("aria-label")).toBe("0: 10 (45.5%); 1: 12 (54.5%)");

  await page.getByRole("link", { name: "ProviderError 429" }).click();
  await column(region(page, "Episodes"), 1).toEqual(["7b2b6a4c2d0b"]);
});

test("curves keep training and evaluation apart, and lead to a step by keyboard or pointer", async () => {
  const path = writeRun(scratch(), "training", trainingRun({ steps: 12, episodesPerStep: 8 }));
  const page = await open((await view([path])).url);
  const points = (title, kind) =>
    expect.poll(
      async () => (await region(page, title).locator(`.${kind} polyline`).getAttribute("points")).split(" ").length,
    );
  await points("Reward by step", "train").toBe(12);
  await points("Failed by step", "eval").toBe(2);

  const curve = region(page, "Reward by step");
  await curve.getByRole("link").focus();
  await textOf(curve).toContain("step 12");
  await page.keyboard.press("ArrowLeft");
  await textOf(curve).toContain("step 11");
  await page.keyboard.press("Enter");
  await column(region(page, "Episodes"), 2).toEqual(Array(8).fill("11"));

  await page.goBack();
  await curve.getByRole("link").click({ position: { x: 52, y: 60 } });
  await column(region(page, "Episodes"), 2).toEqual(Array(8).fill("eval 0"));
});

test("the table filters, searches and sorts, and its address shows another person the same rows", async () => {
  const page = await open(`${(await view([singleB, singleA])).url}#view=episodes`);
  const table = region(page, "Episodes");
  await page.getByLabel("Run", { exact: true }).selectOption("single-a");
  await page.getByLabel("Status").selectOption("failed");
  await column(table, 1).toEqual(["9146fc0212db", "72ad04ec71fe", "fb277ab98740"]);
  await page.getByLabel("Search messages").fill("[FLAKY]");
  await page.keyboard.press("Enter");
  await column(table, 1).toEqual(["9146fc0212db", "72ad04ec71fe"]);
  await table.getByRole("link", { name: "Tokens" }).click();
  await table.locator("[aria-sort=ascending]").getByRole("link", { name: "Tokens" }).click();
  await column(table, 1).toEqual(["72ad04ec71fe", "9146fc0212db"]);

  const theirs = await open((await view([singleA])).url + new URL(page.url()).hash);
  await column(region(theirs, "Episodes"), 1).toEqual(["72ad04ec71fe", "9146fc0212db"]);

  await page.getByLabel("Min reward").fill("much");
  await page.keyboard.press("Enter");
  await textOf(page.getByRole("alert")).toBe('"much" is not a number.');
  await page.getByRole("link", { name: "Clear" }).click();
  await textOf(table).toContain("1 to 24 of 24 episodes");
});

test("a long run comes in pages, which the keys cross, also after a dropdown or a group", async () => {
  const records = Array.from({ length: 52 }, (_, number) => quizRecord(`e${number}`));
  const page = await open(`${(await view([writeRun(scratch(), "long", records)])).url}#view=episodes`);
  await page.getByRole("link", { name: "Next" }).first().click();
  await column(region(page, "Episodes"), 1).toEqual(["e50", "e51"]);

  await page.getByLabel("Status").focus();
  for (const key of ["j", "k"]) await page.keyboard.press(key);
  await textOf(page.locator(":focus")).toBe("e49");
  await page.keyboard.press("j");
  await textOf(page.locator(":focus")).toBe("e50");
  for (const key of ["j", "Enter", "g"]) await page.keyboard.press(key);
  await textOf(page.getByRole("main")).toContain("1 to 50 of 52 attempts");
  await page.keyboard.press("Escape");
  await textOf(page.getByRole("main")).toContain("52 of 52");
  await page.keyboard.press("Escape");
  await textOf(page.locator(":focus")).toBe("e51");
  await page.getByLabel("Status").focus();
  await page.keyboard.press("/");
  expect(await page.locator(":focus").getAttribute("aria-label")).toBe("Search messages");
});

test("a transcript has its agents, reasoning, tool calls, errors and branches", async () => {
  const { url } = await view([multi, singleA]);
  const page = await open(`${url}#run=multi&episode=7b2b6a4c2d0b4fce9788e298ec6521ea`);
  const messages = page.getByRole("article");
  await textOf(messages).toContain("Trace error: ProviderError 500 upstream 500");
  await page.getByRole("link", { name: "solver 2 · reward 1" }).click();
  await textOf(messages).toContain("Reasoning Use the tool. Calls add call_187 a 61 b 7");
  await page.getByRole("link", { name: "judge" }).click();
  await textOf(region(page, "Agent: judge")).toContain("tiny-judge · not trainable");

  await page.goto(`${url}#run=single-a&episode=c18dc83886bc4b13813a0d36aea69d2e`);
  await textOf(page.getByRole("heading", { level: 3 })).toBe("Branch 2 continues from message 0");
  await page.getByRole("link", { name: "Branch 2" }).click();
  await textOf(messages.locator("pre")).toBe("Reply with the number only. Summary so far: the tool returned 42 42");
});

test("two runs are compared, and a task leads to its episodes in either", async () => {
  const page = await open(`${(await view([singleA, singleB])).url}#view=compare`);
  await textOf(region(page, "B minus A")).toBe("B minus A +0.375 95% interval +0.054 to +0.696");
  await page.getByRole("link", { name: "Swap" }).click();
  await textOf(region(page, "B is worse than A.")).toContain("p = 0.0301");
  await region(page, "Tasks").getByRole("link", { name: "0.250" }).click();
  await column(region(page, "Episodes"), 3).toEqual(["failed", "ok", "failed", "ok"]);
});

test("a growing run appears without a reload, bad lines too, until the viewer stops", async () => {
  const path = writeRun(scratch(), "live", []);
  const viewer = await view([path]);
  const page = await open(viewer.url);
  await textOf(page.getByRole("main")).toContain("This run has no episodes yet.");
  appendFileSync(path, `${JSON.stringify(quizRecord("first"))}\n`);
  await textOf(region(page, "Reward")).toContain("1.000");

  await page.keyboard.press("2");
  await column(region(page, "Episodes"), 1).toEqual(["first"]);
  appendFileSync(path, `not json\n${JSON.stringify(quizRecord("second"))}\n`);
  await column(region(page, "Episodes"), 1).toEqual(["first", "second"]);
  await textOf(page.getByRole("main")).toContain("1 line could not be read");

  await viewer.stop();
  await textOf(page.getByRole("alert")).toContain("The viewer is not answering");
});

test("the keyboard alone searches, opens episodes, steps through them and goes back", async () => {
  const page = await open((await view([singleA])).url);
  await region(page, "Reward").waitFor();
  await page.keyboard.press("2");
  await page.keyboard.press("/");
  await page.keyboard.type("61 + 7\n");
  await column(region(page, "Episodes"), 1).toHaveLength(4);
  for (const key of ["j", "j", "Enter"]) await page.keyboard.press(key);
  await textOf(page.getByRole("main")).toMatch(/2 of 4.*084f17b06303/);
  await page.keyboard.press("j");
  await textOf(page.getByRole("main")).toMatch(/3 of 4.*72ad04ec71fe/);
  await page.keyboard.press("Escape");
  await column(region(page, "Episodes"), 1).toHaveLength(4);
  await textOf(page.locator(":focus")).toBe("72ad04ec71fe");
});

test("the theme follows the system, unless another is chosen", async () => {
  const page = await open((await view([singleA])).url, { colorScheme: "dark" });
  const red = () =>
    expect.poll(() => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0])));
  await red().toBeLessThan(50);
  await page.getByRole("button", { name: "Theme: auto" }).click();
  await red().toBeGreaterThan(200);
  await page.reload();
  await page.getByRole("button", { name: "Theme: light" }).waitFor();
  await red().toBeGreaterThan(200);
});
