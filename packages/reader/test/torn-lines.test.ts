import { expect, test } from "vitest";
import { findRuns, readAt } from "../src/index.ts";
import { append, file, jsonl, line, read, tree } from "./helpers.ts";

const STREAM = "monitors/file/traces/stream/00000.jsonl";

test("wherever a record is torn, the one that is appended to it is read, and nothing inside the torn one is", async () => {
  const whole = Buffer.from(line("torn"));
  const cuts = Array.from({ length: whole.length - 1 }, (_, at) => whole.subarray(0, at + 1));
  const appended = cuts.flatMap((cut, at) => [cut, Buffer.from(jsonl(`e${at}`))]);
  const { ids, problems } = await read(file(Buffer.concat(appended)));
  expect(ids).toEqual(cuts.map((_, at) => `e${at}`));
  expect(problems.map(({ bytes }) => bytes)).toEqual(cuts);

  const alone = await read(file(Buffer.concat(cuts.flatMap((cut) => [cut, Buffer.from("\n")]))));
  expect(alone.ids).toEqual([]);
});

test("the recovered episode can be read again, and gets an annotation that was itself appended to a torn one", async () => {
  const annotation = (id) => JSON.stringify({ version: 1, trace_id: `${id}-t`, info: { advantage: 0.5 } });
  const dir = tree({
    [STREAM]: line("a").slice(0, 200) + jsonl("b"),
    "monitors/file/traces/annotations/orch/00000.jsonl": `${annotation("a").slice(0, 40)}${annotation("b")}\n`,
  });
  const { episodes, problems } = await read(dir);
  expect(episodes.map(({ episode }) => episode.traces[0].info)).toEqual([{ advantage: 0.5 }]);
  expect(problems.map(({ message }) => message)).toEqual(Array(2).fill(expect.stringContaining("cut short")));
  expect(await readAt((await findRuns(dir))[0], episodes[0].location)).toEqual(episodes[0].episode);
});

test("a follower that waits on a torn line gets the episode that a new writer appends to it", async () => {
  const dir = tree({ "traces.jsonl": jsonl("a") + line("torn").slice(0, 200) });
  const stop = new AbortController();
  const steps = [() => append(dir, "traces.jsonl", jsonl("b")), () => stop.abort()];
  const { ids, problems } = await read(dir, { follow: true, signal: stop.signal, onCaughtUp: () => steps.shift()?.() });
  expect([ids, problems.length]).toEqual([["a", "b"], 1]);
});
