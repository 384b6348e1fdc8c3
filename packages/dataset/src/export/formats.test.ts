import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Readable } from "node:stream";
import { buffer, text } from "node:stream/consumers";
import { readParquet } from "@episodekit/parquet";
import {
  episodeRecord,
  fixture,
  nodeRecord as node,
  readLines,
  scratch,
  taskRecord,
  traceRecord,
} from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import { openDataset } from "../index.ts";

async function exported(path, options) {
  const result = (await openDataset(path)).export(options);
  const lines = (await text(result)).split("\n").slice(0, -1);
  expect(result.summary.rows).toBe(lines.length - Number(options.format === "csv"));
  return {
    lines,
    ...result.summary,
    get rows() {
      return lines.map((line) => JSON.parse(line));
    },
  };
}

function saved(episodes, metrics = "") {
  const dir = scratch();
  writeFileSync(join(dir, "traces.jsonl"), episodes.map((episode) => `${JSON.stringify(episode)}\n`).join(""));
  writeFileSync(join(dir, "metrics.jsonl"), metrics);
  return dir;
}

/** An episode whose one trace gave this reply to task `idx`. */
const attempt = (reply, score, { idx = 0, group = "g", prompt = "Q", ...fields } = {}) =>
  episodeRecord(
    [
      traceRecord({
        nodes: [node(null, "user", prompt), node(0, "assistant", reply)],
        rewards: { r: score === null ? null : { score } },
        ...fields,
      }),
    ],
    { task: taskRecord({ idx }), group: group && { id: group } },
  );

const replies = ({ rows }) => rows.map(({ messages }) => messages.at(-1).content);
const NEXT = fixture("next-release/records/run");

describe("sft", () => {
  test.each([
    ["cases/sft-keeps-errored-rows", 1, { "failed-trace": 1 }, { includeFailed: true }],
    ["cases/failed-but-scored/in.jsonl", 0, { "failed-trace": 1 }, { includeFailed: true }],
    ["next-release/records/run", 9, { "dropped-trace": 2 }, { includeDropped: true }],
  ])("of %s leaves out and counts what failed or was dropped, unless asked", async (name, length, notes, asking) => {
    const result = await exported(fixture(name), { format: "sft" });
    expect([result.lines.length, result.notes]).toEqual([length, notes]);
    expect((await exported(fixture(name), { format: "sft", ...asking })).lines).toHaveLength(
      length + Object.values(notes)[0],
    );
  });

  test("has the thinking, tool_use, tool_result and refusal parts of classic rows", async () => {
    const paths = ["thinking-parts-dropped", "odd-v0-parts"].map((name) => fixture(`cases/${name}/in.jsonl`));
    const { rows, notes } = await exported(paths, { format: "sft", dialect: "trl" });
    const calling = (name, args) => [{ function: { name, arguments: args } }];
    expect(rows[0].messages[1]).toMatchObject({
      content: "One moment.",
      reasoning_content: "Check the book.",
      tool_calls: calling("look", { page: 3 }),
    });
    expect(rows[2].messages.slice(1)).toMatchObject([
      { content: "answer one", reasoning_content: "SECRET THOUGHT", tool_calls: calling("calc", { x: 1 }) },
      { role: "tool", tool_call_id: "t1", content: "RESULT 7" },
      { content: "final", reasoning_content: "BLOCK THOUGHT" },
    ]);
    expect(rows[3].messages[1].content).toBe("I cannot help with that");
    expect([rows.length, notes]).toEqual([4, { "part-dropped": 1, "unread-turn": 1 }]);
  });

  test("takes the best of each task among the traces that can be trained on, in the order of the input", async () => {
    const run = saved([
      attempt("a", 0.5),
      attempt("other task", 0.1, { idx: 1 }),
      attempt("b", 0.5),
      attempt("failed", 1, { ok: false }),
      attempt("unscored", null),
      attempt("c", 0.75, { group: "h" }),
    ]);
    const result = await exported(run, { format: "sft", bestPerTask: 2 });
    expect(replies(result)).toEqual(["a", "other task", "c"]);
    expect(result.notes).toEqual({ "failed-trace": 1, unscored: 1, "not-best": 1 });
    await expect(exported(run, { format: "sft", bestPerTask: 0 })).rejects.toThrow("a whole number from 1");
  });
});

describe("training data", () => {
  const inCase = (name, options) => exported(fixture(`cases/${name}/traces.jsonl`), options);
  const calling = (id, args, result = "ok") => ({
    tools: [{ name: "calc", parameters: { default: "2024-01-01" } }],
    nodes: [
      node(null, "user", "Q"),
      node(0, "assistant", null, { tool_calls: [{ id, name: "calc", arguments: args }] }),
      node(1, "tool", "7", { tool_call_id: id }),
      node(2, "assistant", result),
    ],
  });

  test("has none of a training run's evaluations, unless they are asked for", async () => {
    const plain = await inCase("sft-eval-leak", { format: "sft" });
    const asked = await inCase("sft-eval-leak", { format: "sft", kind: "eval" });
    expect([plain.lines.length, plain.notes, asked.lines.length]).toEqual([1, { evaluation: 1 }, 1]);
    expect(plain.lines).not.toEqual(asked.lines);
    expect((await inCase("sft-eval-leak", { format: "dpo" })).notes.evaluation).toBe(1);
  });

  test.each([{}, { bestPerTask: 2 }, { withIds: true }])("has no row twice, with %j", async (options) => {
    const result = await inCase("sft-duplicates", { format: "sft", ...options });
    expect([replies(result), result.notes]).toEqual([["It is noon.", "Noon, by the table."], { "repeated-row": 6 }]);
  });

  test("takes rows that differ only in the ids of calls for the same", async () => {
    const run = saved([attempt("", 1, calling("a", "{}")), attempt("", 0, calling("b", "{}"))]);
    expect((await exported(run, { format: "sft" })).notes).toEqual({ "repeated-row": 1 });
    expect((await inCase("dpo-differs-only-in-call-id", { format: "dpo" })).lines).toEqual([]);
    const later = saved([attempt("", 1, calling("a", "{}", "7")), attempt("", 0, calling("b", "{}", "8"))]);
    expect((await exported(later, { format: "dpo" })).rows[0].rejected).toEqual([{ role: "assistant", content: "8" }]);
  });

  test("has no best attempt that failed, unless a minimum reward allows it", async () => {
    const run = saved([attempt("right", 1), attempt("wrong", 0), attempt("lost", 0, { idx: 1 })]);
    const result = await exported(run, { format: "sft", bestPerTask: 2 });
    expect([replies(result), result.notes]).toEqual([["right"], { "no-success": 1, "not-best": 2 }]);
    expect(replies(await exported(run, { format: "sft", bestPerTask: 1, minReward: 0 }))).toEqual(["right", "lost"]);
  });

  test("can say where each row came from", async () => {
    const episodes = [attempt("a", 1, { id: "t1" }), attempt("b", 0, { id: "t2" })].map((episode, index) => ({
      ...episode,
      id: `e${index + 1}`,
      task: { ...episode.task, key: "k" },
    }));
    const [sft, dpo] = await Promise.all(
      ["sft", "dpo"].map((format) => exported(saved(episodes), { format, withIds: true })),
    );
    expect(sft.lines[0]).toContain('],"episode_id":"e1","trace_id":"t1","task_key":"k","reward":1.0}');
    expect(dpo.rows).toMatchObject([
      { task_key: "k", chosen_episode_id: "e1", chosen_reward: 1, rejected_episode_id: "e2", rejected_reward: 0 },
    ]);
  });

  test("holds out whole tasks, and the same ones from any run", async () => {
    async function split(tasks) {
      const episodes = tasks.flatMap((idx) => ["a", "b"].map((reply) => attempt(reply, 1, { idx, prompt: `${idx}` })));
      let held = "";
      const writeHoldout = async (bytes) => {
        held = await text(bytes);
      };
      const { lines, notes } = await exported(saved(episodes), { format: "sft", holdout: 0.25, writeHoldout });
      const tasksOf = (rows) => new Set(rows.map((line) => Number(JSON.parse(line).messages[0].content)));
      const [train, holdout] = [lines, held.trim().split("\n")].map(tasksOf);
      expect([train.size + holdout.size, notes["held-out"]]).toEqual([tasks.length, 2 * holdout.size]);
      return [...holdout];
    }
    const all = Array.from({ length: 200 }, (_, idx) => idx);
    const held = await split(all);
    expect(Math.abs(held.length - 50)).toBeLessThan(15);
    expect(await split(all.slice(100))).toEqual(held.filter((idx) => idx >= 100));
    expect(await split(all.filter((idx) => !held.includes(idx)).slice(0, 2))).toHaveLength(1);
  });

  test("gives a condition the episodes that it gives every other question", async () => {
    const solver = (name) => traceRecord({ nodes: [node(null, "user", "Q"), node(0, "assistant", name)] });
    const run = saved([episodeRecord([solver("a"), solver("b")]), episodeRecord([solver("c")])]);
    expect(replies(await exported(run, { format: "sft", where: ["turns>1"] }))).toEqual(["a", "b"]);
  });

  test("for TRL, has as text the tools, and the arguments that datasets would change", async () => {
    const run = saved(['{"x":0.5,"s":"1e-12"}', '{"x":1e-12}'].map((args) => attempt("", 1, calling("c", args))));
    const { rows, notes } = await exported(run, { format: "sft", dialect: "trl" });
    const written = rows.map(({ messages }) => messages[1].tool_calls[0].function.arguments);
    expect([written, notes]).toEqual([[{ x: 0.5, s: "1e-12" }, '{"x":1e-12}'], { "arguments-as-text": 1 }]);
    expect(JSON.parse(rows[0].tools)[0].function.parameters).toEqual({ default: "2024-01-01" });
  });

  test("for prime-rl, leaves few-shot turns out of the loss", async () => {
    const example = { ...node(0, "assistant", "4"), sampled: false };
    const nodes = [node(null, "user", "2 + 2"), example, node(1, "user", "3 + 3"), node(2, "assistant", "6")];
    const { rows, notes } = await exported(saved([attempt("", 1, { nodes })]), { format: "sft", dialect: "prime-rl" });
    expect([rows[0].message_loss_mask, notes]).toEqual([[0, 0, 0, 1], {}]);
  });
});

describe("dpo", () => {
  const pairs = ({ rows }) => rows.map(({ chosen, rejected }) => [chosen[0].content, rejected[0].content]);

  test("pairs the best and the worst of a group, if they are far enough apart", async () => {
    const run = saved([
      attempt("middle", 0.2),
      attempt("near", 1, { group: "h" }),
      attempt("worst", 0.1),
      attempt("dropped", 0, { dropped: "tampered" }),
      attempt("nearer", 0.9, { group: "h" }),
      attempt("best", 0.3),
    ]);
    const result = await exported(run, { format: "dpo", minGap: 0.2 });
    const turn = (content) => [{ role: "assistant", content }];
    expect(result.rows).toEqual([
      { prompt: [{ role: "user", content: "Q" }], chosen: turn("best"), rejected: turn("worst") },
    ]);
    expect(result.notes).toEqual({ "dropped-trace": 1, "not-paired": 1, "no-gap": 1 });
    expect(pairs(await exported(run, { format: "dpo" }))).toEqual([
      ["best", "worst"],
      ["near", "nearer"],
    ]);
  });

  test.each([
    ["task", attempt("b", 0, { idx: 1 }), { "lone-attempt": 2 }],
    ["prompt", attempt("b", 0, { prompt: "Q, with a hint" }), { "lone-attempt": 2 }],
    ["agent", attempt("b", 0, { agent: { config: {}, name: "critic" } }), { "lone-attempt": 2 }],
    ["set of tools", attempt("b", 0, { tools: [{ name: "calc" }] }), { "no-pair": 1 }],
    ["reward alone", attempt("a", 0), { "no-pair": 1 }],
    ["reply alone", attempt("b", 1), { "no-gap": 1 }],
  ])("makes no pair with an attempt of another %s", async (_, other, notes) => {
    const result = await exported(saved([attempt("a", 1), other]), { format: "dpo" });
    expect([result.lines, result.notes]).toEqual([[], notes]);
  });

  test("without groups, pairs within a run and never across runs", async () => {
    const [good, bad] = [attempt("a", 1, { group: null }), attempt("b", 0, { group: null })];
    expect(pairs(await exported(saved([good, bad]), { format: "dpo" }))).toEqual([["a", "b"]]);
    expect(pairs(await exported([saved([good]), saved([bad])], { format: "dpo" }))).toEqual([]);
  });
});

test("training-parquet has no dropped trace, unless asked, and no judge in a dropped solver's place", async () => {
  const solver = (id, score, dropped) => traceRecord({ id, rewards: { r: { score } }, dropped });
  const judge = traceRecord({ id: "judge", agent: { name: "judge", trainable: false, config: {} } });
  const run = saved([
    episodeRecord([solver("cheat", 1, "hack"), solver("honest", 0.5)], { id: "mixed" }),
    episodeRecord([solver("alone", 1, "hack"), judge], { id: "judged" }),
  ]);
  async function read(options) {
    const result = (await openDataset(run)).export({ format: "training-parquet", ...options });
    const path = join(scratch(), "rows.parquet");
    writeFileSync(path, await buffer(result));
    const episodes = await Readable.from((await openDataset(path)).episodes()).toArray();
    return [episodes.map(({ episode }) => episode.traces.map(({ id }) => id).join()), result.summary.notes];
  }
  expect(await read()).toEqual([["honest"], { "dropped-trace": 2 }]);
  expect(await read({ includeDropped: true })).toEqual([["cheat,honest", "alone,judge"], {}]);
});

test("episodes are the lines that the filters keep, byte for byte", async () => {
  const { lines, notes } = await exported(NEXT, { format: "episodes", dropped: true });
  expect(lines).toEqual(readLines(join(NEXT, "traces.jsonl")).slice(1, 3));
  expect(notes).toEqual({ filtered: 9 });
});

test("episodes keep the kind and step that only their folder gave, and the step of their dispatch", async () => {
  const dir = scratch();
  const run = { type: "train", id: "r", work: { type: "train", step: 1 } };
  for (const folder of ["step_2/train/all", "step_3/eval/all"]) {
    const records = [
      episodeRecord([traceRecord({ id: `${folder}a` })], { id: `${folder}a` }),
      episodeRecord([traceRecord({ id: `${folder}b` })], { id: `${folder}b`, run }),
      episodeRecord([], { id: `${folder}c` }),
    ];
    mkdirSync(join(dir, folder), { recursive: true });
    writeFileSync(join(dir, folder, "traces.jsonl"), records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  }
  const places = async (path) => {
    const found = [];
    for await (const { kind, step } of (await openDataset(path)).episodes()) found.push([kind, step]);
    return found;
  };
  const { rows } = await exported(dir, { format: "episodes" });
  expect(await places(saved(rows))).toEqual(await places(dir));
  expect(rows[1].run).toEqual(run);
});

test("numbers keep their spelling where they are written, although most episodes are not read exactly", async () => {
  const dir = scratch();
  const task = { type: "T", key: "k", data: { answer: "ANSWER" } };
  const trace = { task, tools: [{ name: "calc", parameters: { maximum: "MAXIMUM" } }], metrics: { turns: 1 } };
  const line = JSON.stringify({ ...attempt("a", 1, trace), task });
  const path = join(dir, "traces.jsonl");
  writeFileSync(path, line.replaceAll('"ANSWER"', "2.0").replace('"MAXIMUM"', "18446744073709551617"));
  expect((await exported(path, { format: "sft" })).lines[0]).toContain('"maximum":18446744073709551617');
  expect((await exported(path, { format: "csv" })).lines[1]).toContain('"2.0","a","{""r"":1.0}","{""turns"":1.0}"');
});

describe("redaction", () => {
  const leaking = () => {
    const agent = { config: { client: { api_key: "MADEUP-4471" } } };
    return saved([attempt("It is MADEUP-4471.", 1, { agent })], '{"step": 1, "size of /home/kim/env": 2}\n');
  };

  test.each(["samples", "sft", "episodes", "csv"])("%s is redacted and counted, unless told not to", async (format) => {
    const { lines, redaction } = await exported(leaking(), { format });
    expect(lines.join()).toContain("It is [REDACTED].");
    expect(lines.join()).not.toContain("MADEUP");
    expect(redaction).toMatchObject({ checked: 1, episodes: 1, replacements: { key: 2 } });
    const plain = await exported(leaking(), { format, redact: false });
    expect([plain.lines.join(), plain.redaction]).toEqual([expect.stringContaining("It is MADEUP"), null]);
  });

  test("so are the names of metrics", async () => {
    const { lines, redaction } = await exported(leaking(), { format: "csv", table: "metrics" });
    expect([lines[1], redaction.replacements.home]).toEqual([expect.stringContaining("/home/[REDACTED]/env"), 1]);
  });
});

describe("tables", () => {
  const call = (id, name) => ({ id, name, arguments: "{}" });
  const trace = traceRecord({
    id: "t",
    nodes: [
      node(null, "user", "Q"),
      node(0, "assistant", null, { tool_calls: [call("c0", "read"), call("c1", "lost")] }),
      node(1, "tool", "page", { tool_call_id: "c0" }),
      node(2, "assistant", null, { tool_calls: [call("c1", "add")] }),
      node(3, "tool", "=1+1", { tool_call_id: "c1" }),
    ],
    calls: [
      { model: "m", error: { type: "ProviderError", message: "busy", status_code: 429 } },
      {
        node: 1,
        model: "m",
        finish_reason: "tool_calls",
        usage: { prompt_tokens: 9, completion_tokens: 2 },
        time: { start: 1, end: 3 },
      },
    ],
    info: { effective: true, advantage: 1, ship: { step: 7 } },
    dropped: "tampered",
    extra_usage: [0.25, 0.5].map((cost) => ({ prompt_tokens: 1, completion_tokens: 1, cost })),
  });
  const run = { type: "train", id: "r", work: { type: "train", step: 5, policy: { start: 4, end: 5 } } };
  const episode = episodeRecord([trace], { id: "e", run, task: { ...taskRecord(), key: "k" } });
  const KEYS = '"e","t","r","train",7,"","k","agent"';
  const csv = async (table, dir = saved([episode])) => (await exported(dir, { format: "csv", table })).lines;
  /** The rows without the columns that every table ends with. */
  async function own(table) {
    const dir = saved([episode]);
    return (await csv(table, dir)).slice(1).map((line) => line.slice(0, line.indexOf(`,"${basename(dir)}","${dir}"`)));
  }

  test("that of traces ends with what a training run is judged by", async () => {
    const [header, row] = await csv(undefined);
    expect(header).toMatch(/,metrics,policy_version,staleness,effective,dropped,judge_cost,run_name,/);
    expect(row).toMatch(/,4,2,true,"tampered",0\.75,/);
  });

  test("a dropped trace has no reward", async () => {
    const [header, ...rows] = await csv("traces", saved([attempt("a", 1), attempt("b", 1, { dropped: "tampered" })]));
    const at = header.split(",").indexOf("reward");
    expect(rows.map((row) => row.split(",")[at])).toEqual(["1.0", ""]);
  });

  test("that of calls has the failed ones too", async () => {
    expect(await own("calls")).toEqual([
      `${KEYS},0,,"m",,,,,,,,,"ProviderError","busy",429`,
      `${KEYS},1,1,"m","tool_calls",9,2,,,,1970-01-01T00:00:01.000Z,2.0,,,`,
    ]);
  });

  test("that of tool calls gives each its own result, even if ids repeat", async () => {
    expect(await own("tool-calls")).toEqual([
      `${KEYS},1,"c0",,"read","{}","page"`,
      `${KEYS},1,"c1",,"lost","{}",`,
      `${KEYS},3,"c1",,"add","{}","'=1+1"`,
    ]);
  });

  test("that of messages has each node once", async () => {
    const rows = await own("messages");
    expect([rows.length, rows[0], ...rows.slice(3)]).toEqual([
      5,
      `${KEYS},0,,"user",false,"Q",,,,`,
      `${KEYS},3,2,"assistant",true,,,"[{""id"":""c1"",""name"":""add"",""arguments"":""{}""}]",,`,
      `${KEYS},4,3,"tool",false,"'=1+1",,,"c1",`,
    ]);
  });

  test("they end with the run, the task's fields and those that are named, each in a type that holds all its values", async () => {
    const dir = saved(
      [
        { level: 1, mixed: 1, tags: ["a"], meta: { hard: true } },
        { level: 2.5, mixed: "x", story: "long ".repeat(50) },
      ].map((data, index) => ({ ...attempt("a", index, { info: { source: "web" } }), task: { type: "T", data } })),
    );
    const fields = ["turns", "rewards.r", "info.source", "reward"];
    const bytes = await buffer((await openDataset(dir)).export({ format: "parquet", fields }));
    const run = { run_name: basename(dir), run_path: dir };
    const expected = [
      [1, "1", '["a"]', true, null, 1, 0, "web"],
      [2.5, "x", null, null, "long ".repeat(50), 1, 1, "web"],
    ];
    const names = ["level", "mixed", "tags", "meta.hard", "story"]
      .map((name) => `task.${name}`)
      .concat(fields.slice(0, 3));
    const columns = Object.fromEntries([...Object.keys(run), ...names].map((name) => [name, "string"]));
    const rows = await Readable.from(readParquet(bytes, columns)).toArray();
    expect(rows.map(Object.values)).toEqual(expected.map((cells) => [...Object.values(run), ...cells]));

    const [header] = (await exported(dir, { format: "csv", fields })).lines;
    expect(header.replaceAll('"', "").split(",judge_cost,")[1]).toBe(Object.keys(columns).join());
    await expect(exported(dir, { format: "csv", fields: ["task.levle"] })).rejects.toThrow("task.levle");
  });

  test("that of metrics has a row for each value, counts a bad line, and takes no filter", async () => {
    const dir = saved(
      [episode],
      '{"step": 1, "time": 2, "loss": 0.5, "kl": 1, "producer": "trainer"}\n[\n{"loss": 0.25}\n',
    );
    const { lines, notes } = await exported(dir, { format: "csv", table: "metrics" });
    expect(lines).toEqual([
      "run,step,time,name,value,producer,run_name",
      `"${dir}",1,1970-01-01T00:00:02.000Z,"loss",0.5,"trainer","${basename(dir)}"`,
      `"${dir}",1,1970-01-01T00:00:02.000Z,"kl",1.0,"trainer","${basename(dir)}"`,
      `"${dir}",,,"loss",0.25,,"${basename(dir)}"`,
    ]);
    expect(notes).toEqual({ unread: 1 });
    await expect(exported(dir, { format: "csv", table: "metrics", ok: true })).rejects.toThrow(
      "filters choose episodes",
    );
  });
});
