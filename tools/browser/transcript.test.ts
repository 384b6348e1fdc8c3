import { fixture, quizRecord, scratch, writeRun } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { column, open, region, textOf, view } from "./viewing.ts";

const said = (content, role = "assistant") => ({ role, content });
const traceOf = (name, messages, rest = {}) => ({
  ...quizRecord(name, { messages, ...rest }).traces[0],
  agent: { name, config: {} },
});

/** Whether the element is what a click at its middle would reach. */
const inView = (locator) =>
  expect.poll(() =>
    locator.evaluate((element) => {
      const { x, y, width, height } = element.getClientRects()[0];
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }),
  );

test("a search shows an excerpt, opens each match in view, and keeps the tabs there", async () => {
  const filler = Array.from({ length: 60 }, (_, at) => said(`Step ${at}\n`.repeat(1 + (at % 9))));
  const traces = [
    traceOf("asker", [said("Nothing here")]),
    traceOf("solver", [...filler, said(`${"hay ".repeat(3000)}the golden\nNeedle lies here`), ...filler]),
    traceOf("judge", [], { trace: { errors: [{ type: "E", message: "failed", traceback: "at golden needle" }] } }),
  ];
  const page = await open(
    `${(await view([writeRun(scratch(), "run", [quizRecord("e", { traces })])])).url}#view=episodes&text=golden+needle`,
  );
  await textOf(region(page, "Episodes")).toContain("hay the golden Needle lies here");
  await textOf(page.locator("mark")).toBe("golden Needle");
  await page.locator(".row-link").click();

  const current = page.locator("mark.current");
  await region(page, "Agent: solver").waitFor();
  await inView(current).toBe(true);
  await inView(page.getByRole("link", { name: "asker" })).toBe(true);
  await page.keyboard.press("n");
  await textOf(current).toBe("golden needle");
  await inView(current).toBe(true);
  await page.keyboard.press("n");
  await textOf(current).toBe("golden Needle");
});

test("keys that are pressed while episodes load all count, and Enter on Next stays on Next", async () => {
  const path = writeRun(
    scratch(),
    "run",
    Array.from({ length: 9 }, (_, at) => quizRecord(`e${at + 1}`)),
  );
  const page = await open((await view([path])).url);
  await region(page, "Reward").waitFor();
  await page.route("**/api/**", (route) => setTimeout(() => route.continue().catch(() => {}), 150));
  for (const key of ["2", "j", "j", "Enter", "j", "j", "j", "k"]) await page.keyboard.press(key);
  await textOf(page.getByRole("main")).toMatch(/4 of 9.*id e4/);
  await page.getByRole("link", { name: "Next" }).focus();
  for (let times = 0; times < 3; times++) await page.keyboard.press("Enter");
  await textOf(page.getByRole("main")).toMatch(/7 of 9.*id e7/);
  await textOf(page.locator(":focus")).toBe("Next");
});

test("a short id opens an episode, with its solvers numbered and a sub-agent where it began", async () => {
  const page = await open(`${(await view([fixture("cases/side-branch/in.jsonl")])).url}#episode=f7aac53365dc`);
  await textOf(page.getByRole("navigation", { name: "Agents" })).toBe("solver 1 · reward 1 solver 2 · reward 1 judge");
  await textOf(page.locator(".message > header > :last-child")).toBe("0 1 2 3 4 5 6");
  await textOf(page.getByRole("main")).toContain("1 of 1");
});

test("a text screen keeps its columns, and an episode without traces has its whole prompt", async () => {
  const screen = [`i   |${" ".repeat(150)}|end`, `WWW |${"#".repeat(150)}|end`].join("\n");
  const prompt = `${"A long question. ".repeat(40)}THE END`;
  const records = [
    quizRecord("screen", { messages: [said(screen, "user")] }),
    quizRecord("bare", { traces: [], task: { type: "Task", data: { system_prompt: "Be brief.", prompt } } }),
  ];
  const page = await open(`${(await view([writeRun(scratch(), "run", records)])).url}#episode=screen&text=end`);
  await expect.poll(() => page.locator("mark").count()).toBe(2);
  const [top, bottom] = await Promise.all((await page.locator("mark").all()).map((mark) => mark.boundingBox()));
  expect(bottom.x).toBeCloseTo(top.x, 0);
  expect(bottom.y - top.y).toBeLessThan(20);
  await page.keyboard.press("j");
  await textOf(page.locator(".message pre")).toBe(`Be brief. ${prompt}`);
});

test("a group's attempts stand side by side with their advantages, and lead to their coloured tokens", async () => {
  const attempt = (id, group, reward, advantage) => {
    const tokens = { token_ids: [11, 12, 13], mask: [false, true, true], logprobs: [-0.01, -3], entropies: [0.1, 2] };
    const reply = {
      parent: 0,
      sampled: true,
      message: said(`Reply of ${id}`),
      ...tokens,
      trainer_logprobs: [-0.5, -3],
    };
    // One has its advantage only on its tokens.
    const perToken = id === "better" ? { advantages: [advantage, advantage] } : undefined;
    const nodes = [{ message: said("The question", "user") }, { ...reply, ...perToken }];
    return quizRecord(id, { reward, group: { id: group }, trace: { nodes, info: perToken ? {} : { advantage } } });
  };
  const records = [attempt("worse", "g1", 0, -0.5), attempt("apart", "g2", 1, 0), attempt("better", "g1", 1, 0.5)];
  const page = await open(`${(await view([writeRun(scratch(), "run", records)])).url}#episode=worse`);
  await page.getByRole("link", { name: "Its group" }).click();
  await textOf(page.locator(".message pre")).toBe("The question Reply of better Reply of worse");
  await textOf(region(page, "better")).toContain("reward 1.000 advantage +0.500");
  await textOf(region(page, "worse")).toContain("reward 0.000 advantage -0.500");
  expect((await region(page, "worse").boundingBox()).y).toBe((await region(page, "better").boundingBox()).y);

  await page.getByRole("link", { name: "worse" }).click();
  const tokens = page.locator(".tokens > span");
  const strengths = () =>
    tokens.evaluateAll((all) =>
      all.map(({ style }) => Math.round(Number(/[\d.]+(?=%)/.exec(style.backgroundColor) ?? 0))),
    );
  const expected = {
    logprob: [0, 1, 52],
    advantage: [0, 55, 55],
    mask: [0, 28, 28],
    entropy: [0, 3, 55],
    mismatch: [0, 55, 0],
  };
  for (const [signal, shares] of Object.entries(expected)) {
    await page.getByLabel("Colour tokens by").selectOption(signal);
    await expect.poll(strengths).toEqual(shares);
  }
  await textOf(tokens).toBe("11 12 13");
  expect(await tokens.nth(1).getAttribute("title")).toContain("mismatch -0.49");
  await page.getByLabel("Colour tokens by").focus();
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "← Episode", exact: true }).click();
  await page.getByRole("link", { name: "← Episodes" }).click();
  await column(region(page, "Episodes"), 1).toEqual(["worse", "apart", "better"]);
});

test("a failure opens on its agent, tools read as text, a match is found from another branch, and equal rewards may be favoured", async () => {
  const failed = (type, message) => ({ trace: { ok: false, errors: [{ type, message }] } });
  const written = String.raw`{"code": "a = 1\nprint(\"hi\")", "id": 12345678901234567890, "edits": [{"old": "x\ny"}]}`;
  const tools = [
    { ...said(null), tool_calls: [{ id: "c", name: "run", arguments: written }] },
    said("\u001b[1;31mFAILED\u001b[0m test_sum", "tool"),
    said(JSON.stringify({ stdout: "\u001b[32mone\u001b[0m\ntwo" }), "tool"),
  ];
  const traces = [
    traceOf("solver", [], failed("EpisodeFailed", "Another trace of the episode failed.")),
    traceOf("judge", tools, failed("ProviderError", "down")),
  ];
  const nodes = [
    { message: said("Go", "user") },
    ...["hay", "needle"].map((text) => ({ parent: 0, message: said(text) })),
  ];
  const run = { type: "train", id: "r", work: { type: "train", step: 1 } };
  const attempt = (id, advantage) => quizRecord(id, { run, group: { id: "g" }, trace: { nodes, info: { advantage } } });
  const records = [quizRecord("failure", { ok: false, traces }), attempt("long", -0.25), attempt("short", 0.25)];
  const { url } = await view([writeRun(scratch(), "run", records)]);
  const page = await open(`${url}#episode=failure`);
  await region(page, "Agent: judge").waitFor();
  expect(await page.locator(".call dt, .call dd").allTextContents()).toEqual([
    "code",
    'a = 1\nprint("hi")',
    "id",
    "12345678901234567890",
    "edits[0].old",
    "x\ny",
  ]);
  expect(await page.locator(".tool pre").allTextContents()).toEqual(["FAILED test_sum", "one\ntwo"]);

  await page.goto(`${url}#run=run&episode=long&where=assistant~needle&branch=1`);
  await textOf(page.locator(".message pre")).toBe("Go hay");
  await page.keyboard.press("n");
  await textOf(page.locator("mark.current")).toBe("needle");
  await page.keyboard.press("g");
  await textOf(page.getByRole("main")).toMatch(/baseline 1.000 .* their advantages differ.* short .* long /);
});
