// These run the built worker.
import { stringifyEpisode } from "@episodekit/schema";
import { memorySink } from "@episodekit/sink/testing";
import { Tinypool } from "tinypool";
import { expect, onTestFinished, test, vi } from "vitest";
import { episode, episodes, ids, idsOf, start } from "./helpers.ts";

function watchWorkers() {
  const run = vi.spyOn(Tinypool.prototype, "run");
  onTestFinished(() => run.mockRestore());
  return run;
}

const { id: _, ...withoutId } = episode(0);
const large = [
  ...episodes(0, 30, { padding: 100_000 }),
  { ...episode(30), note: "Project Heron, code 4711" },
  { ...episode(31), traces: 7 },
  withoutId,
  withoutId,
];

async function deliver(redact) {
  const sink = memorySink();
  const { monitor } = await start([sink], { redact: { secrets: ["Heron", /code \d+/], ...redact } });
  const receipt = await monitor.log(large);
  const { redaction, summary } = await monitor.finish();
  return { receipt, redaction, summary, text: sink.batches.map((batch) => Buffer.from(batch.jsonl())).join("") };
}

test("a small run starts no worker", async () => {
  const run = watchWorkers();
  const { monitor } = await start([]);
  expect(await monitor.log(episodes(0, 100))).toMatchObject({ accepted: 100 });
  expect(run).not.toHaveBeenCalled();
});

test("a large run comes out the same from workers, with a hook, and when the workers fail", async () => {
  const run = watchWorkers();
  const withHook = await deliver({ hook: (one) => one });
  expect(withHook).toMatchObject({ receipt: { accepted: 33, rejected: [{ id: "e31" }] }, redaction: { episodes: 1 } });
  expect(run).not.toHaveBeenCalled();

  expect(await deliver()).toEqual(withHook);
  const fromWorkers = await Promise.all(run.mock.results.map(({ value }) => value));
  expect(fromWorkers.flat().filter(Boolean)).toHaveLength(31);

  run.mockRejectedValue(new Error("no thread"));
  expect(await deliver()).toEqual(withHook);
});

test("episodes may be logged as bytes, which the caller may then use again", async () => {
  const sink = memorySink();
  const { monitor } = await start([sink]);
  const [one, ...others] = episodes(0, 3).map((each) => Buffer.from(stringifyEpisode(each)));
  const receipts = [monitor.log(one), monitor.log([...others, Buffer.from('{"id":"\xff","traces":[]}', "latin1")])];
  for (const bytes of [one, ...others]) bytes.fill(0);
  expect(await Promise.all(receipts)).toMatchObject([{ accepted: 1 }, { accepted: 2, rejected: [{}] }]);
  await monitor.finish();
  expect(sink.batches.flatMap(idsOf)).toEqual(ids(0, 3));
});

test("`cores` sets how many workers there may be", async () => {
  const run = watchWorkers();
  const { monitor } = await start([], { cores: 3 });
  await monitor.log(large);
  expect(run.mock.contexts[0].options.maxThreads).toBe(3);
  await expect(start([], { cores: 0 })).rejects.toThrow("a whole number from 1");
});
