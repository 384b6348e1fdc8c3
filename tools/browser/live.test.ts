import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { episodekit, quizRecord, scratch, writeRun } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { column, open, region, textOf, view } from "./viewing.ts";

const lines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

test("the page equals stats while a writer appends, annotates and resumes", async () => {
  const dir = join(scratch(), "training");
  const [stream, annotations] = ["stream", "annotations/orch"].map((name) => {
    mkdirSync(join(dir, "monitors/file/traces", name), { recursive: true });
    return join(dir, "monitors/file/traces", name, "00000.jsonl");
  });
  const arrived = (id, step, reward) =>
    quizRecord(id, {
      reward,
      run: { type: "train", id: "r", work: { type: "train", step } },
      trace: { info: { kind: "train", arrival: { step } } },
    });
  const shipped = (id, step) => ({ version: 1, trace_id: `${id}-trace`, info: { advantage: 0.75, ship: { step } } });
  const first = [arrived("a", 1, 1), arrived("b", 1, 0), arrived("c", 1, 0)];
  writeFileSync(stream, lines(first));

  const { url } = await view([dir]);
  const page = await open(`${url}#by=step`);
  async function equalsStats(rewards) {
    const stats = JSON.parse((await episodekit(["stats", dir, "--by", "step", "--json"])).stdout);
    expect(stats.by.step.map((step) => step.avg_reward)).toEqual(rewards);
    const table = region(page, "By step");
    await column(table, 1).toEqual(stats.by.step.map((step) => step.label));
    await column(table, 2).toEqual(stats.by.step.map((step) => String(step.episodes)));
    await column(table, 4).toEqual(rewards.map((reward) => reward.toFixed(3)));
    await textOf(region(page, "Reward")).toMatch(
      new RegExp(`^Reward ${stats.avg_reward.toFixed(3)} .*over ${stats.traces} traces`),
    );
    await textOf(region(page, "Reward by step")).toContain(`train ${rewards.at(-1).toFixed(3)}`);
  }
  await equalsStats([1 / 3]);
  const episode = await open(`${url}#episode=a`);
  await textOf(region(episode, "Episode")).toContain("step 1 (train)");

  appendFileSync(stream, lines([arrived("d", 2, 0), arrived("e", 3, 1)]));
  await equalsStats([1 / 3, 0, 1]);

  writeFileSync(annotations, lines([shipped("a", 2)]));
  await equalsStats([0, 0.5, 1]);
  await textOf(region(episode, "Episode")).toContain("step 2 (train)");

  // A resume goes back to step 2, and drops what came after it.
  rmSync(annotations);
  writeFileSync(stream, lines([...first.slice(1), arrived("f", 2, 0.25)]));
  await equalsStats([0, 0.25]);
  await textOf(episode.getByRole("alert")).toBe('This run has no episode "a".');
});

test("the runs are ranked, sorted and searched, and one that starts later is taken in", async () => {
  const dir = scratch();
  function start(name, model, reward, day) {
    mkdirSync(join(dir, name));
    const trace = { agent: { config: { model } }, timing: { start: Date.UTC(2026, 2, day, 12) / 1000 } };
    // The second environment starts too late for a look at the first records to find it.
    const env = (idx) => ({ id: idx < 30 ? "quiz" : "essay" });
    const record = (_, idx) => quizRecord(`${name}${idx}`, { idx, env: env(idx), reward: reward(idx), trace });
    writeRun(join(dir, name), "traces", Array.from({ length: 40 }, record));
  }
  start("one", "model-one", (idx) => Number(idx % 10 === 0), 3);
  start("two", "model-two", (idx) => Number(idx > 0), 1);
  start("three", "model-three", () => 1, 2);
  const page = await open((await view([dir])).url, { timezoneId: "UTC" });
  const runs = region(page, "Runs");
  await column(runs, 2).toEqual(["three", "two", "one"]);
  await column(runs, 1).toEqual(["1", "1", "3"]);
  await textOf(runs.locator("tbody tr").nth(1)).toMatch(
    /^1 two 0.983 .* 1.000 0.967 0 0% 2026-03-01 12:00 model-two quiz, essay eval \S+ kB \S+\/two$/,
  );
  await runs.getByRole("link", { name: "Date" }).click();
  await column(runs, 2).toEqual(["one", "three", "two"]);
  await page.getByLabel("Search runs").pressSequentially("essay MODEL-T");
  await column(runs, 2).toEqual(["three", "two"]);
  start("later", "model-tall", () => 0, 4);
  await column(runs, 1).toEqual(["3", "1", "1"]);
  await runs.getByRole("link", { name: "later" }).click();
  await textOf(page.getByRole("banner")).toContain("model-tall on quiz, essay 40 episodes");
});

test("standard input is followed and searched", async () => {
  const input = new PassThrough();
  const saying = (id) => quizRecord(id, { messages: [{ role: "assistant", content: `I am ${id}` }] });
  input.write(lines([saying("early")]));
  const page = await open(`${(await view(["-"], { input })).url}#view=episodes&text=am+late`);
  await textOf(page.getByRole("main")).toContain("No episode matches.");
  input.end(lines([saying("late")]));
  await page.getByRole("link", { name: "late" }).click();
  await textOf(page.getByRole("main")).toMatch(/I am late.*stdin:2/);
});
