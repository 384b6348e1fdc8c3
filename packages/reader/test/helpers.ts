import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringifyEpisode, toEpisode } from "@episodekit/schema";
import { scratch } from "@episodekit/testkit";
import { readEpisodes } from "../src/index.ts";

/** A trace of a prompt and a reply, with two tokens each, of which the reply's are sampled. */
export const trace = (id, fields = {}) => ({
  id,
  task: { type: "Task", data: { prompt: 'é 😀 "quoted" \\ {[' } },
  agent: { config: { model: "wren" } },
  nodes: [
    { message: { role: "user", content: "Hi" }, token_ids: [1, 2], mask: [false, false] },
    { parent: 0, message: { role: "assistant", content: "Yes" }, sampled: true, token_ids: [3, 4], mask: [true, true] },
  ],
  ok: true,
  ...fields,
});

/** One episode's line, without its line end. */
export const line = (id, fields = {}) =>
  stringifyEpisode(
    toEpisode({ id, env: { id: "quiz" }, task: trace("").task, ok: true, traces: [trace(`${id}-t`)], ...fields }),
  );

export const jsonl = (...ids) => ids.map((id) => `${line(id)}\n`).join("");

/** An episode's copy in `effective`: its first trace, with an advantage. */
export function effectiveLine(id, advantage = 0.5) {
  const { nodes } = trace("");
  const scored = [nodes[0], { ...nodes[1], advantages: [advantage, advantage] }];
  return line(id, { traces: [trace(`${id}-t`, { nodes: scored, info: { advantage } })] });
}

/** Makes a folder of these files, and returns its path. */
export function tree(files, dir = scratch()) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
  return dir;
}

export const file = (content, name = "data") => join(tree({ [name]: content }), name);

export function append(dir, name, content) {
  mkdirSync(dirname(join(dir, name)), { recursive: true });
  appendFileSync(join(dir, name), content);
}

export async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  const episodes = items.filter((item) => item.type === "episode");
  const problems = items.filter((item) => item.type === "problem");
  return { items, episodes, problems, ids: episodes.map((item) => item.episode.id) };
}

export const read = (sources, options?) => collect(readEpisodes(sources, options));

/** A stream of these bytes, cut to these sizes in turn. */
export async function* stream(content, sizes = [1 << 16]) {
  const bytes = Buffer.from(content);
  for (let start = 0, turn = 0; start < bytes.length; turn++) {
    const size = sizes[turn % sizes.length];
    yield bytes.subarray(start, start + size);
    start += size;
  }
}

export { zstdFrame } from "@episodekit/testkit";

export const SEEK_TABLE = Buffer.from([0x5e, 0x2a, 0x4d, 0x18, 9, 0, 0, 0, 0, 0, 0, 0, 0, 0xb1, 0xea, 0x92, 0x8f]);

export const utf16 = (text) => Buffer.from(text, "utf16le");
