import { renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { gzipSync } from "node:zlib";
import { fixture, readLines } from "@episodekit/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { readEpisodes } from "../src/index.ts";
import { append, effectiveLine, jsonl, line, read, trace, tree, utf16, zstdFrame } from "./helpers.ts";

const cohort = (step, name, kind = "train") => `rollouts/step_${step}/${kind}/${name}/traces.jsonl`;
const STREAM = "monitors/file/traces";
const TRAINER = { "configs/orchestrator.json": '{"model":{"name":"m"},"max_off_policy_steps":1}' };

/** Follows a run in the background. `until` waits for exactly these items: ids, and the lines of problems. */
function follow(source, options = {}) {
  const abort = new AbortController();
  const items = [];
  let bytes = 0;
  const onBytes = (count) => (bytes += count);
  const done = (async () => {
    for await (const item of readEpisodes(source, { ...options, follow: true, signal: abort.signal, onBytes }))
      items.push(item);
  })();
  const seen = () => items.map((item) => item.episode?.id ?? item.line);
  const stop = async () => {
    abort.abort();
    await done;
    return seen();
  };
  onTestFinished(stop);
  const wait = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });
  return {
    items,
    seen,
    stop,
    until: (...expected) => wait(() => expect(seen()).toEqual(expected)),
    untilCount: (count) => wait(() => expect(items).toHaveLength(count)),
    /** Makes a change, and waits until the reader has looked at it. */
    async notices(change) {
      const before = bytes;
      change();
      await wait(() => expect(bytes).toBeGreaterThan(before));
    },
  };
}

test.each([
  ["plain", (text) => Buffer.from(text)],
  ["UTF-16", (text) => utf16(text === jsonl("a") ? `\ufeff${text}` : text)],
  ["gzip", gzipSync],
])("waits on a half-written line, and reports a bad one once (%s)", async (_, encode) => {
  const dir = tree({ "traces.jsonl": encode(jsonl("a")) });
  const run = follow(dir);
  await run.until("a");
  const next = encode(`${jsonl("b")}oops\n`);
  await run.notices(() => append(dir, "traces.jsonl", next.subarray(0, 201)));
  append(dir, "traces.jsonl", next.subarray(201));
  await run.until("a", "b", 3);
  append(dir, "traces.jsonl", encode(line("c")));
  await run.until("a", "b", 3, "c");
  append(dir, "traces.jsonl", encode(`\n${jsonl("d")}{"id":"half`));
  await run.until("a", "b", 3, "c", "d");
  expect(run.items.at(-1).line).toBe(5);
  expect(await run.stop()).toEqual(["a", "b", 3, "c", "d"]);
});

test("starts on a run that has no records yet, and finds new step folders", async () => {
  const dir = tree(TRAINER);
  const run = follow(dir);
  const failed = (id) => `${line(id, { ok: false, traces: [trace(`${id}-t`, { ok: false })] })}\n`;
  append(dir, cohort(1, "all", "eval"), failed("a"));
  await run.until("a");
  append(dir, cohort(2, "all", "eval"), failed("b"));
  append(dir, cohort(1, "all", "eval"), failed("c"));
  await run.untilCount(3);
  expect((await run.stop()).sort()).toEqual(["a", "b", "c"]);
});

test("a chunk that is compressed loses and repeats nothing", async () => {
  const chunk = (n) => `${STREAM}/stream/0000${n}.jsonl`;
  const dir = tree({ [chunk(0)]: jsonl("a") });
  const run = follow(dir);
  await run.until("a");
  append(dir, `${chunk(0)}.zst`, zstdFrame(jsonl("a", "b")));
  rmSync(join(dir, chunk(0)));
  append(dir, chunk(1), jsonl("c"));
  await run.until("a", "b", "c");
});

test.each(["by a rename", "in place"])("a file that a resume rewrites %s gives only what is new", async (how) => {
  const dir = tree({ "traces.jsonl": jsonl("a", "x", "b") });
  const run = follow(dir);
  await run.until("a", "x", "b");
  const resumed = `${line("a").replace('"env":', '"env": ')}\n${jsonl("b", "c", "d")}`;
  writeFileSync(join(dir, how === "in place" ? "traces.jsonl" : "new"), resumed);
  if (how !== "in place") renameSync(join(dir, "new"), join(dir, "traces.jsonl"));
  await run.until("a", "x", "b", "c", "d");
  append(dir, "traces.jsonl", jsonl("e"));
  await run.until("a", "x", "b", "c", "d", "e");
});

test("rows with no id get the ids that a plain reading gives, through a rewrite too", async () => {
  const [row, other] = readLines(fixture("conformance/v0/results.jsonl"));
  const dir = tree({ "results.jsonl": `${other}\n${row}\n` });
  const run = follow(dir);
  await run.untilCount(2);
  writeFileSync(join(dir, "results.jsonl"), `${row}\n${row}\n`);
  await run.untilCount(3);
  expect((await run.stop()).slice(1)).toEqual((await read(dir)).ids);
});

test("a training episode waits for its advantages, until it is too old to get any", async () => {
  const failed = line("failed", { ok: false, traces: [trace("f", { ok: false })] });
  const dir = tree({ ...TRAINER, [cohort(1, "all")]: `${jsonl("shipped", "left")}${failed}\n` });
  const ended = new AbortController();
  const run = follow(dir, { ended: ended.signal });
  await run.until("failed");
  append(dir, cohort(2, "effective"), `${effectiveLine("shipped")}\n`);
  await run.until("failed", "shipped");
  expect(run.items[1].episode.traces[0].info).toEqual({ advantage: 0.5, effective: true });

  append(dir, cohort(4, "all"), jsonl("newest"));
  await run.until("failed", "shipped", "left");
  append(dir, cohort(4, "effective"), `${effectiveLine("only")}\n`);
  ended.abort();
  await run.until("failed", "shipped", "left", "newest", "only");
});

test("in a trace stream it waits for its advantages and for the trainer", async () => {
  const arrived = (id, kind) =>
    `${line(id, { traces: [trace(`${id}-t`, { info: { kind, arrival: { step: 1 } } })] })}\n`;
  const dir = tree({ ...TRAINER, [`${STREAM}/stream/00000.jsonl`]: arrived("a", "train") + arrived("b", "eval") });
  const run = follow(dir);
  append(dir, `${STREAM}/annotations/orch/00000.jsonl`, '{"trace_id":"b-t","info":{"effective":true}}\n');
  await run.until("b");
  append(dir, `${STREAM}/annotations/orch/00000.jsonl`, '{"trace_id":"a-t","info":{"effective":true,"advantage":2}}\n');
  const logprobs = '{"trace_id":"a-t","info":{"trained":true},"branches":[{"index":0}]}\n';
  await run.notices(() => append(dir, `${STREAM}/annotations/orch/00000.jsonl`, "\n"));
  append(dir, `${STREAM}/annotations/trainer/00000.jsonl`, logprobs);
  await run.until("b", "a");
  expect(run.items[1].episode.traces[0].info).toMatchObject({ advantage: 2, trained: true });
});

/** What a follower has given once it has caught up with these files, and been stopped. */
async function givenOf(dir, looks = 1) {
  const caughtUp = vi.fn();
  const run = follow(dir, { onCaughtUp: caughtUp });
  await vi.waitFor(() => expect(caughtUp.mock.calls.length).toBeGreaterThanOrEqual(looks), 30_000);
  return run.stop();
}

test("neither silence nor a stop hands over an episode that may still change, but a finished run does", async () => {
  const longAgo = (steps) => {
    const config = JSON.stringify({ max_off_policy_steps: 1, max_steps: steps });
    const dir = tree({ "configs/orchestrator.json": config, [cohort(1, "all")]: jsonl("a") });
    utimesSync(join(dir, cohort(1, "all")), 0, 0);
    return dir;
  };
  const marked = line("b", { traces: [trace("t", { info: { effective: true } })] });
  const ours = tree({ ...TRAINER, [cohort(1, "all")]: `${jsonl("a")}${marked}\n` });
  expect(await Promise.all([longAgo(2), longAgo(1), ours].map((dir) => givenOf(dir, 2)))).toEqual([
    [],
    ["a"],
    ["b", "a"],
  ]);
});

test.each([
  ["max_off_policy_steps counts from the start", { max_off_policy_steps: 8 }, undefined, ["long"]],
  ["max_staleness counts from the end", { max_staleness: 8 }, undefined, []],
  ["max_staleness is passed", { max_staleness: 1 }, undefined, ["long"]],
  ["max_staleness was raised", { max_staleness: 1 }, { max_staleness: 8 }, []],
  ["the limit has a name that we do not know", { max_age: 1 }, undefined, []],
])("a long episode that has not shipped is given only when it is too old: %s", async (_, config, update, given) => {
  const arrived = (id, step, start) => {
    const run = { type: "train", id: "r", work: { type: "train", step: start + 1, policy: { start, end: step - 1 } } };
    return `${line(id, { run, traces: [trace(`${id}-t`, { info: { kind: "train", arrival: { step } } })] })}\n`;
  };
  const dir = tree({
    "configs/attempt_1/resolved/orchestrator.json": JSON.stringify(config),
    ...(update && { "configs/attempt_1/resolved/updates/rev_1.json": JSON.stringify(update) }),
    [`${STREAM}/stream/00000.jsonl`]: arrived("long", 15, 0) + arrived("later", 20, 19),
  });
  expect(await givenOf(dir)).toEqual(given);
});

test("the lines of prime-rl 0.8 are joined while following", async () => {
  const path = fixture("conformance/prime-rl-0.8/episodes.jsonl");
  await follow(path).until(...(await read(path)).ids);
});

test("an abort ends the reading of a silent stream, and closes it", async () => {
  const source = new PassThrough();
  source.write(jsonl("a"));
  const run = follow(source);
  await run.until("a");
  expect([await run.stop(), source.destroyed]).toEqual([["a"], true]);
});

test("a follower says when it has given all that was there", async () => {
  const caughtUp = vi.fn(() => following.items.map((item) => item.episode.id));
  const following = follow(tree({ "traces.jsonl": jsonl("a", "b") }), { onCaughtUp: caughtUp });
  await vi.waitFor(() => expect(caughtUp).toHaveBeenCalled(), 30_000);
  expect(caughtUp.mock.results[0].value).toEqual(["a", "b"]);
});

test("a torn copy that its writer replaces in place is read as it is then", async () => {
  const first = `${effectiveLine("a")}\n`;
  const torn = `{"id":"x","info":"${"x".repeat(5000)}`;
  const dir = tree({ ...TRAINER, [cohort(1, "all")]: jsonl("a", "b"), [cohort(1, "effective")]: first + torn });
  const run = follow(dir);
  await run.until("a");
  writeFileSync(join(dir, cohort(1, "effective")), `${first}${effectiveLine("b")}\n`.padEnd(9000, "\n"), {
    flag: "r+",
  });
  await run.until("a", "b");
  expect(run.items[1].episode.traces[0].info.advantage).toBe(0.5);
});
