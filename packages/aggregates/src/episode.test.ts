import { toEpisode } from "@episodekit/schema";
import { episodeRecord, taskRecord, traceRecord } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { modelName, taskIdentity, taskKey } from "./index.ts";

const identity = (task, env = "quiz") => taskIdentity(toEpisode(episodeRecord(undefined, { task, env: { id: env } })));

test("a task is known by its key, within its environment", () => {
  const keyed = (idx) => ({ ...taskRecord({ idx }), key: "tide" });
  expect(identity(keyed(1))).toBe(identity(keyed(2)));
  expect(identity(keyed(1))).not.toBe(identity(keyed(1), "other"));
});

test("a task without a key is known by the hash that verifiers would have given it", () => {
  const key = taskKey(toEpisode(episodeRecord()));
  expect(identity(taskRecord())).toBe(identity({ ...taskRecord(), key }));
  expect(identity(taskRecord())).not.toBe(identity(taskRecord({ answer: "2" })));
});

test("an early episode without traces has no task", () => {
  expect(taskIdentity(toEpisode({ id: "e", env: "quiz", traces: [] }))).toBeNull();
});

test.each([
  [{ agent: { config: { model: "configured" } }, calls: [{ model: "called" }] }, "configured"],
  [{ agent: { config: { model: 7 } }, calls: [{}, { model: "called" }] }, "called"],
  [{}, null],
])("the model of %j is %j", (fields, name) => {
  expect(modelName(toEpisode(episodeRecord([traceRecord(fields)])).traces[0])).toBe(name);
});
