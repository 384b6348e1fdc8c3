import { readFileSync } from "node:fs";
import { fixture, readJsonl, readLines } from "@episodekit/testkit";
import { decode, encode } from "@msgpack/msgpack";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseExact } from "../exact/index.ts";
import { stringifyEpisode, stringifyExact, taskHash } from "../index.ts";
import { decodeMsgpack, decodeReply, encodeMsgpack, parseWireEpisode, Tensor } from "./index.ts";

const wire = readFileSync(fixture("conformance/episode-0.3.1/wire.msgpack"));
const replies = readLines(fixture("conformance/episode-0.3.1/wire-expected.jsonl")).map((line) => {
  const reply = parseExact(line);
  return { ...reply, bytes: wire.subarray(reply.offset, reply.offset + reply.length) };
});

function flatten(value, path) {
  if (value instanceof Tensor) {
    return [{ path, dtype: value.dtype, shape: value.shape, values: Array.from(value.data, Number) }];
  }
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => flatten(item, [...path, Array.isArray(value) ? +key : key]));
}

test.each(replies.filter(({ success }) => success))("$case gives Python's record and its tensors", (reply) => {
  const { episode, tensors } = decodeReply(reply.bytes);
  expect(stringifyExact(episode, { python: true })).toBe(stringifyExact(reply.record, { python: true }));
  expect(taskHash(episode.task.data)).toBe(episode.task.hash);
  expect(tensors.flatMap(({ value, path }) => flatten(value, path))).toEqual(reply.tensors);
});

test("a refusal carries the server's own words", () => {
  const { bytes, error } = replies.find(({ success }) => !success);
  expect(decodeReply(bytes)).toMatchObject({ ok: false, serverError: error });
});

test("what Python encoded is encoded again to the same bytes", () => {
  const captured = readJsonl(fixture("sample-run/wire/exchanges.jsonl")).map((x) => Buffer.from(x.reply_hex, "hex"));
  for (const bytes of [...replies.map((reply) => reply.bytes), ...captured]) {
    expect(Buffer.from(encodeMsgpack(decodeMsgpack(bytes))).equals(bytes)).toBe(true);
  }
});

test("floats keep their kind, integers their digits and keys their order", () => {
  const text = '{"w":1.0,"10":[18446744073709551615,-9223372036854775807,2.0,-0.0],"2":1,"__proto__":{"a":"\ufeffb"}}';
  expect(stringifyExact(decodeMsgpack(encodeMsgpack(parseExact(text))))).toBe(text);
  expect(decodeMsgpack(encodeMsgpack(new Map([[3, "x"]])))).toEqual({ 3: "x" });
  expect(() => encodeMsgpack(2n ** 64n)).toThrow(/cannot hold/);
});

test("both directions agree with the reference library", () => {
  const sized = fc.constantFrom(31, 32, 255, 256, 65_535, 65_536).chain((n) => {
    return fc.constantFrom("x".repeat(n), Array(n).fill(1), new Uint8Array(n));
  });
  const values = fc.oneof(fc.jsonValue(), fc.maxSafeInteger(), fc.integer({ min: -70_000, max: 70_000 }), sized);
  const text = (value) => JSON.stringify(value instanceof Uint8Array ? value.length : value);
  fc.assert(
    fc.property(values, (value) => {
      fc.pre(!text(value).includes("__proto__"));
      expect(text(decodeMsgpack(encode(value)))).toBe(text(value));
      expect(text(decode(encodeMsgpack(value)))).toBe(text(value));
    }),
  );
});

test("a tensor outside a node comes beside the episode too", () => {
  const mask = { __torch_tensor__: true, dtype: "int16", shape: [2], data: new Uint8Array([1, 0, 255, 255]) };
  const task = { type: "Task", data: {} };
  const traces = [{ id: "t", task, agent: { config: {} }, info: { mask, note: null } }];
  const { episode, tensors } = parseWireEpisode(decodeMsgpack(encode({ id: "e", task, traces })));
  expect(tensors).toEqual([
    { path: ["traces", 0, "info", "mask"], value: new Tensor("int16", [2], new Int16Array([1, -1])) },
  ]);
  expect(stringifyEpisode(episode)).toContain('"info":{"note":null}');
  expect(decodeReply(encode({ episode: { ...mask, shape: [3] } })).problem.message).toMatch(/do not fill/);
});

test("damaged bytes give a problem or an episode, and never throw", () => {
  const { bytes } = replies[1];
  fc.assert(
    fc.property(fc.nat(bytes.length - 1), fc.nat(255), (at, byte) => {
      expect(decodeReply(bytes.subarray(0, at)).problem.message).toMatch(/cut off/);
      const result = decodeReply(Uint8Array.from(bytes).fill(byte, at, at + 1));
      expect(result.ok ? result.episode : result.problem).toBeDefined();
    }),
  );
  expect(decodeReply(new Uint8Array(100_000).fill(0x91)).problem.message).toMatch(/nested more than/);
});
