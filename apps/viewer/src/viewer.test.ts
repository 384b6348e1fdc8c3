import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { openDataset } from "@episodekit/dataset";
import { fixture, quizRecord, scratch, writeRun } from "@episodekit/testkit";
import { simulateRun } from "@episodekit/testkit/simulate";
import { expect, onTestFinished, test, vi } from "vitest";
import { createReport, startViewer } from "./index.ts";

const singleA = fixture("sample-run/single-a");
const PATIENT = { timeout: 30_000 };

/** Takes paths, and last any options. */
async function serve(...given) {
  const options = typeof given.at(-1) === "object" ? given.pop() : {};
  const viewer = await startViewer(given, options);
  onTestFinished(() => viewer.close());
  const { hostname, port, search } = new URL(viewer.url);
  // Not `fetch`, which tidies a path and refuses to set Host.
  const send = (path, headers = {}) =>
    new Promise((resolve, reject) => {
      get({ hostname, port, path, headers }, async (reply) => {
        resolve({ status: reply.statusCode, headers: reply.headers, body: await text(reply) });
      }).on("error", reject);
    });
  const request = (path, headers) => send(path + (path.includes("?") ? search.replace("?", "&") : search), headers);
  /** An answer. The status is asked for until the run has been read. */
  const ask = (name, query = {}) =>
    vi.waitFor(async () => {
      const answer = JSON.parse((await request(`/api/${name}?${new URLSearchParams(query)}`)).body);
      expect(answer.read ?? null).toBeNull();
      return answer;
    }, PATIENT);
  const ids = async (query) => (await ask("rows", query)).rows.map((row) => row.ref);
  return { hostname, send, request, ask, ids };
}

test("it serves its page on loopback, under a policy that allows no other origin", async () => {
  const { hostname, request } = await serve(singleA);
  const page = await request("/");
  expect(hostname).toBe("127.0.0.1");
  expect(page.headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'self';/);
  const assets = [...page.body.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, path]) => request(path));
  expect((await Promise.all(assets)).map(({ status }) => status)).toEqual([200, 200, 200]);
});

test("it answers only to the names of loopback, on any port", async () => {
  const { request } = await serve(singleA);
  const hosts = ["localhost:9000", "[::1]:1", "other.test", "localhost.other.test", "127.0.0.1.other.test:80"];
  const replies = await Promise.all(hosts.map((Host) => request("/api/runs", { Host })));
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 403, 403, 403]);
});

test("it answers only with its token, or the cookie that the token brought", async () => {
  const [{ send, request }, other] = [await serve(singleA), await serve(singleA)];
  const cookieOf = async (ask) => (await ask("/")).headers["set-cookie"][0];
  const cookie = await cookieOf(request);
  expect(cookie).toMatch(/HttpOnly.*SameSite=Strict/);
  const replies = await Promise.all([
    send("/"),
    send("/api/runs"),
    send("/api/runs?token=guess"),
    send("/api/runs", { Cookie: await cookieOf(other.request) }),
    send("/api/runs", { Cookie: cookie.split(";")[0] }),
  ]);
  expect(replies.map(({ status }) => status)).toEqual([401, 401, 401, 401, 200]);
});

test("it serves only the runs that it was given", async () => {
  const dir = scratch();
  const other = writeRun(dir, "other", [quizRecord("private")]);
  const { request } = await serve(writeRun(dir, "given", [quizRecord("public")]));
  for (const path of [
    `/api/rows?run=${other}`,
    "/api/rows?run=other",
    "/other.jsonl",
    "/../index.js",
    "/..%2findex.js",
  ]) {
    expect([path, (await request(path)).status]).toEqual([path, 404]);
  }
});

test("a transcript leaves out the agent's config, which can hold secrets", async () => {
  const trace = { agent: { config: { model: "m", client: { headers: { Authorization: "made-up-secret" } } } } };
  const { ask } = await serve(writeRun(scratch(), "run", [quizRecord("e", { trace })]));
  const { episode } = await ask("episode", { run: "run", episode: "e" });
  expect(episode.traces[0].digest.model).toBe("m");
  expect(JSON.stringify(episode)).not.toContain("made-up-secret");
});

test("episodes with one id can each be reached, and the start of an id will do unless several share it", async () => {
  const records = [quizRecord("same", { idx: 1 }), quizRecord("sample"), quizRecord("same", { idx: 2 })];
  const { ask, ids, request } = await serve(writeRun(scratch(), "run", records));
  const [, , last] = await ids({ run: "run" });
  expect((await ask("episode", { run: "run", episode: last })).episode.row.task).toBe("#2");
  expect((await ask("episode", { run: "run", episode: "samp" })).episode.row.id).toBe("sample");
  expect((await request("/api/episode?run=run&episode=sam")).body).toContain("Several episodes match sam");
});

test("runs of one name have the same ids in any order of the paths, and the bare name picks neither", async () => {
  const dir = scratch();
  const [low, high] = ["low", "high"].map((name, reward) => {
    mkdirSync(join(dir, name));
    return writeRun(join(dir, name), "run", [quizRecord("e", { reward })]);
  });
  const query = { run: "run (low/run.jsonl)", b: "run (high/run.jsonl)" };
  for (const paths of [
    [low, high],
    [high, low],
  ]) {
    const { ask, request } = await serve(...paths);
    expect((await ask("runs")).runs.map(({ id }) => id).sort()).toEqual([query.b, query.run]);
    expect((await ask("compare", query)).comparison.mean_difference).toBe(1);
    expect(await request("/api/status?run=run")).toMatchObject({
      status: 404,
      body: expect.stringContaining("Several"),
    });
  }
  expect((await (await serve(high)).ask("status", { run: query.b })).episodes).toBe(1);
});

test("two training seeds are compared unpaired, with a caution", async () => {
  const run = { type: "train", id: "r", work: { type: "train", step: 1 } };
  const seed = (first) => Array.from({ length: 20 }, (_, at) => quizRecord(`e${at}`, { idx: first + at, run }));
  const dir = scratch();
  const { ask } = await serve(writeRun(dir, "a", seed(0)), writeRun(dir, "b", seed(18)));
  const [a, b] = (await ask("runs")).runs.map(({ id }) => id);
  expect(await ask("compare", { run: a, b })).toMatchObject({
    comparison: { test: "unpaired" },
    cautions: [expect.stringContaining("not paired")],
  });
});

test("figures equal those of stats through appends, edits and removals, with the index and several blocks", async () => {
  const padding = [{ role: "user", content: "x".repeat(30_000) }];
  const record = (number, reward) => quizRecord(`e${number}`, { idx: number % 7, reward, messages: padding });
  const records = Array.from({ length: 150 }, (_, number) => record(number, number % 2));
  const dir = scratch();
  const path = writeRun(dir, "run", records);
  const { ask, request } = await serve(path);
  const changes = [
    () => {},
    () => appendFileSync(path, `${JSON.stringify(record(150, 9))}\n`),
    () => writeRun(dir, "run", records.with(149, record(149, 7))),
    () => writeRun(dir, "run", records.with(3, record(3, 5))),
    () => writeRun(dir, "run", records.slice(20)),
  ];
  for (const change of changes) {
    change();
    const { avg_reward, episodes, pass_at_k } = await (await openDataset(path, { index: false })).stats();
    const shown = async () => (await ask("overview", { run: "run", by: "task" })).report;
    await expect.poll(shown, PATIENT).toMatchObject({ avg_reward, episodes, pass_at_k });
    const tasks = async () => (await shown()).by.task.reduce((sum, task) => sum + task.episodes, 0);
    await expect.poll(tasks, PATIENT).toBe(episodes);
  }
  expect((await request("/api/episode?run=run&episode=e0")).status).toBe(404);
});

test("a condition can name a field that the index does not hold", async () => {
  const records = ["yes", "no"].map((mood) => quizRecord(mood, { trace: { info: { mood } } }));
  const { ids } = await serve(writeRun(scratch(), "run", records));
  expect(await ids({ run: "run", where: "info.mood=yes; reward>0" })).toEqual(["yes"]);
});

test("a condition on a field that no episode has is refused, also beside a search", async () => {
  const { request, ids } = await serve(writeRun(scratch(), "run", [quizRecord("e")]));
  for (const query of ["rows?where=rewards.corect>0", "overview?where=task.levle=1&text=nowhere"]) {
    const refusal = { status: 400, body: expect.stringMatching(/^No episode has ".*Some have.*task\.idx/) };
    await vi.waitFor(async () => expect(await request(`/api/${query}&run=run`)).toMatchObject(refusal), PATIENT);
  }
  expect(await ids({ run: "run", where: "task.idx>99" })).toEqual([]);
});

test("tokens are decoded in their context, and each has its own values", async () => {
  const dir = scratch();
  const vocab = { caf: 0, Ã: 1, "©": 2, Ġau: 3 };
  const bytes = { type: "ByteLevel" };
  const parts = { normalizer: null, pre_tokenizer: bytes, post_processor: null, decoder: bytes, added_tokens: [] };
  writeFileSync(join(dir, "tokenizer.json"), JSON.stringify({ ...parts, model: { type: "BPE", vocab, merges: [] } }));
  const node = {
    message: { role: "assistant", content: "café au" },
    token_ids: [0, 1, 2, 3, 99],
    mask: [false, true, true, true, false],
    logprobs: [-1, -2, -3],
    trainer_logprobs: [-1, -2.5, -2],
    entropies: [0.5],
  };
  const { ask } = await serve(writeRun(dir, "run", [quizRecord("e", { trace: { nodes: [node] } })]), {
    tokenizer: dir,
  });
  const { nodes, notes } = await ask("tokens", { run: "run", episode: "e" });
  expect(nodes[0].texts).toEqual(["caf", "", "é", " au", "⟨99⟩"]);
  expect(nodes[0].values).toEqual({
    mask: [0, 1, 1, 1, 0],
    logprob: [null, -1, -2, -3, null],
    mismatch: [null, 0, -0.5, 1, null],
  });
  expect(notes.join(" ")).toMatch(/does not have 1 token.*1 list of values whose length/);
  await expect(startViewer([dir], { tokenizer: join(dir, "run.jsonl") })).rejects.toThrow(
    "cannot be read as a tokenizer",
  );
});

test("a logged metric has its last value at each step, and one without steps goes by time", async () => {
  const dir = scratch();
  writeRun(dir, "traces", [quizRecord("e")]);
  const rows = [
    { step: 1, time: 10, loss: 3 },
    { step: 2, loss: 9 },
    { time: 14, load: 1 },
    { step: 2, loss: 2 },
    "bad",
  ];
  writeRun(dir, "metrics", rows);
  const { ask } = await serve(dir);
  const [{ id: run }] = (await ask("runs")).runs;
  expect(await ask("metrics", { run, metric: "loss\nload" })).toEqual({
    keys: ["loss", "load"],
    curves: [
      {
        key: "loss",
        axis: "step",
        points: [
          [1, 3],
          [2, 2],
        ],
        superseded: [],
      },
      { key: "load", axis: "second", points: [[4, 1]], superseded: [] },
    ],
    rejected: 1,
  });
});

test("a compressed run is searched, and its bodies are read", async () => {
  const path = join(scratch(), "packed.jsonl.gz");
  writeFileSync(path, gzipSync(readFileSync(join(singleA, "traces.jsonl"))));
  const { ask, ids } = await serve(path);
  const [{ id: run }] = (await ask("runs")).runs;
  const [episode] = await ids({ run, text: "slow down" });
  expect((await ask("episode", { run, episode })).episode.traces[0].errors[0].title).toBe("Call 1 failed");
});

test("figures and a search take in what is appended later", async () => {
  const saying = (id, content, reward) => quizRecord(id, { reward, messages: [{ role: "assistant", content }] });
  const path = writeRun(scratch(), "run", [saying("a", "needle", 1), saying("b", "hay", 1)]);
  const { ask, ids } = await serve(path);
  const query = { run: "run", text: "needle" };
  expect((await ask("overview", query)).report.avg_reward).toBe(1);
  appendFileSync(path, `${JSON.stringify(saying("c", "hay", 0))}\n${JSON.stringify(saying("d", "a needle", 0))}\n`);
  await expect.poll(() => ids(query), PATIENT).toEqual(["a", "d"]);
  expect((await ask("overview", query)).report.avg_reward).toBe(0.5);
});

test("an episode without the figure sorts last in both orders", async () => {
  const records = [quizRecord("none", { traces: [] }), quizRecord("high"), quizRecord("low", { reward: -1 })];
  const { ids } = await serve(writeRun(scratch(), "run", records));
  expect(await ids({ run: "run", sort: "reward" })).toEqual(["low", "high", "none"]);
  expect(await ids({ run: "run", sort: "reward", order: "desc" })).toEqual(["high", "low", "none"]);
});

test("a question that makes no sense is refused with the reason", async () => {
  const { request } = await serve(singleA);
  expect(await request("/api/rows?run=single-a&steps=9..3")).toMatchObject({
    status: 400,
    body: expect.stringContaining('"9..3" is not a step'),
  });
});

const atStep = (step) => ({ type: "train", id: "r", work: { type: "train", step } });

test("a resume supersedes the logged steps that it abandoned, and a late evaluation or another producer does not", async () => {
  const dir = scratch();
  writeRun(dir, "traces", [quizRecord("e")]);
  const trained = (step, loss) => ({ step, producer: "trainer", loss, seconds: 1 });
  writeRun(dir, "metrics", [
    ...[1, 2, 3, 4].map((step) => trained(step, 9)),
    { step: 4, producer: "trainer", rare: 1 },
    { step: 4, producer: "orch", score: 1 },
    { step: 2, producer: "orch", score: 0 },
    { step: 1, producer: "orch", seconds: 5 },
    trained(2, 1),
  ]);
  const { ask } = await serve(dir);
  const [{ id: run }] = (await ask("runs")).runs;
  const { curves } = await ask("metrics", { run, metric: "loss\nrare\nscore\norch/seconds" });
  const text = (points) => points.map((point) => point.join(":")).join(" ");
  expect(curves.map(({ points, superseded }) => [points, ...superseded].map(text))).toEqual([
    ["1:9 2:1", "2:9 3:9 4:9"],
    ["", "4:1"],
    ["2:0 4:1"],
    ["1:5"],
  ]);
});

test("a large group is judged on all its attempts, and comes in pages with the best first", async () => {
  const records = Array.from({ length: 128 }, (_, at) => {
    const reward = Number(at >= 96);
    return quizRecord(`e${at}`, { reward, group: { id: "g" }, trace: { info: { advantage: reward - 0.4 } } });
  });
  const { ask } = await serve(writeRun(scratch(), "run", records));
  const first = await ask("group", { run: "run", group: "g" });
  expect(first.summary).toMatchObject({ attempts: 128, best: 1, mean: 0.25, baseline: expect.closeTo(0.4) });
  expect(first.episodes[0].row.id).toBe("e96");
  expect((await ask("group", { run: "run", group: "g", page: 3 })).episodes.at(-1).row.id).toBe("e95");
});

test("a breakdown has every step, and of many tasks the lowest as stats counts them", async () => {
  const record = (at, options) => quizRecord(`e${at}`, { idx: at, run: atStep(at), ...options });
  const records = Array.from({ length: 300 }, (_, at) => record(at + 1, { reward: at < 299 ? 0.75 : 0.5 }));
  const dropped = records.slice(0, 250).map((_, at) => ({
    ...record(at + 1, { reward: 0, run: atStep(300), trace: { dropped: "stale" } }),
    id: `dropped${at}`,
  }));
  const { ask } = await serve(writeRun(scratch(), "run", [...records, ...dropped]));
  const rows = async (by) => (await ask("overview", { run: "run", by })).report.by[by];
  expect(await rows("step")).toHaveLength(300);
  expect((await rows("task")).slice(0, 2).map(({ avg_reward }) => avg_reward)).toEqual([0.5, 0.75]);
});

test("the Task filter takes a list, and a name with a comma in quotes", async () => {
  const named = quizRecord("named", { task: { type: "Task", key: "1,2", data: { prompt: "p" } } });
  const records = [...[1, 2, 3].map((idx) => quizRecord(`e${idx}`, { idx })), named];
  const { ids } = await serve(writeRun(scratch(), "run", records));
  expect(await ids({ run: "run", task: "1, 2" })).toEqual(["e1", "e2"]);
  expect(await ids({ run: "run", task: '3,"1,2"' })).toEqual(["e3", "named"]);
});

test("any field sorts the table and breaks the run down", async () => {
  const records = ["calm", "angry", "calm"].map((mood, at) => quizRecord(`e${at}`, { trace: { info: { mood } } }));
  const { ask, request } = await serve(writeRun(scratch(), "run", records));
  const { rows } = await ask("rows", { run: "run", sort: "info.mood" });
  expect(rows.map(({ id, sortValue }) => `${id} ${sortValue}`)).toEqual(["e1 angry", "e0 calm", "e2 calm"]);
  const { by } = (await ask("overview", { run: "run", by: "info.mood" })).report;
  expect(by["info.mood"].map(({ key, episodes }) => `${key} ${episodes}`)).toEqual(["angry 1", "calm 2"]);
  for (const query of ["rows?sort=mood", "overview?by=task.levle"]) {
    expect((await request(`/api/${query}&run=run`)).status).toBe(400);
  }
});

test("a finding's key lists the episodes that show it and no others", async () => {
  const size = { steps: 20, groups: 8, groupSize: 4, envs: 1 };
  const path = writeRun(scratch(), "run", simulateRun({ seed: 3, trouble: "error-spike", size }).records);
  const { ask, request } = await serve(path);
  const [{ key, episodes, episode_count }] = (await ask("findings", { run: "run" })).findings;
  const [whole] = (await (await openDataset(path)).diagnose({ allEpisodes: true })).findings;
  const { rows, matched } = await ask("rows", { run: "run", finding: key });
  expect([episodes.length, matched]).toEqual([5, episode_count]);
  expect(matched).toBeGreaterThan(5);
  expect(rows.filter(({ id, ok }) => ok || !whole.episodes.includes(id))).toEqual([]);
  expect((await request("/api/rows?run=run&finding=gone")).status).toBe(404);
});

test("labels filter, sort and break down, follow their file, and those without an episode are counted", async () => {
  const dir = scratch();
  const [path, labels] = [writeRun(dir, "run", [quizRecord("a"), quizRecord("b")]), join(dir, "labels.csv")];
  writeFileSync(labels, "episode_id,grade\na,2\nb,1\nnobody,3\n");
  const { ask, ids } = await serve(path, { labels });
  expect(await ids({ run: "run", sort: "labels.grade" })).toEqual(["b", "a"]);
  expect((await ask("overview", { run: "run", by: "labels.grade" })).groups).toBe(2);
  expect((await ask("episode", { run: "run", episode: "a" })).episode.about).toContainEqual(["labels.grade", "2"]);
  expect((await ask("status", { run: "run" })).warnings).toEqual(["1 labelled id matched no episode."]);
  writeFileSync(labels, "episode_id,grade\na,2\nb,5\n");
  await expect.poll(() => ids({ run: "run", where: "labels.grade>4" }), PATIENT).toEqual(["b"]);
  await expect(startViewer([path], { labels: path })).rejects.toThrow("episode_id");
});

test("a condition searches one role's texts, also with a pattern", async () => {
  const saying = (role) =>
    quizRecord(role, { trace: { nodes: [{ sampled: true, message: { role, content: "so sorry" } }] } });
  const { ask, ids, request } = await serve(writeRun(scratch(), "run", [saying("user"), saying("assistant")]));
  expect((await ask("rows", { run: "run", where: "assistant~sorry" })).rows).toMatchObject([
    { id: "assistant", match: "so sorry" },
  ]);
  expect(await ids({ run: "run", where: "user=~^so+ s" })).toEqual(["user"]);
  expect((await request("/api/rows?run=run&where=user=~(")).status).toBe(400);
});

test("episodes that a resume abandoned, and copies, are out of the page's and a report's figures until asked for", async () => {
  const arrived = (id, step, reward) =>
    quizRecord(id, { reward, run: atStep(step), trace: { info: { kind: "train", arrival: { step } } } });
  const records = [arrived("a", 1, 1), arrived("b", 2, 0), arrived("c", 3, 0), arrived("d", 2, 1), arrived("d", 2, 1)];
  const dir = join(scratch(), "run");
  mkdirSync(join(dir, "monitors/file/traces/stream"), { recursive: true });
  writeRun(join(dir, "monitors/file/traces/stream"), "00000", records);
  const { ask, ids } = await serve(dir);
  const [reported] = JSON.parse(/id="report">(.*?)<\/script>/s.exec((await createReport([dir])).html)[1]).runs;
  for (const { status, curves } of [
    reported,
    { status: await ask("status", { run: "run" }), curves: await ask("curves", { run: "run" }) },
  ]) {
    expect(status).toMatchObject({
      episodes: 2,
      warnings: expect.arrayContaining([expect.stringContaining("2 superseded")]),
    });
    expect(curves.train.map(({ step, reward }) => `${step}:${reward}`)).toEqual(["1:1", "2:1"]);
  }
  expect(await ids({ run: "run", where: "superseded=true" })).toEqual(["b", "c"]);
});

test("the tokens of an episode without usage are unknown", async () => {
  const { ask } = await serve(writeRun(scratch(), "run", [quizRecord("e")]));
  expect((await ask("rows", { run: "run" })).rows[0].totalTokens).toBeNull();
});
