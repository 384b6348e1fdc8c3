import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { readAt, readMetrics } from "@episodekit/reader";
import { contractTests } from "@episodekit/reader/testing";
import { codeBlocks, fixture, root } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import { builtinSources, loadSources } from "../src/index.ts";
import { file, jsonl, read, tree } from "./helpers.ts";

const guide = readFileSync(join(root, "docs/guides/writing-a-source.md"), "utf8");
const [example] = codeBlocks(guide, "js file=quiz.mjs");
const [quiz] = codeBlocks(guide, "json file=quiz.jsonl");
const builtin = (name) => builtinSources.find((source) => source.name === name);

describe.each([
  ["inspect", "inspect/0.3.20.json"],
  ["inspect", "inspect/0.3.299.eval"],
  ["harbor", "harbor"],
  ["nemo-gym", "gym-rollouts.jsonl"],
  ["trl", "trl/completions"],
])("%s, on %s,", (name, log) => {
  for (const rule of contractTests({ source: builtin(name), log: fixture(`other-tools/${log}`) }))
    test(rule.name, rule.run);
});

test("the guide's source reads its log, compressed too, and keeps the contract", async () => {
  const dir = tree({
    "quiz.mjs": example,
    "logs/a.log": gzipSync(`${quiz}{torn\n`),
    good: quiz.replace(/.*7\+8.*\n/, ""),
  });
  const { runs, items, traces, problems } = await read(join(dir, "logs"), join(dir, "quiz.mjs"));
  expect(traces.map(({ rewards }) => rewards.right.score)).toEqual([1, 0]);
  expect(problems).toEqual(["3: it has no reply", expect.stringMatching(/^4: not valid JSON/)]);
  expect(runs).toMatchObject([{ source: { name: "quiz" }, environments: ["sums"] }]);
  expect(await readAt(runs[0], items[1].location)).toEqual(items[1].episode);

  const [source] = await loadSources(["./quiz.mjs"], { cwd: dir });
  for (const { run } of contractTests({ source, log: join(dir, "good") })) await run();
});

test.each([
  ["gives the same episodes each time", { id: () => String(Math.random()) }],
  ["each with an id of its own", { id: () => "same" }],
  ["does not take", { recognizes: () => true }],
  ["leaves the log", { touch: (path) => writeFileSync(`${path}.seen`, "") }],
])("the rule %j fails a source that breaks it", async (rule, { id, touch, recognizes }) => {
  const source = {
    name: "bad",
    apiVersion: 1,
    recognizes: recognizes ?? (({ name }) => name === "log"),
    *read({ path }) {
      touch?.(path);
      for (const idx of [1, 2]) yield { episode: { id: id?.(), task: { type: "T", data: { idx } }, traces: [] } };
    },
  };
  const tests = contractTests({ source, log: file("text") });
  await expect(tests.find(({ name }) => name.includes(rule)).run()).rejects.toThrow();
});

test("what a source gets wrong costs one record, or the rest of one file", async () => {
  const source = {
    name: "folder",
    apiVersion: 1,
    recognizes: ({ names }) => names?.includes("a"),
    files: () => ["a", "b"],
    metrics: () => [{ step: 1, values: { loss: 2 } }],
    *read(log) {
      yield { episode: { task: { type: "T", data: { name: log.name } }, ok: "perhaps", traces: [] } };
      yield null;
      yield { episode: { task: { type: "T", data: { name: log.name } }, traces: [] } };
      log.at("../outside");
    },
  };
  const { runs, episodes, problems } = await read(tree({ a: "", b: "" }), source);
  expect(episodes.map(({ task }) => task.data.name)).toEqual(["a", "b"]);
  expect(problems.map((problem) => problem.slice(0, 1)).join("")).toBe("124124");
  expect(problems[2]).toContain("outside the log's folder");
  expect((await readMetrics(runs[0]).next()).value).toEqual({ type: "metrics", step: 1, values: { loss: 2 } });
});

test.each([
  ["./gone.mjs", "there is no file"],
  ["./empty.mjs", "default export"],
  ["./quiz.mjs,a=1", "takes no options"],
  ["inspect,rewards=x", "no option rewards. It takes reward"],
  ["inspekt", "the built-in sources are inspect"],
])("%s is refused with its cause", async (spec, message) => {
  const cwd = tree({ "empty.mjs": "export {}", "quiz.mjs": example });
  await expect(loadSources([spec], { cwd })).rejects.toThrow(message);
});

test("a module's version changes with a file that it imports", async () => {
  const cwd = tree({ "quiz.mjs": `import "./rules.mjs";\n${example}`, "rules.mjs": "" });
  const version = async () => (await loadSources(["./quiz.mjs"], { cwd }))[0].version;
  const before = await version();
  tree({ "rules.mjs": "// edited" }, cwd);
  expect(await version()).not.toBe(before);
});

test("a search finds other tools' logs beside ours, under any name, and leaves training data alone", async () => {
  const ours = jsonl({ id: "e", task: { type: "T", data: {} }, traces: [], input: 1, output: 1, score: 1, step: 1 });
  const dir = tree({
    "logs/a.eval": readFileSync(fixture("other-tools/inspect/0.3.60.eval")),
    "gym/results.jsonl": readFileSync(fixture("other-tools/gym-rollouts.jsonl")),
    "ours.jsonl": ours,
    "run/traces.jsonl": ours,
    "run/trajectory.json": { schema_version: "ATIF-v1.7", agent: {}, steps: [] },
    "run/copy.jsonl": readFileSync(fixture("other-tools/gym-rollouts.jsonl")),
    "sft.jsonl": jsonl({ messages: [{ role: "user", content: "Hi" }] }),
  });
  const names = async (...specs) => (await read(dir, ...specs)).runs.map(({ source }) => source?.name ?? "ours");
  expect(await names()).toEqual(["nemo-gym", "inspect", "ours", "ours"]);
  expect(await names("chat")).toContain("chat");
});

test("ids stay as they are, since the state of a push relies on them", async () => {
  const paths = [
    ...["inspect/0.3.20.json", "gym-rollouts.jsonl", "trl"].map((name) => fixture(`other-tools/${name}`)),
    file(jsonl({ input: "a", output: "b", score: 1, step: 1 })),
    file(jsonl({ messages: [{ role: "user", content: "a" }] })),
    file({ schema_version: "ATIF-v1.0", agent: {}, steps: [{ source: "user", message: "a" }] }),
  ];
  const ids = [];
  for (const path of paths) ids.push((await read(path)).episodes[0].id);
  expect(ids).toMatchInlineSnapshot(`
    [
      "e777bce29e06c4b696ce1ce8b35df626",
      "9ea339cdb6bb43ffe053a6006881ac0b",
      "bae2b17ad97fc5b7f6ed2f9f7091366d",
      "b6865b9dede23555736916b8803816f9",
      "229ad9e71eb189312eed1f4b59ef189a",
      "92dbe68fba66616f550b414fb3878260",
    ]
  `);
});
