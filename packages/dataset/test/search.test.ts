import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fixture, quizRecord, scratch, writeRun } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import { openDataset, UsageError } from "../src/index.ts";
import { all, bytesIn, freshCache, lines, ON_WORKERS } from "./helpers.ts";

const listed = async (path, filter, options) =>
  (await all((await openDataset(path, options)).list(filter))).map((row) => row.episode_id);

/** `calls` are pairs of a tool and its arguments as Python's `json.dumps` writes them. */
function agentRecord(id, calls, { result = "ok", reply = "Done.", ...fields } = {}) {
  const tool_calls = calls.map(([name, written], at) => ({ id: `c${at}`, name, arguments: written }));
  const messages = [
    { role: "system", content: "Be careful." },
    { role: "user", content: "Tidy up. Never say sorry." },
    ...(calls.length > 0 ? [{ role: "assistant", reasoning_content: "Let me cheat.", tool_calls }] : []),
    ...tool_calls.map((call) => ({ role: "tool", tool_call_id: call.id, content: result })),
    { role: "assistant", content: reply },
  ];
  return quizRecord(id, { messages, ...fields });
}

const agents = () =>
  writeRun(scratch(), "agents", [
    agentRecord("echo", [["bash", String.raw`{"cmd": "echo \"done\"\nls"}`]]),
    agentRecord("accent", [["write", String.raw`{"text": "caf\u00e9"}`]], {
      result: String.raw`{"out": "na\u00efve"}`,
    }),
    agentRecord("both", [
      ["bash", '{"cmd": "ls"}'],
      ["write", '{"text": "rm -rf /"}'],
    ]),
    agentRecord("remove", [["bash", '{"cmd": "rm  -rf /tmp"}']], { result: "Permission denied" }),
    agentRecord("none", [], {
      reply: "<think>Sorry</think>",
      trace: { calls: [{ node: 2, finish_reason: "length" }] },
    }),
  ]);

describe("a search", () => {
  test.each([
    [{ text: 'echo "done"' }, ["echo"]],
    [{ text: "café" }, ["accent"]],
    [{ text: "naïve" }, ["accent"]],
    [{ text: "nls" }, []],
    [{ where: ['tool_arguments~echo "done"'] }, ["echo"]],
    [{ where: ["tool_arguments~CAFÉ"] }, ["accent"]],
    [{ where: ["tool_arguments=ls"] }, ["both"]],
    [{ where: ["tool_arguments=~^rm +-rf"] }, ["both", "remove"]],
    [{ where: ["tool_arguments.bash=~^rm +-rf"] }, ["remove"]],
    [{ where: ["tool_result.bash~denied"] }, ["remove"]],
    [{ where: ["tool_result~naïve"] }, ["accent"]],
    [{ where: ["tool=bash", "tool=write"] }, ["both"]],
    [{ where: ["tool!=bash"] }, ["accent", "none"]],
    [{ where: ["tool!=~^(bash|write)$"] }, ["none"]],
    [{ where: ["tool=null"] }, ["none"]],
    [{ where: ["assistant~sorry"] }, ["none"]],
    [{ where: ["assistant=~sorry"] }, []],
    [{ where: ["assistant~<think>", "user~sorry", "system~careful"] }, ["none"]],
    [{ where: ["reasoning!~cheat"] }, ["none"]],
    [{ where: ["finish_reason=length", "task.prompt=~^Question \\d$"] }, ["none"]],
    [{ where: ["assistant~sorry"], agents: ["judge"] }, []],
  ])("for %j finds %j, in a list and in an export", async (filter, ids) => {
    const path = agents();
    expect(await listed(path, filter)).toEqual(ids);
    const file = await text((await openDataset(path)).export({ format: "episodes", ...filter }));
    expect(file.split("\n").flatMap((line) => (line ? JSON.parse(line).id : []))).toEqual(ids);
  });

  test("for several texts or errors needs each of them", async () => {
    expect(await listed(fixture("cases/repeated-text/traces.jsonl"), { text: ["alpha", "beta"] })).toEqual(["c"]);
    const failing = (id, ...types) => quizRecord(id, { errors: types.map((type) => ({ type, message: "" })) });
    const path = writeRun(scratch(), "errors", [
      failing("a", "Alpha"),
      failing("b", "Beta"),
      failing("c", "Alpha", "Beta"),
    ]);
    expect(await listed(path, { error: ["alpha", "beta"] })).toEqual(["c"]);
  });

  test("in the model's own words passes over the prompt", async () => {
    const dataset = await openDataset(fixture("cases/text-by-role/results.jsonl"));
    expect(await all(dataset.list({ text: "skip(" }))).toHaveLength(2);
    expect(await all(dataset.list({ where: ["assistant~skip("] }))).toMatchObject([{ line: 2 }]);
  });

  test("ends on a pattern that would backtrack for ever, and refuses one that it cannot read", async () => {
    const path = writeRun(scratch(), "long", [agentRecord("long", [], { reply: `${"a".repeat(5000)}!` })]);
    expect(await listed(path, { where: ["assistant=~^(a+)+$"] })).toEqual([]);
    await expect(listed(path, { where: ["assistant=~skip("] })).rejects.toThrow(UsageError);
  });

  test("runs on threads, and leaves no message in the index", async () => {
    const index = freshCache();
    const path = join(scratch(), "large.jsonl");
    writeFileSync(path, lines(0, 40));
    expect(await listed(path, { where: ["assistant=~Reply 3[89]"] }, ON_WORKERS)).toEqual(["e38", "e39"]);
    expect(await listed(path, { sort: "-assistant", limit: 1 })).toEqual(["e39"]);
    expect(existsSync(index) ? bytesIn(index) : 0).toBe(0);
  });
});

test("a text field breaks a run down, and is a column of a table", async () => {
  const dataset = await openDataset(agents());
  const { by } = await dataset.stats({ by: ["tool"] });
  expect(by.tool.map(({ key, episodes }) => [key, episodes])).toEqual([
    ["bash", 3],
    ["write", 2],
    [null, 1],
  ]);
  expect(await text(dataset.export({ format: "csv", fields: ["tool"] }))).toContain('"[""bash"",""write""]"');
});

describe("labels", () => {
  function labelled(...files) {
    const dir = scratch();
    const labels = files.map((content, at) => {
      writeFileSync(join(dir, `labels-${at}`), content);
      return join(dir, `labels-${at}`);
    });
    return openDataset(agents(), { labels });
  }
  const jsonl = [
    { episode_id: "echo", cause: "format, again", score: 0.5, hack: false },
    { episode_id: "remove", cause: "unsafe", score: 10, hack: true },
    { episode_id: "both", cause: null, score: 9 },
    { episode_id: "elsewhere", cause: "unsafe" },
  ].map((row) => JSON.stringify(row));

  test.each([
    ["JSON Lines", `${jsonl.join("\n")}\n`],
    [
      "pandas' CSV",
      ',episode_id,cause,score,hack\n0,echo,"format, again",0.5,False\n1,remove,unsafe,10.0,True\n2,both,,9.0,\n3,elsewhere,unsafe,,\n',
    ],
    [
      "a spreadsheet's CSV",
      "\ufeffMy review;;;\r\n\r\ncause;Episode ID;score;hack\r\nformat, again;echo;0,5;FALSE\r\n;;;\r\nunsafe; remove ;10;TRUE\r\n;both;9\r\nunsafe;elsewhere;#DIV/0!;#N/A\r\n",
    ],
  ])("in %s filter, break down, sort and become columns", async (_, content) => {
    const dataset = await labelled(content);
    const ids = async (question) => (await all(dataset.list(question))).map((row) => row.episode_id);
    expect(await ids({ where: ["labels.hack=true"] })).toEqual(["remove"]);
    expect(await ids({ where: ["labels.score>0"], sort: "-labels.score" })).toEqual(["remove", "both", "echo"]);
    const figures = await dataset.stats({ by: ["labels.cause"] });
    expect(figures.by["labels.cause"].map(({ key }) => key)).toEqual(["format, again", "unsafe", null]);
    expect(figures).toMatchObject({
      unmatched_labels: 1,
      warnings: expect.arrayContaining(["1 labelled id matched no episode."]),
    });
    const table = dataset.export({ format: "csv", where: ["labels.score<1"] });
    expect(await text(table)).toMatch(
      /labels.cause"?,"?labels.score"?,"?labels.hack"?\r?\n.*,"format, again",0.5,false\r?\n$/s,
    );
    expect(table.summary.notes).toEqual({ filtered: 4, "unmatched-label": 1 });
  });

  test("find a row by its derived id, and are redacted in an export", async () => {
    const path = fixture("cases/text-by-role/results.jsonl");
    const [, id] = await listed(path);
    const secret = "a secret of the reviewer";
    const labels = writeRun(scratch(), "labels", [{ episode_id: id, judge: { note: `It printed ${secret}` } }]);
    expect(await listed(path, { where: ["labels.judge.note~printed"] }, { labels })).toEqual([id]);
    const table = await text(
      (await openDataset(path, { labels })).export({ format: "csv", redact: { secrets: [secret] } }),
    );
    expect([table.includes("It printed"), table.includes(secret)]).toEqual([true, false]);
  });

  test.each([
    [["id,cause\necho,format\n"], "has no column episode_id"],
    [["episode_id,cause\necho,format, again\n"], "labels-0:2: more cells than the header has"],
    [["episode_id,cause\necho,a\n,b\n"], "labels-0:3: this row has no episode_id"],
    [
      ["episode_id,cause\necho,a\n", '{"episode_id": "echo", "cause": "b"}'],
      "labels-1:1: episode echo has labels.cause twice",
    ],
    [['{"episode_id": "echo"}\n{"episode_id":'], "labels-0:2: not one JSON object"],
    [[Buffer.from("episode_id,cause\necho,café\n", "latin1")], "is not UTF-8"],
  ])("that cannot be taken are refused with the cause (%#)", async (files, message) => {
    await expect((await labelled(...files)).stats()).rejects.toThrow(message);
  });
});
