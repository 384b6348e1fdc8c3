import { defineSink, SinkError } from "@episodekit/sink";
import { quizRecord, scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { createMonitor } from "../index.ts";

/** A service in which the key chooses the project, as in `a:1` and `a:2` for the project `a`. */
function service(members = {}) {
  const dir = scratch();
  const received = [];
  const revoked = new Set();
  const sink = defineSink({
    name: "tracker",
    destination: () => ({ url: "here" }),
    projectKey: ({ key }) => key,
    open: ({ options: { key } }) => ({
      async write({ episodes }) {
        if (key === "wrong" || revoked.has(key)) throw new SinkError("fatal", "HTTP 401");
        received.push(...episodes.map(({ id }) => `${id} to ${key}`));
        return { state: key[0] };
      },
    }),
    ...members,
  });
  async function push(key, ids, overrides = {}) {
    const sinks = [{ sink: { ...sink, ...overrides }, options: { key } }];
    const monitor = await createMonitor({ dir, sinks, onWarning() {} });
    for (const id of ids) await monitor.log(quizRecord(id));
    await monitor.close();
  }
  return { received, revoked, push };
}

test("a second key gets the run too, and each key gets it once", async () => {
  const { received, push } = service();
  for (const key of ["a", "b", "a", "b"]) await push(key, ["e1"]);
  expect(received).toEqual(["e1 to a", "e1 to b"]);
});

test("the progress of an earlier release goes to the first key, and to no other", async () => {
  const { received, push } = service();
  await push("a", ["e1"], { projectKey: undefined });
  for (const key of ["a", "b", "a"]) await push(key, ["e1"]);
  expect(received).toEqual(["e1 to a", "e1 to b"]);
});

test("what waited for a wrong key goes to the right one", async () => {
  const { received, push } = service();
  await push("wrong", ["e1"]);
  await push("a", []);
  expect(received).toEqual(["e1 to a"]);
});

test("what waited for a revoked key goes to the new one, once", async () => {
  const { received, revoked, push } = service();
  await push("a:1", ["e1"]);
  revoked.add("a:1");
  await push("a:1", ["e2", "e3"]);
  await push("a:2", ["e3", "e4"]);
  await push("a:2", []);
  expect(received).toEqual(["e1 to a:1", "e2 to a:2", "e3 to a:2", "e4 to a:2"]);
});

test("a key that is rotated while the project cannot be asked sends nothing twice, and another project gets the run later", async () => {
  const { received, push } = service({ sameProject: async (state, { key }) => state === key[0] });
  await push("a:1", ["e1"]);
  for (const key of ["a:2", "b:1"]) await push(key, ["e1"], { sameProject: () => Promise.reject(new Error("down")) });
  for (const key of ["a:2", "b:1"]) await push(key, ["e1"]);
  expect(received).toEqual(["e1 to a:1", "e1 to b:1"]);
});

test("a rotated key goes on where the sink can tell that the project is the same", async () => {
  const { received, push } = service({ sameProject: async (state, { key }) => state === key[0] });
  for (const key of ["a:1", "a:2", "b:1", "a:1"]) await push(key, ["e1"]);
  expect(received).toEqual(["e1 to a:1", "e1 to b:1"]);
});
