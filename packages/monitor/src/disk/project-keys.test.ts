import { defineSink, SinkError } from "@episodekit/sink";
import { quizRecord, scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { createMonitor } from "../index.ts";

/** A service in which the key chooses the project, as in `a:1` and `a:2` for the project `a`. */
function service(members = {}) {
  const dir = scratch();
  const received = [];
  const sink = defineSink({
    name: "tracker",
    destination: () => ({ url: "here" }),
    projectKey: ({ key }) => key,
    open: ({ options: { key } }) => ({
      async write({ episodes }) {
        if (key === "wrong") throw new SinkError("fatal", "HTTP 401");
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
  return { received, push };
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

test("a rotated key goes on where the sink can tell that the project is the same", async () => {
  const { received, push } = service({ sameProject: async (state, { key }) => state === key[0] });
  for (const key of ["a:1", "a:2", "b:1", "a:1"]) await push(key, ["e1"]);
  expect(received).toEqual(["e1 to a:1", "e1 to b:1"]);
});
