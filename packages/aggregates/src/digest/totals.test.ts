import { toEpisode } from "@episodekit/schema";
import { expect, test } from "vitest";
import { digestEpisode } from "./digest.ts";
import { episodeTotals } from "./totals.ts";

const task = { type: "Task", data: {} };
const errorsOf = (types) => types.map((type) => ({ type, message: "no" }));

test.each([
  ["a sibling that failed by association", [], [["HarnessError"], ["EpisodeFailed"]], "trace HarnessError"],
  ["the error of an attempt that was retried", ["ProviderError"], [["TaskError"]], "trace TaskError"],
  ["a trace's copy of the episode's error", ["EnvError"], [["ProviderError", "EnvError"]], "episode EnvError"],
])("the cause of a failure is not %s", (_, own, ofTraces, expected) => {
  const traces = ofTraces.map((types) => ({ task, agent: { config: {} }, ok: false, errors: errorsOf(types) }));
  const { failure } = episodeTotals(digestEpisode(toEpisode({ task, ok: false, errors: errorsOf(own), traces })));
  expect(`${failure.level} ${failure.type}`).toBe(expected);
});
