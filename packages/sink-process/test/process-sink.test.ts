import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { processSink } from "../src/index.ts";

const program = (...args) => ({ command: process.execPath, args: [join(import.meta.dirname, "program.mjs"), ...args] });
const never = new AbortController().signal;
const sink = await processSink(program());

async function open() {
  const context = { save: vi.fn(async () => {}), warn: vi.fn() };
  const run = { id: "run", kind: "eval", name: "run", environments: [] };
  const writer = await sink.open({ ...context, run, options: {}, state: "first", finished: true, signal: never });
  onTestFinished(() => writer.close());
  const write = (id, signal = never) => writer.write({ type: "episodes", id, jsonl: () => new Uint8Array() }, signal);
  return { ...context, write, report: async () => JSON.parse((await write("report")).state) };
}

test("the program names itself, and judges its options", async () => {
  expect(sink).toMatchObject({ name: "test", batching: { maxEpisodes: 7 } });
  const { validate } = sink.options["~standard"];
  const [refused, taken] = await Promise.all([validate({ port: "80" }), validate({ port: 80, token: "made-up" })]);
  expect(refused).toEqual({ issues: [{ path: ["port"], message: "expected 80" }] });
  expect(sink.secrets(taken.value)).toEqual(["made-up"]);
});

test("what the program prints or reports does not end it", async () => {
  const printed = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  const { write, report, warn } = await open();
  const before = await report();
  expect(await write("noisy")).toEqual({ rejected: [{ episodeId: "a", reason: "too long" }], skipped: ["b"] });
  await expect(write("busy")).rejects.toMatchObject({ kind: "retry", message: "busy", retryAfterMs: 50 });
  expect(await report()).toEqual(before);
  expect(warn.mock.calls).toEqual([["nearly full"]]);
  await expect.poll(() => printed.mock.calls).toEqual([['{"type":"error","message":"only printed"}']]);
});

test.each([
  ["crash", "exited with status 3"],
  ["garbage", "broke the sink protocol"],
  ["hang", "timeout"],
])("after a %s the program is gone, and is started again with its last state", async (id, message) => {
  const { write, report } = await open();
  const first = await report();
  expect(first).toMatchObject({ state: "first", finished: true });
  await expect(write(id, id === "hang" ? AbortSignal.timeout(10) : never)).rejects.toThrow(message);
  expect(() => process.kill(first.pid, 0)).toThrow("ESRCH");
  expect(await report()).toMatchObject({ state: JSON.stringify(first), finished: false });
});

test("a state that was saved before a crash is not lost", async () => {
  const { write, report, save } = await open();
  await expect(write("save")).rejects.toMatchObject({ kind: "ambiguous" });
  expect(save.mock.calls).toEqual([["saved early"]]);
  expect((await report()).state).toBe("saved early");
});

test("a program that cannot be used is refused, with the cause", async () => {
  await expect(processSink(program("2"))).rejects.toThrow("speaks protocol 2");
  await expect(processSink({ command: "./no-such-program" })).rejects.toThrow("could not be started");
});
