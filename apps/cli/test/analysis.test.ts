import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { episodekit, fixture, quizRecord, readJsonl, readLines, scratch, writeRun } from "@episodekit/testkit";
import { describe, expect, onTestFinished, test } from "vitest";

const [singleA, singleB, multi] = ["single-a", "single-b", "multi"].map((name) => fixture(`sample-run/${name}`));
const vectors = fixture("conformance/episode-0.3.1");

const lines = (text) => text.trimEnd().split("\n");
const json = async (...args) => lines((await episodekit([...args, "--json"])).stdout).map((line) => JSON.parse(line));
const squeezed = async (...args) => (await episodekit(args)).stdout.replace(/ +/g, " ");

test("rank prints a leaderboard, and stats of unlike runs leads with a row for each", async () => {
  const dir = scratch();
  const run = (model, solved, tasks = 20) => {
    const trace = { agent: { config: { model } } };
    const record = (_, idx) => quizRecord(`${model}${idx}`, { idx, reward: +(idx < solved), trace });
    return writeRun(dir, model, Array.from({ length: tasks }, record));
  };
  const [good, bad, early] = [run("good", 18), run("bad", 4), run("early", 2, 2)];
  const [ranks, stats, worse, better] = await Promise.all([
    squeezed("rank", good, bad, early, "--by", "model"),
    squeezed("stats", good, bad),
    episodekit(["compare", good, bad, "--fail-if-worse"]),
    episodekit(["compare", good, bad, "--fail-if-worse", "0.6"]),
  ]);
  expect(ranks).toMatch(/\n 1 good 0.900 .*\n 2 bad 0.200 .* -0.700 .*\n - early \(1.000\) .* 18 /);
  expect(stats).toMatch(/^2 runs of different models.*\n.*\n bad\S* 20 20 0.200 .*\n good\S* 20 20 0.900 /);
  expect(stats).not.toContain("pass@k");
  expect([worse.status, worse.stderr, better.status]).toEqual([1, expect.stringContaining("B is worse than A"), 0]);
});

describe("stats", () => {
  test("--json has Python's figures", async () => {
    const [stats] = await json("stats", `${vectors}/episodes.jsonl`, "--rules", "0.3");
    const expected = readJsonl(`${vectors}/expected.jsonl`).map((line) => line.aggregates);
    const total = (key) => expected.reduce((sum, episode) => sum + episode[key], 0);
    const counts = ["num_turns", "num_input_tokens", "num_output_tokens", "num_total_tokens"];
    expect(stats).toMatchObject({
      episodes: expected.length,
      traces: total("num_traces"),
      rejected: 0,
      ...Object.fromEntries(counts.map((key) => [key, total(key)])),
      ...JSON.parse(readFileSync(`${vectors}/run-metrics.json`, "utf8")),
    });
  });

  test("--json is one line that has every row of long breakdowns", async () => {
    const keys = Array.from({ length: 120 }, (_, index) => `task-${index}`);
    const records = keys.map((key, idx) => quizRecord(key, { idx }));
    const all = await json("stats", writeRun(scratch(), "run", records), "--by", "task", "--by", "kind");
    expect(all).toHaveLength(1);
    expect(all[0].by.task.map((row) => row.key).sort()).toEqual(keys.sort());
    expect(all[0].by.kind).toMatchObject([{ episodes: 120 }]);
  });

  test("the text gives each figure with what it was taken over, and each agent's cost", async () => {
    const text = await squeezed("stats", multi);
    expect(text).toContain("Reward 0.545 ± 0.178 mean of 22 trainable traces (3 unscored, as 0)");
    expect(text).toContain("Failed 41.7% 5 of 12 episodes; 1 without a trace");
    expect(text).toContain("1 1 episode EnvError: Panel.run(): RuntimeError: fixture file is missing");
    expect(text).toMatch(/judge 11 11 - - - 0% 0% 396 - .*\n solver 11 22 0.545 .* \$0.0034/);
  });

  test("a bad line is counted and makes the status 1, and no traces make no mean", async () => {
    const { status, stdout } = await episodekit(["stats", "-", "--json"], { input: "{nope\n" });
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      episodes: 0,
      rejected: 1,
      avg_reward: null,
      usage: null,
      pass_at_k: {},
    });
  });
});

describe("list", () => {
  test("--json has Python's figures for each episode, in order", async () => {
    const rows = await json("list", `${vectors}/episodes.jsonl`, "--rules", "0.3");
    const expected = readJsonl(`${vectors}/expected.jsonl`).map((line) => line.aggregates);
    const keys = Object.keys(expected[0]);
    expect(rows.map((row) => Object.fromEntries(keys.map((key) => [key, row[key]])))).toEqual(expected);
  });

  test("--failed gives a line for each failure, with its cause", async () => {
    expect(lines(await squeezed("list", singleA, "--failed"))).toEqual([
      expect.stringMatching(/^9146fc0212db #4 failed 0.000 0 0 ProviderError: upstream 500/),
      expect.stringMatching(/^72ad04ec71fe #4 failed 0.000 1 60 HarnessError: /),
      expect.stringMatching(/^fb277ab98740 #5 failed 0.000 2 78 TaskError: /),
    ]);
  });
});

describe("filters", () => {
  test("list, stats, export and push keep the same episodes", async () => {
    const dir = scratch();
    const chosen = [singleA, "--ok", "--no-truncated", "--tasks", "4,5", "--max-reward", "0"];
    const [rows, [stats], [pushed]] = await Promise.all([
      json("list", ...chosen),
      json("stats", ...chosen),
      json("push", ...chosen, "--sink", `file,dir=${dir}/copy`, "--state", `${dir}/state`),
      episodekit(["export", ...chosen, "--format", "samples", "--out", `${dir}/samples.jsonl`]),
    ]);
    expect(rows.map(({ line }) => line)).toEqual([20, 21, 24]);
    expect([stats.episodes, stats.filtered_out, pushed.episodes]).toEqual([3, 21, 3]);
    const ids = rows.map((row) => row.episode_id);
    expect(readJsonl(`${dir}/samples.jsonl`).map((row) => row.episode_id)).toEqual(ids);
    expect(readJsonl(`${dir}/copy/traces.jsonl`).map(({ id }) => id)).toEqual(ids);
  });

  test.each([
    [["--steps", "9..3"], "is not a step"],
    [["--min-reward", "high"], "Expected a number"],
    [["--min-reward", "1", "--max-reward", "0"], "No reward is at least 1"],
  ])("%j cannot start", async (flags, message) => {
    expect(await episodekit(["list", singleA, ...flags])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describe("show", () => {
  test("a transcript has branches, reasoning, tool calls and rewards", async () => {
    expect(await squeezed("show", singleA, "c18dc838")).toMatch(
      /reasoning\n │ Use the tool.\n calls add call_25\n │ \{"a": 40.*Branch 2 of 2 continues from message 0.*reward correct 1.000/s,
    );
  });

  test("a filter or a line chooses the episode, and --json is the record", async () => {
    const [failed, fifth] = await Promise.all([
      squeezed("show", multi, "--failed"),
      episodekit(["show", singleA, "--line", "5", "--json"]),
    ]);
    expect(failed).toContain("Episode error: EnvError\n │ Panel.run(): RuntimeError: fixture file is missing");
    expect(fifth.stdout).toBe(`${readLines(join(singleA, "traces.jsonl"))[4]}\n`);
  });

  test("a whole id wins over a longer one, and a start that several share is refused", async () => {
    const path = writeRun(
      scratch(),
      "run",
      ["ep-10", "ep-11", "ep-1"].map((id) => quizRecord(id)),
    );
    const [whole, shared, absent] = await Promise.all(["ep-1", "ep", "x"].map((id) => episodekit(["show", path, id])));
    expect(whole.stdout).toMatch(/^Episode ep-1 /);
    expect(shared).toMatchObject({ status: 2, stderr: expect.stringContaining("such as ep-10 and ep-11") });
    expect(absent).toMatchObject({ status: 2, stderr: expect.stringContaining("has no episode with the id x") });
  });
});

test("no command lets a control character of a record reach the terminal", async () => {
  const odd = "\x1b[2J\x9b\r\b\u202e";
  const error = { type: odd, message: odd, traceback: odd };
  const hostile = (id, reward) =>
    quizRecord(id, {
      reward,
      ok: reward > 0,
      env: { id: odd },
      task: { type: "Task", key: odd, data: { name: odd, prompt: odd, [odd]: odd } },
      messages: [
        { role: odd, name: odd, content: [{ type: odd }, { type: "image_url", image_url: { url: odd } }] },
        {
          role: "assistant",
          content: odd,
          reasoning_content: odd,
          tool_calls: [{ id: odd, name: odd, arguments: odd }],
        },
      ],
      trace: {
        agent: { name: odd, config: { model: odd } },
        tools: [{ name: odd }],
        errors: [error],
        metrics: { [odd]: 1 },
        info: { [odd]: odd },
        stop_condition: odd,
      },
    });
  const dir = scratch();
  const a = writeRun(dir, "a", [hostile(odd, 0), hostile("ok", 1)]);
  const b = writeRun(dir, "b", [hostile(odd, 1)]);
  const commands = [
    ["stats", a, "--by", "agent,env,model,task"],
    ["list", a],
    ["list", a, "--json"],
    ["show", a],
    ["compare", a, b],
  ];
  for (const { stdout, stderr } of await Promise.all(commands.map((args) => episodekit(args)))) {
    expect(stdout).toContain("\\u001b[2J\\u009b");
    expect(stdout + stderr).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
  }
});

describe("compare", () => {
  test("it gives B minus A, as text and as JSON", async () => {
    const [text, [figures]] = await Promise.all([
      squeezed("compare", singleA, singleB),
      json("compare", singleB, singleA),
    ]);
    expect(text).toContain("B is better than A.\n\nB minus A +0.375 95% interval +0.054 to +0.696");
    expect(figures).toMatchObject({ paired_tasks: 6, mean_difference: -0.375, won: 0, lost: 4 });
  });

  test("it pairs by a field, and refuses one that no task has", async () => {
    const pairing = (field) => episodekit(["compare", singleA, singleB, "--pair-by", field]);
    const [prompt, typo] = await Promise.all([pairing("prompt"), pairing("promt")]);
    expect(prompt.stdout).toContain("6 tasks, by field");
    expect(typo).toMatchObject({ status: 2, stderr: expect.stringContaining('has the field "promt"') });
  });
});

describe("environments that share an id", () => {
  /** Two attempts at each of two tasks, in each environment of `rewards`. */
  function runOf(rewards, more = []) {
    const records = Object.entries(rewards).flatMap(([name, reward]) =>
      [0, 0, 1, 1].map((idx, at) => quizRecord(`${name}-${at}`, { idx, reward, env: { id: "quiz", name } })),
    );
    return writeRun(scratch(), "run", [...records, ...more]);
  }

  test("stats keeps their tasks apart", async () => {
    const [stats] = await json("stats", runOf({ tools: 1, bare: 0 }), "--by", "task");
    expect([stats.tasks, stats.pass_at_k]).toEqual([4, { 1: 0.5, 2: 0.5 }]);
    expect(stats.by.task.map(({ label }) => label)).toEqual(["bare #0", "bare #1", "tools #0", "tools #1"]);
  });

  test("a request that failed, and has the name for its id, is an attempt at the same task", async () => {
    const lost = quizRecord("lost", { env: { id: "tools", name: "tools" }, ok: false, traces: [] });
    const [stats] = await json("stats", runOf({ tools: 1 }, [lost]));
    expect(stats).toMatchObject({ tasks: 2, tasks_solved: { none: 0, some: 1, all: 1 } });
  });

  test("compare pairs each with its namesake, and says which it is", async () => {
    const runs = [runOf({ tools: 1, bare: 0 }), runOf({ tools: 0, bare: 1 })];
    const [[figures], text] = await Promise.all([json("compare", ...runs), squeezed("compare", ...runs)]);
    expect(figures).toMatchObject({ paired_tasks: 4, won: 2, lost: 2, tied: 0 });
    expect(text).toMatch(/B won\n.*\n bare #\d 0.000 1.000[\s\S]*B lost\n.*\n tools #\d 1.000 0.000/);
  });
});

describe("view", () => {
  test("it serves a run from standard input until it is interrupted", async () => {
    const viewing = episodekit(["view", "-", "--port", "0"], { input: JSON.stringify(quizRecord("piped")) });
    onTestFinished(() => void viewing.child.kill());
    const patient = { timeout: 50_000 };
    await expect.poll(() => viewing.output.stdout, patient).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=\w{48}\n$/);
    const url = viewing.output.stdout.trim();
    const headers = { Cookie: (await fetch(url)).headers.get("set-cookie").split(";")[0] };
    const ask = async (path) => (await fetch(new URL(`/api/${path}`, url), { headers })).json();
    const [{ id }] = (await ask("runs")).runs;
    await expect.poll(async () => (await ask(`episode?run=${id}&episode=piped`)).episode?.row.reward, patient).toBe(1);
    viewing.child.kill("SIGINT");
    expect((await viewing).status).toBe(130);
  });

  test("a port that is taken cannot start", async () => {
    const taken = createServer();
    await once(taken.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void taken.close());
    const result = await episodekit(["view", singleA, "--port", String(taken.address().port)]);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("is in use") });
  });
});

describe("what a person is told", () => {
  const next = fixture("next-release/records/run");
  const of = (name) => fixture(`cases/${name}`);

  test.concurrent.each([
    ["stats", [next], ["Dropped 18.2% 2 of 11 traces", "1 9.1% judge: sandbox was tampered with"]],
    ["list", [next, "--dropped"], ["dropped - 1 24 dropped: rubric: answer cannot be graded"]],
    ["show", [next, "--dropped"], ["dropped reward -", "dropped: rubric: answer cannot be graded"]],
    [
      "stats",
      [of("judge-cost/in.jsonl"), of("incomplete-run-unflagged"), of("env-group-pooled")],
      ["Judges: cost $0.05", "3 of 8 rollouts", "fish 2 2 0.000"],
    ],
    ["show", [of("odd-v0-parts/in.jsonl"), "--line", "4"], ["could not be read\n │ ChatCompletionMessageToolCall("]],
  ])("%s, case %#", async (command, args, phrases) => {
    const text = await squeezed(command, ...args);
    for (const phrase of phrases) expect(text).toContain(phrase);
  });
});
