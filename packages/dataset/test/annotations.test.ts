import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digestSignals } from "@episodekit/aggregates";
import { readEpisodes } from "@episodekit/reader";
import { scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { openDataset } from "../src/index.ts";
import { all, expected, scanned } from "./helpers.ts";

const SOUND = [
  '"branches":[{"index":0,"trainer_logprobs":[null,-0.5,-2],"entropies":[null,1,0.30000000000000004]}]',
  '"branches": [ {"trainer_logprobs": [ null, -1e-3, NaN ], "index": 0, "kl": [0, 1.0]} ]',
  '"branches":[{"index":0,"trainer_logprobs":[0,-1,-1],"trainer_logprobs":[0,-3,-3],"advantages":null}]',
  '"info":{"advantage":0.5,"advantages":["kept"]},"branches":[{"index":1e0,"advantages":[]}]',
  '"info":null,"branches":null,"note":{"entropies":[1]}',
];

const FAULTY = [
  '"branches":[{"index":0,"advantages":[0,"1",1],"trainer_logprobs":[0,-1,-2]}]',
  '"branches":[{"index":0,"entropies":[0,01,1]}]',
  '"branches":[{"index":0,"entropies":[0,1,]}]',
  '"branches":[{"index":0.5,"entropies":[0,1,1]}]',
  '"branches":[{"advantages":[0,1,1]}]',
  '"branches":{"index":0}',
  '"info":[]',
];

function episode(id) {
  const task = { type: "Task", data: { prompt: "Hi" } };
  const reply = { message: { role: "assistant", content: "Yes" }, sampled: true, logprobs: [-1, -1] };
  const nodes = [
    { message: { role: "user", content: "Hi" }, token_ids: [1], mask: [false] },
    { parent: 0, ...reply, token_ids: [2, 3], mask: [true, true] },
  ];
  const trace = { id: `t${id}`, task, agent: { config: { model: "wren" } }, nodes, ok: true };
  return JSON.stringify({ id: `e${id}`, env: { id: "quiz" }, task, ok: true, traces: [trace] });
}

test("annotations give the serial reader's figures, signals and problems, also in lists that are not used", async () => {
  const dir = scratch();
  const members = [...SOUND, ...FAULTY];
  for (const [folder, lines] of [
    ["stream", members.map((_, id) => episode(id))],
    ["annotations/trainer", members.map((text, id) => `{"version":1,"trace_id":"t${id}",${text}}`)],
  ]) {
    mkdirSync(join(dir, "monitors/file/traces", folder), { recursive: true });
    writeFileSync(join(dir, "monitors/file/traces", folder, "00000.jsonl"), `${lines.join("\n")}\n`);
  }
  const serial = await expected(dir);
  expect(serial.filter(({ code }) => code)).toHaveLength(FAULTY.length);
  expect(await scanned(dir)).toEqual(serial);

  const signals = (await all(readEpisodes(dir))).flatMap(({ episode }) => (episode ? digestSignals(episode) : []));
  expect(signals[0].traces[0].mismatch).toBeGreaterThan(0);
  const snapshot = await (await openDataset(dir)).snapshot({ signals: true });
  expect(members.map((_, row) => snapshot.signals(row))).toEqual(signals);
  await snapshot.close();
});
