import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { fixture, quizRecord, scratch, writeRun } from "@episodekit/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { startViewer } from "./index.ts";

const singleA = fixture("sample-run/single-a");
const PATIENT = { timeout: 30_000 };

async function serve(...paths) {
  const viewer = await startViewer(paths);
  onTestFinished(() => viewer.close());
  const { hostname, port } = new URL(viewer.url);
  // Not `fetch`, which tidies a path and refuses to set Host.
  const request = (path, headers = {}) =>
    new Promise((resolve, reject) => {
      get({ hostname, port, path, headers }, async (reply) => {
        resolve({ status: reply.statusCode, headers: reply.headers, body: await text(reply) });
      }).on("error", reject);
    });
  /** An answer, once it covers the whole run. */
  const ask = (name, query = {}) =>
    vi.waitFor(async () => {
      const answer = JSON.parse((await request(`/api/${name}?${new URLSearchParams(query)}`)).body);
      expect(answer.busy).toBeFalsy();
      return answer;
    }, PATIENT);
  const ids = async (query) => (await ask("rows", query)).rows.map((row) => row.ref);
  return { hostname, request, ask, ids };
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

test("runs with one name, and episodes with one id, can each be reached", async () => {
  const twice = [quizRecord("e", { idx: 1 }), quizRecord("f"), quizRecord("e", { idx: 2 })];
  const { ask, ids } = await serve(writeRun(scratch(), "run", []), writeRun(scratch(), "run", twice));
  expect((await ask("runs")).runs.map(({ id }) => id)).toEqual(["run", "run (2)"]);
  const [, , last] = await ids({ run: "run (2)" });
  expect((await ask("episode", { run: "run (2)", episode: last })).episode.row.task).toBe("#2");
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
