import { toEpisode } from "@episodekit/schema";
import { episodeRecord, taskRecord, traceRecord } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { episodeFailure, episodeModel, modelName, placementOf, runKind, taskIdentity, taskKey } from "./index.ts";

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

test("an episode's model is its trainable agent's, even if only the calls name it", () => {
  const judge = traceRecord({ agent: { config: { model: "judge" }, trainable: false } });
  const modelOf = (...traces) => episodeModel(toEpisode(episodeRecord(traces)));
  expect(modelOf(judge, traceRecord({ calls: [{ model: "called" }] }))).toBe("called");
  expect(modelOf(judge, traceRecord())).toBe("judge");
  expect(modelOf()).toBeNull();
});

test("training is filed under its batch's step, and an evaluation under the step that it evaluates", () => {
  const traces = [traceRecord({ info: { arrival: { step: 4 }, ship: { step: 5 } } })];
  const during = (type) =>
    toEpisode(episodeRecord(traces, { run: { type: "train", id: "r", work: { type, step: 3 } } }));
  expect(placementOf(during("train"))).toEqual({ kind: "train", step: 5 });
  expect(placementOf(during("train"), { step: 6 })).toEqual({ kind: "train", step: 6 });
  expect(placementOf(during("eval"), { step: 6 })).toEqual({ kind: "eval", step: 3 });
  expect([runKind(during("eval")), runKind(toEpisode(episodeRecord()))]).toEqual(["train", "eval"]);
});

test("an episode failed of the error that ended its trace, not of one that it recovered from", () => {
  const errors = (type) => [{ type, message: "m" }];
  const traces = [
    traceRecord({ ok: true, errors: errors("Retried") }),
    traceRecord({ ok: false, errors: errors("Fatal") }),
  ];
  const episode = (ok) => toEpisode(episodeRecord(traces, { ok, errors: errors("Consequence") }));
  expect(episodeFailure(episode(false))).toMatchObject({ level: "trace", type: "Fatal" });
  expect(episodeFailure(episode(true))).toBeNull();
});
