import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fixture, scratch } from "@episodekit/testkit";
import { afterEach, expect, test, vi } from "vitest";
import { openDataset } from "../src/index.ts";

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

test("a source's run is indexed until a file that it uses, or the source, changes", async () => {
  vi.stubEnv("XDG_CACHE_HOME", scratch());
  // A file that has only just changed is never taken from the index.
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  const dir = scratch();
  writeFileSync(join(dir, "log"), " ".repeat(70_000));
  writeFileSync(join(dir, "score"), "1");
  let readings = 0;
  const source = (version) => ({
    name: "own",
    apiVersion: 1,
    version,
    recognizes: ({ names }) => names?.includes("log"),
    describe: () => ({ model: "m", environments: ["e"] }),
    files: () => [["log", "score"]],
    async *read(file) {
      readings++;
      const task = { type: "T", data: {} };
      const rewards = { r: { score: await file.at("score").first() } };
      yield { episode: { id: "e", task, traces: [{ id: "t", task, agent: { config: {} }, rewards }] } };
    },
  });
  const ask = async (version) => [
    (await (await openDataset(dir, { sources: [source(version)] })).stats()).avg_reward,
    readings,
  ];
  expect([await ask("1"), await ask("1")]).toEqual([
    [1, 1],
    [1, 1],
  ]);
  writeFileSync(join(dir, "score"), "0.5");
  expect([await ask("1"), await ask("2"), await ask(undefined), await ask(undefined)]).toEqual(
    [2, 3, 4, 5].map((count) => [0.5, count]),
  );
});

test("stats gives the tool's own mean where it differs, and the flag that matches it", async () => {
  const path = join(scratch(), "log.json");
  const warningsOf = async (mean, question) => {
    const sample = (id, members) => ({ id, epoch: 1, scores: { s: { value: "C" } }, ...members });
    const results = { scores: [{ name: "s", metrics: { accuracy: { value: mean } } }] };
    const samples = [sample(1), sample(2, { scores: {}, error: { message: "x" } })];
    writeFileSync(path, JSON.stringify({ status: "success", eval: { created: "" }, results, samples }));
    return (await (await openDataset(path)).stats(question)).warnings;
  };
  expect(await warningsOf(1)).toEqual([expect.stringMatching(/1 failed episode .* reports 1.000; --ok/)]);
  expect((await (await openDataset(path)).rank()).warnings).toContainEqual(expect.stringContaining("reports 1.000"));
  expect(await warningsOf(1, { ok: true })).toEqual([]);
  expect(await warningsOf(0.75, { ok: true })).toEqual([
    expect.stringMatching(/reports a mean of 0.750, since .* epochs/),
  ]);
});

test("every episode of other tools' logs can be found again by its id", async () => {
  const dataset = await openDataset(fixture("other-tools"));
  let count = 0;
  for await (const { episode } of dataset.episodes())
    if (count++ % 5 === 0) expect(await dataset.get(episode.id)).toEqual(episode);
  expect(count).toBe(26);
});

test("an ATIF export has a file for each branch and image, and reads back with the same messages and tokens", async () => {
  const [dir, out] = [scratch(), scratch()];
  const image = { type: "image_url", image_url: { url: "data:image/png;base64,cG5n" } };
  const tool_calls = [{ id: "c", name: "sh", arguments: "not JSON" }];
  const nodes = [
    { message: { role: "user", content: [image] } },
    { parent: 0, sampled: true, message: { role: "assistant", tool_calls } },
    { parent: 1, message: { role: "tool", tool_call_id: "c", content: "out" } },
    ...["A", "B"].map((content) => ({ parent: 2, sampled: true, message: { role: "assistant", content } })),
  ];
  const calls = [1, 3, 4].map((node) => ({
    node,
    usage: { prompt_tokens: 6, cached_input_tokens: 4, completion_tokens: 1 },
  }));
  const task = { type: "T", data: {} };
  const traces = [{ id: "../t", task, agent: { config: {} }, nodes, calls }];
  writeFileSync(join(dir, "traces.jsonl"), `${JSON.stringify({ id: "e", task, traces })}\n`);
  const files = new Map();
  const writeFile = async (path, bytes) => {
    files.set(path, `${bytes}`);
    mkdirSync(dirname(join(out, path)), { recursive: true });
    writeFileSync(join(out, path), bytes);
  };
  for await (const _ of (await openDataset(dir)).export({ format: "atif", writeFile }));

  expect([...files.keys()]).toEqual([
    expect.stringMatching(/^images.\w+\.png$/),
    "000001-___t-0.json",
    "000002-___t-1.json",
  ]);
  const [first, second] = [...files.values()].slice(1).map((text) => JSON.parse(text));
  expect(first.steps[1]).toMatchObject({
    tool_calls: [{ arguments: {}, extra: { raw_arguments: "not JSON" } }],
    observation: { results: [{ source_call_id: "c", content: "out" }] },
    metrics: { prompt_tokens: 10, cached_tokens: 4 },
  });
  expect(second.steps.map((step) => [step.is_copied_context, "metrics" in step])).toEqual([
    [true, false],
    [true, false],
    [undefined, true],
  ]);
  const again = await openDataset(out);
  expect((await again.stats()).usage).toEqual((await (await openDataset(dir)).stats()).usage);
  expect((await again.find()).episode.traces[0].nodes[0].message.content).toEqual([image]);
});
