import { readFileSync } from "node:fs";
import { crc32, deflateRawSync } from "node:zlib";
import { stringifyEpisode } from "@episodekit/schema";
import { fixture } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { file, read, said } from "./helpers.ts";

const header = { version: 2, status: "success", eval: { created: "2026", task: "t", scorers: [{ name: "match" }] } };
const sample = (id, members = {}) => ({ id, epoch: 1, input: "Hi", scores: { match: { value: "C" } }, ...members });
const log = (...samples) => file({ ...header, samples, reductions: [{ samples: [{ id: 9 }] }] });

/** A zip archive of deflated entries. `size` is the length that an entry claims to have. */
function zip(entries) {
  const [locals, directory] = [[], []];
  for (const [name, value, size] of entries) {
    const bytes = Buffer.from(JSON.stringify(value));
    const stored = deflateRawSync(bytes);
    const fields = Buffer.alloc(26);
    fields.writeUInt16LE(8, 4);
    for (const [at, number] of [crc32(bytes), stored.length, size ?? bytes.length].entries())
      fields.writeUInt32LE(number, 10 + 4 * at);
    fields.writeUInt16LE(name.length, 22);
    const place = Buffer.alloc(14);
    place.writeUInt32LE(Buffer.concat(locals).length, 10);
    directory.push(Buffer.from("PK\x01\x02\0\0"), fields, place, Buffer.from(name));
    locals.push(Buffer.from("PK\x03\x04"), fields, Buffer.from(name), stored);
  }
  const end = Buffer.concat([Buffer.from("PK\x05\x06"), Buffer.alloc(18)]);
  end.writeUInt16LE(entries.length, 10);
  end.writeUInt32LE(Buffer.concat(directory).length, 12);
  end.writeUInt32LE(Buffer.concat(locals).length, 16);
  return Buffer.concat([...locals, ...directory, end]);
}

test.each(["0.3.20.json", "0.3.60.eval", "0.3.299.eval"])(
  "the log of %s has its scores, messages and tokens",
  async (name) => {
    const { runs, traces, problems } = await read(fixture(`other-tools/inspect/${name}`));
    expect(problems).toEqual([]);
    expect(runs).toMatchObject([
      { model: "mockllm/model", environments: ["task"], source: { reported: { mean: 0.5 } } },
    ]);
    expect(traces.map(({ task, rewards }) => `${task.key} ${rewards.includes.score}`).sort()).toEqual([
      "1 1",
      "1 1",
      "2 0",
      "2 0",
    ]);
    const first = traces.find(({ task }) => task.key === "1");
    expect(said(first)).toEqual([
      "system: hi",
      `user: 2+3? ${"y".repeat(200)}`,
      `assistant*: It is 5. GRADE: C ${"x".repeat(200)}`,
    ]);
    expect(first.calls).toMatchObject([{ node: 2, usage: { prompt_tokens: 10, completion_tokens: 5 } }]);
    expect(first.extra_usage).toHaveLength(name.endsWith(".eval") ? 1 : 0);
  },
);

test("scores are numbers as Inspect has them, and one that it leaves out is dropped", async () => {
  const values = ["P", "Yes", "0.25", true, "maybe", { a: "I", b: 2 }, "NAN"];
  const text = JSON.stringify({
    ...header,
    samples: values.map((value, id) => sample(id, { scores: { match: { value } } })),
  });
  const { traces } = await read(file(text.replace('"NAN"', "NaN")));
  expect(traces.map(({ rewards }) => Object.values(rewards)[0]?.score)).toEqual([
    0.5,
    1,
    0.25,
    1,
    undefined,
    0,
    undefined,
  ]);
  expect(traces[5].metrics).toEqual({ "match.b": 2 });
  expect(traces.map(({ dropped }) => dropped).filter(Boolean)).toEqual(["unscored"]);
});

test("a sample of 2024 has its events under transcript, and a reply from the cache costs nothing", async () => {
  const output = {
    choices: [{ message: { role: "assistant", content: "tc://1" }, stop_reason: "max_tokens" }],
    usage: { input_tokens: 9 },
  };
  const events = [
    { event: "model", input: [{ role: "user", content: [{ type: "audio", audio: "a" }] }], output, cache: "read" },
  ];
  const { traces } = await read(log(sample(1, { transcript: { events, content: { 1: "Long" } } })));
  expect(said(traces[0])).toEqual(["user: [audio: info.unsupported_parts[0]]", "assistant*: Long"]);
  expect(traces[0].info.unsupported_parts).toEqual([{ type: "audio", audio: "a" }]);
  expect(traces[0].calls).toMatchObject([{ finish_reason: "length" }]);
  expect(traces[0].calls[0].usage).toBeUndefined();
});

test("a 64-bit integer in a sample stays as it is", async () => {
  const text = JSON.stringify({ ...header, samples: [sample(1, { metadata: { seed: "LONG" } })] });
  const { episodes } = await read(file(text.replace('"LONG"', "9007199254740993")));
  expect(stringifyEpisode(episodes[0])).toContain('"seed":9007199254740993');
});

test("a count of tokens that is no number is reported, and not taken as 0", async () => {
  const { episodes, problems } = await read(log(sample(1, { model_usage: { m: { input_tokens: "9" } } }), sample(2)));
  expect(episodes).toHaveLength(1);
  expect(problems).toEqual([expect.stringContaining('input_tokens "9", which is not a whole number')]);
});

test("a damaged sample of a JSON log costs only itself", async () => {
  const text = readFileSync(log(sample(1), sample(2), { epoch: 1 }, sample(4)), "utf8").replace(
    '"id": 2',
    '"id": oops',
  );
  const { episodes, problems } = await read(file(text));
  expect(episodes.map(({ task }) => task.key)).toEqual(["1", "4"]);
  expect(problems).toEqual([expect.stringMatching(/^24: not valid JSON/), expect.stringContaining("it has no id")]);
});

test("an unfinished archive opens, a sample that was written again counts once, and a bad entry costs only itself", async () => {
  const archive = zip([
    ["_journal/start.json", { eval: header.eval }],
    ["samples/../1_epoch_1.json", sample(1, { error: { message: "Oops('x')" } })],
    ["samples/2_epoch_1.json", sample(2), 400 << 20],
    ["samples/3_epoch_1.json", sample(3), 5],
    ["samples/../1_epoch_1.json", sample(1)],
  ]);
  const { runs, episodes, problems } = await read(file(archive));
  expect(episodes).toMatchObject([{ ok: true }]);
  expect(problems).toEqual([expect.stringMatching(/^2: samples.2.*limit/), expect.stringMatching(/^3: samples.3/)]);
  expect(runs[0].source.notes).toEqual([expect.stringContaining('"started"')]);
});

test("an archive that would expand past the limit is refused before any of it is read", async () => {
  const entries = [1, 2, 3, 4].map((id) => [`samples/${id}_epoch_1.json`, sample(id), 300 << 20]);
  const { problems } = await read(file(zip([["header.json", header], ...entries])));
  expect(problems).toEqual([expect.stringContaining("expands past the limit")]);
});

test("a scorer's call in mid-attempt is extra usage, and the attempt goes on after it", async () => {
  const call = (content) => ({
    event: "model",
    input: [],
    output: { choices: [{ message: { role: "assistant", content } }], usage: {} },
  });
  const events = [
    call("1"),
    { event: "span_begin", id: "s", type: "scorer" },
    call("grade"),
    { event: "span_end", id: "s" },
    call("2"),
  ];
  const { traces } = await read(log(sample(1, { events })));
  expect(said(traces[0])).toEqual(["assistant*: 1", "assistant*: 2"]);
  expect(traces[0].extra_usage).toHaveLength(1);
});

test("a reward that the log does not have is refused", async () => {
  const { problems } = await read(fixture("other-tools/inspect/0.3.60.eval"), "inspect,reward=include");
  expect(problems).toEqual([expect.stringContaining("Its scorers are includes, model_graded_qa")]);
});

test("a log that was saved again with its samples before its header is read alike", async () => {
  const { runs, traces, problems } = await read(file({ logging: [], samples: [sample(1), sample(2)], ...header }));
  expect([runs[0].environments, traces.length, problems]).toEqual([["t"], 2, []]);
});
