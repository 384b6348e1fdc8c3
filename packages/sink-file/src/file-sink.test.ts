import * as fs from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { stringifyEpisode, toEpisode } from "@episodekit/schema";
import { contractTests } from "@episodekit/sink/testing";
import { fixture, readJsonl, readLines, scratch } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import sink from "./index.ts";

const filesIn = (dir) => fs.readdirSync(dir, { recursive: true }).filter((f) => fs.statSync(join(dir, f)).isFile());
const contents = (dir) => Object.fromEntries(filesIn(dir).map((f) => [f, fs.readFileSync(join(dir, f), "utf8")]));

describe.each(["eval", "train"])("the file sink, in a run of kind %s,", (kind) => {
  function destination() {
    const dir = scratch();
    const records = () => filesIn(dir).filter((file) => file.endsWith("traces.jsonl"));
    const read = () => records().flatMap((file) => readLines(join(dir, file)));
    const metrics = () => filesIn(dir).filter((file) => file.endsWith("metrics.jsonl"));
    return { options: { dir }, read, readMetrics: () => metrics().flatMap((file) => readJsonl(join(dir, file))) };
  }
  for (const { name, run } of contractTests({ sink, destination, kind })) test(name, run);
});

async function open(dir, { state, subfolder = false, ...run } = {}) {
  const saved = [];
  const writer = await sink.open({
    run: { id: "r", kind: "eval", name: "n", environments: [], ...run },
    options: { dir, subfolder },
    state,
    save: async (next) => void saved.push(next),
  });
  return { ...writer, saved };
}

const batchOf = (id, text, fields) => ({
  type: "episodes",
  id,
  kind: "eval",
  jsonl: () => Buffer.from(text),
  ...fields,
});
const fatal = (words) => ({ kind: "fatal", message: expect.stringContaining(words) });

test("an evaluation gets verifiers' layout, with the run's name, model and environment in its config", async () => {
  const dir = join(scratch(), "new/out");
  const writer = await open(dir, { model: "m", environments: ["panel+sums"], config: { model: "old", seed: 1 } });
  await writer.write({ type: "metrics", id: "m", step: 2, time: 5, values: { loss: 1, step: 9 } });
  expect(await writer.finish()).toEqual({ url: pathToFileURL(dir).href });
  const config = '{"model":"m","seed":1,"run":{"name":"n"},"env":{"id":"panel","taskset":{"id":"sums"}}}\n';
  expect(contents(dir)).toEqual({
    ".episodekit-sink": expect.any(String),
    "traces.jsonl": "",
    "metrics.jsonl": '{"step":2,"time":5,"loss":1}\n',
    "configs/eval.json": config,
    "configs/resolved/eval.json": config,
  });
});

test("a training run's effective cohort holds only the traces that were used", async () => {
  const task = { type: "T", data: {} };
  const trace = (id, effective) => ({ id, task, agent: { config: {} }, info: { effective } });
  const episodes = [
    toEpisode({ id: "used", task, traces: [trace("solver", true), trace("judge")] }),
    toEpisode({ id: "filtered", task, traces: [trace("other", false)] }),
    toEpisode({ id: "traceless", task }),
  ];
  const text = episodes.map((episode) => `${stringifyEpisode(episode)}\n`).join("");
  const dir = scratch();
  await (await open(dir, { kind: "train" })).write(batchOf("b", text, { kind: "train", step: 10, episodes }));
  expect(contents(dir)["rollouts/step_10/train/all/traces.jsonl"]).toBe(text);
  expect(readJsonl(join(dir, "rollouts/step_10/train/effective/traces.jsonl"))).toMatchObject([
    { id: "used", traces: [{ id: "solver" }] },
  ]);
});

test("a kill after any byte is repaired by the resend, with or without zeros after it", async () => {
  const dir = scratch();
  const path = join(dir, "traces.jsonl");
  const writer = await open(dir);
  const second = batchOf("second", '"é"\n"b"\n', { maybeDelivered: true });
  await writer.write(batchOf("first", "1\n"));
  await writer.write(second);
  const whole = fs.readFileSync(path);
  for (let size = 2; size <= whole.length; size++) {
    for (const torn of [whole.subarray(0, size), Buffer.from(whole).fill(0, size)]) {
      fs.writeFileSync(path, torn);
      await (await open(dir, { state: writer.saved.at(-1) })).write(second);
      expect(fs.readFileSync(path)).toEqual(whole);
    }
  }
});

describe("a killed run with state of version 1, since moved,", () => {
  async function resume(change = (state) => state) {
    const saved = join(import.meta.dirname, "../fixtures/state-v1");
    const dir = scratch();
    fs.cpSync(join(saved, "run"), dir, { recursive: true });
    const writer = await open(dir, { state: change(readJsonl(join(saved, "state.json"))[0]) });
    return { writer, path: join(dir, "traces.jsonl") };
  }
  const second = batchOf("second", '{"id":"b"}\n{"id":"c"}\n');

  test("is completed", async () => {
    const { writer, path } = await resume();
    await writer.write(second);
    expect(readLines(path)).toEqual(['{"id":"a"}', '{"id":"b"}', '{"id":"c"}']);
  });

  test("loses the unacknowledged batch if a half of it comes instead", async () => {
    const { writer, path } = await resume();
    await writer.write(batchOf("half", '{"id":"b"}\n'));
    expect(readLines(path)).toEqual(['{"id":"a"}', '{"id":"b"}']);
  });

  test("stops at another program's bytes, and keeps them", async () => {
    const { writer, path } = await resume();
    fs.appendFileSync(path, "x\n");
    await expect(writer.write(second)).rejects.toMatchObject(fatal("another program"));
    expect(readLines(path).at(-1)).toBe('{"idx');
  });

  test("is refused under a later version, or another folder's token", async () => {
    await expect(resume((state) => ({ ...state, version: 2 }))).rejects.toMatchObject(fatal("Upgrade"));
    await expect(resume((state) => ({ ...state, token: "x" }))).rejects.toMatchObject(fatal("/runs/out"));
  });
});

test("a folder with results is left as it is, and so is the inside of a run", async () => {
  const dir = scratch();
  fs.cpSync(fixture("sample-run/multi"), dir, { recursive: true });
  const before = contents(dir);
  await expect(open(dir)).rejects.toMatchObject(fatal("already holds results (traces.jsonl)"));
  await expect(open(join(dir, "copy"))).rejects.toMatchObject(fatal("inside the run"));
  const link = join(scratch(), "link");
  fs.symlinkSync(join(dir, "logs"), link);
  await expect(open(join(link, "copy"))).rejects.toMatchObject(fatal("inside the run"));
  expect(contents(dir)).toEqual(before);
});

test("of two runs that want one folder at once, one gets it", async () => {
  const dir = scratch();
  const outcomes = await Promise.allSettled([open(dir), open(dir)]);
  expect(outcomes.map(({ reason }) => reason?.kind ?? "open").sort()).toEqual(["fatal", "open"]);
});

test("a folder that was deleted, or cannot be made, needs a person", async () => {
  const dir = scratch();
  const { state } = await (await open(dir)).write(batchOf("b", "1\n"));
  fs.rmSync(dir, { recursive: true });
  await expect(open(dir, { state })).rejects.toMatchObject(fatal("a new id"));
  fs.writeFileSync(dir, "");
  await expect(open(dir)).rejects.toMatchObject(fatal("can be written to"));
});

test("with subfolder, each run gets its own, whatever its name, and resumes there", async () => {
  const dir = scratch();
  const { state } = await (await open(dir, { name: "a/b", subfolder: true })).write(batchOf("1", "1\n"));
  for (const name of ["a/b", "..", ""]) await open(dir, { name, subfolder: true });
  await (await open(dir, { name: "a/b", subfolder: true, state })).write(batchOf("2", "2\n"));
  expect(fs.readdirSync(dir).sort()).toEqual(["_.", "a--b", "a--b-2", "run"]);
  expect(readLines(join(dir, "a--b/traces.jsonl"))).toEqual(["1", "2"]);
});

test("a batch that comes again with other bytes of the same length replaces what was written of it", async () => {
  const dir = scratch();
  const first = await open(dir);
  await first.write(batchOf("b", '{"key":"0123456789"}\n'));
  await (await open(dir, { state: first.saved.at(-1) })).write(batchOf("b", '{"key":"[REDACTED]"}\n'));
  expect(readJsonl(join(dir, "traces.jsonl"))).toEqual([{ key: "[REDACTED]" }]);
});

test("a row of metrics keeps its producer", async () => {
  const dir = scratch();
  await (await open(dir)).write({ type: "metrics", id: "m", time: 1, producer: "trainer", values: { loss: 2 } });
  expect(readJsonl(join(dir, "metrics.jsonl"))).toEqual([{ time: 1, producer: "trainer", loss: 2 }]);
});

test("rows of metrics that come again after some episodes are not written twice", async () => {
  const dir = scratch();
  const rows = [1, 2].map((step) => ({ type: "metrics", id: `m${step}`, step, time: 1, values: { loss: step } }));
  const first = await open(dir);
  await first.writeMetrics(rows);
  const { state } = await first.write(batchOf("b", "{}\n"));
  await (await open(dir, { state })).writeMetrics(rows.map((row) => ({ ...row, maybeDelivered: true })));
  expect(readJsonl(join(dir, "metrics.jsonl")).map(({ step }) => step)).toEqual([1, 2]);
});
