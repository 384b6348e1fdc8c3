import { appendFileSync, cpSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { toEpisode } from "@episodekit/schema";
import { readJsonl, scratch } from "@episodekit/testkit";
import { FolderLock } from "@episodekit/utils/lock";
import { describe, expect, test } from "vitest";
import { batchOf, drive, episode, stepOf } from "../../test/drive.ts";
import { startEmulator } from "../testing/index.ts";
import { listRuns, pull } from "./index.ts";

const idsOf = (count) => Array.from({ length: count }, (_, index) => `e${index}`);

async function uploaded(batches, options = {}) {
  const host = await drive(options);
  for (const batch of batches) await host.write(batch);
  await host.finish();
  const out = scratch();
  const file = join(out, "traces.jsonl");
  return Object.assign(host, {
    out,
    file,
    pull: (more) => pull(`${options.kind ?? "eval"}-1`, { ...host.emulator.sinkOptions, out, ...more }),
    pulledIds: () => readJsonl(file).map(({ id }) => id),
  });
}

const evaluation = (count, options) => uploaded([batchOf(idsOf(count).map((id) => episode(id)))], options);

describe.each([
  ["traces", "GET /traces/:id", 105 - 96],
  ["legacy", "GET /evaluations/:id/samples", 1],
])("on the %s route", (route, read, readsOfTheEnd) => {
  test("a pull pages, and one that was killed in mid-write fetches only the rest", async () => {
    const host = await evaluation(105, { route });
    const progress = [];
    await host.pull({ onProgress: (now) => progress.push(now) });
    expect(progress.at(-1)).toEqual({ episodes: 105, expected: 105 });

    truncateSync(host.file, statSync(host.file).size - 10);
    appendFileSync(join(host.out, ".episodekit-pull"), '{"file":"tr');
    const before = host.sent(read).length;
    expect(await host.pull()).toMatchObject({ episodes: 105, complete: true });
    expect(host.pulledIds()).toEqual(idsOf(105));
    expect(host.sent(read).length - before).toBe(readsOfTheEnd);
    expect(await host.pull()).toMatchObject({ episodes: 105, added: 0 });
  });

  test("failing requests are tried again, until the time is up", async () => {
    const host = await evaluation(3, { route });
    host.emulator.faults.next(read, "503");
    await expect(host.pull({ retryForMs: 0 })).rejects.toThrow("HTTP 503");
    for (const fault of ["reset-before-commit", "429"]) host.emulator.faults.next(read, fault);
    await host.pull();
    expect(host.pulledIds()).toEqual(idsOf(3));
  });

  test("numbers keep their spelling", async () => {
    const data = '"idx":0,"seed":18446744073709551617,"scale":1.0';
    const line = JSON.stringify(episode("a")).replaceAll('"idx":0', data);
    const host = await uploaded([batchOf([toEpisode(line)])], { route });
    await host.pull();
    expect(readFileSync(host.file, "utf8").split(data)).toHaveLength(3);
  });
});

test("episodes with no trace are found, and those of another run are not", async () => {
  const host = await uploaded([batchOf([episode("a")]), batchOf([episode("b", { traces: 0 })])]);
  await host.write(batchOf([episode("of-the-next-run", { traces: 0 })]));
  expect(await host.pull()).toMatchObject({ complete: true });
  expect(host.pulledIds()).toEqual(["a", "b"]);
  const next = await pull("eval-2", { ...host.emulator.sinkOptions, out: scratch() });
  expect(next).toMatchObject({
    episodes: 1,
    notes: expect.arrayContaining([expect.stringContaining("continues eval-1")]),
  });
});

test("an episode that lost a trace is named, not written in part", async () => {
  const host = await evaluation(1);
  host.emulator.faults.next("GET /traces/:id", { status: 404 });
  const result = await host.pull();
  expect(result).toMatchObject({ episodes: 0, complete: false });
  expect(result.notes[0]).toContain("e0");
});

test("a key that may not read Traces does not make a run look empty", async () => {
  const host = await uploaded([stepOf(1, [episode("a")])], { kind: "train" });
  host.emulator.faults.next("GET /runs/:id", { status: 403, body: { error: { code: "forbidden" } } });
  const result = await host.pull();
  expect([result.complete, result.notes[0]]).toEqual([false, expect.stringContaining("cannot be read")]);
});

test("a redirect is followed, without the key", async () => {
  const host = await evaluation(1);
  await using other = await startEmulator();
  other.faults.next("GET /stored", { status: 200, body: { id: "e0-t0" } });
  host.emulator.faults.next("GET /traces/:id", { status: 307, headers: { location: `${other.url}/stored` } });
  expect(await host.pull()).toMatchObject({ complete: true });
  expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test("a table that holds some of the steps is called a sample, and capped metrics are read to the end", async () => {
  const metrics = [1, 2, 3].map((step) => ({ type: "metrics", id: `m${step}`, step, time: 1, values: { loss: step } }));
  const host = await uploaded([...metrics, stepOf(2, [episode("a")])], { kind: "train", route: "legacy" });
  const body = { metrics: host.emulator.trainingRuns[0].metrics.slice(0, 1) };
  host.emulator.faults.next("GET /rft/runs/:id/metrics", { status: 200, body });
  expect(await host.pull()).toMatchObject({
    metrics: 3,
    complete: true,
    notes: [expect.stringContaining("1 of its 3 steps")],
  });
});

test.each(["traces", "legacy"])("a run that was pushed with everySteps is called a sample: %s", async (route) => {
  const steps = [2, 3].map((step) => stepOf(step, [episode(`e${step}`)]));
  const host = await uploaded(steps, { kind: "train", route, everySteps: 2 });
  expect(await host.pull()).toMatchObject({ episodes: 1, notes: [expect.stringContaining("a sample of the run")] });
});

test("a run that is known to be empty does not put the team in doubt", async () => {
  const host = await uploaded([]);
  expect(await host.pull()).toMatchObject({ episodes: 0, expected: 0, notes: [] });
});

test("rows that carry no episode are kept as they are, equal ones too", async () => {
  const host = await uploaded([]);
  const row = { example_id: 1, reward: 1, completion: "4", info: "free text" };
  host.emulator.evaluations[0].samples.push(row, row);
  await host.pull();
  expect(readJsonl(host.file)).toEqual([row, row]);
});

test("a folder with other files, another run or an edit is refused, and left alone", async () => {
  const host = await evaluation(1);
  const refused = (problem) => ({ code: "ERR_EPISODEKIT_USAGE", message: expect.stringContaining(problem) });
  const mine = scratch();
  writeFileSync(join(mine, "traces.jsonl"), "mine");
  await expect(host.pull({ out: mine })).rejects.toMatchObject(refused("is not empty"));

  await host.pull();
  const other = pull(host.emulator.launch("eval"), { ...host.emulator.sinkOptions, out: host.out });
  await expect(other).rejects.toMatchObject(refused("holds eval-1"));
  appendFileSync(host.file, '{"id":"mine"}\n');
  await expect(host.pull()).rejects.toMatchObject(refused("changed after"));
  expect(host.pulledIds()).toEqual(["e0", "mine"]);
});

test("a pull goes on from a journal of version 1", async () => {
  const host = await evaluation(2);
  cpSync(fileURLToPath(new URL("../../fixtures/pull-1", import.meta.url)), host.out, { recursive: true });
  const journal = join(host.out, ".episodekit-pull");
  writeFileSync(journal, readFileSync(journal, "utf8").replace("http://platform.invalid", host.emulator.url));
  expect(await host.pull()).toMatchObject({ added: 1 });
  expect(host.pulledIds()).toEqual(idsOf(2));
});

test("the list has the account's runs of both kinds", async () => {
  const host = await evaluation(1);
  const { sinkOptions } = host.emulator;
  await (await drive({ kind: "train", ...sinkOptions })).open();
  expect(await listRuns(sinkOptions)).toMatchObject([
    { id: "eval-1", kind: "eval", model: "tiny", environments: ["sums"], status: "COMPLETED" },
    { id: "train-1", kind: "train", model: "tiny", environments: ["sums"], status: "RUNNING" },
  ]);
  expect(await listRuns({ ...sinkOptions, team: "" })).toEqual([]);
});

test("a second pull into a folder is refused by name, and leaves the first whole", async () => {
  const host = await evaluation(3);
  const first = new FolderLock(host.out);
  await first.acquire();
  const message = expect.stringContaining(`another pull is running: ${host.out} is in use`);
  await expect(host.pull()).rejects.toMatchObject({ code: "ERR_EPISODEKIT_USAGE", message });
  await first.release();
  await Promise.allSettled([host.pull(), host.pull()]);
  expect(host.pulledIds()).toEqual(idsOf(3));
});

test("an episode whose trace another uploader has replaced is missing, and never has the other's", async () => {
  const host = await drive();
  await host.write(batchOf([episode("a")]));
  await host.restart();
  host.state = { ...host.state, traceOwners: undefined };
  await host.write(batchOf([{ ...episode("a", { text: "other" }), id: "b" }]));
  const out = scratch();
  const result = await pull("eval-1", { ...host.emulator.sinkOptions, out });
  expect(result).toMatchObject({ episodes: 1, complete: false });
  const [{ id, traces }] = readJsonl(join(out, "traces.jsonl"));
  expect(traces[0].nodes[0].message.content).toBe({ a: "4", b: "other" }[id]);
});
