import { readFileSync } from "node:fs";
import { stringifyEpisode } from "@episodekit/schema";
import { decodeMsgpack, parseWireEpisode } from "@episodekit/schema/msgpack";
import { fixture } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { EpisodeAssembly } from "./deltas.ts";

function assemble(deltas, traces) {
  const assembly = new EpisodeAssembly();
  for (const delta of deltas) assembly.apply(delta);
  return assembly.finish({ head: { id: "episode" }, traces });
}
const open = (id) => ({ trace: id, open: { id } });

test("deltas build traces, which end in the server's order", () => {
  const link = { node: 0, type: "compaction" };
  const deltas = [
    { ...open("a"), nodes: [{ n: 0 }], set: { ok: false }, pending: [{}] },
    open("retried"),
    open("b"),
    { trace: "retried", discard: true },
    { trace: "a", links: { 0: [link] }, nodes: [{ n: 1 }], calls: [{}], set: { ok: true, newer: 1 }, unknown: 1 },
  ];
  const summaries = [
    { id: "b", nodes: 0, calls: 0 },
    { id: "a", nodes: 2, calls: 1 },
  ];
  const { traces } = assemble(deltas, summaries);
  expect(traces).toMatchObject([
    { id: "b" },
    { id: "a", ok: true, newer: 1, nodes: [{ semantic_parents: [link] }, { n: 1 }] },
  ]);
  expect(traces[1]).not.toHaveProperty("pending");
  expect(() => assemble(deltas, [{ id: "retried", nodes: 0, calls: 0 }])).toThrow(/none arrived/);
});

test("a lost delta is an error", () => {
  expect(() => assemble([open("a")], [{ id: "a", nodes: 1, calls: 0 }])).toThrow(
    /has 1 nodes and 0 calls, and 0 and 0/,
  );
  expect(() => assemble([{ trace: "a", nodes: [{}] }], [])).toThrow(/never opened/);
});

test("what verifiers 0.4.1.dev86 streams gives its record, with the token lists that came as tensors", () => {
  const wire = (name) => readFileSync(fixture(`next-release/wire/${name}`));
  const assembly = new EpisodeAssembly();
  assembly.apply(decodeMsgpack(wire("delta.msgpack")));
  const { episode, tensors } = parseWireEpisode(assembly.finish(decodeMsgpack(wire("reply.msgpack"))));
  expect(JSON.parse(stringifyEpisode(episode))).toEqual(JSON.parse(wire("expected.json")));
  expect(tensors.map(({ path }) => path.join("."))).toEqual(["traces.0.nodes.1.top_logprobs"]);
});
