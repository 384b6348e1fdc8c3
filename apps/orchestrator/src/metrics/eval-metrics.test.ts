import { readFileSync } from "node:fs";
import { toEpisode } from "@episodekit/schema";
import { fixture, readLines } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { episode, trace } from "../../test/helpers.ts";
import { markFailures } from "../dispatch/failures.ts";
import { evalResult } from "./eval-metrics.ts";
import { episodeFigures } from "./figures.ts";

function metricsOf(name, groupSize) {
  const episodes = readLines(fixture(`sample-run/${name}/traces.jsonl`)).map((line) => markFailures(toEpisode(line)));
  const figures = episodes.map((one) => episodeFigures(one, name, one.task.hash, "0.3"));
  return evalResult(name, groupSize, figures).metrics;
}

test.each([
  ["single-a", 4],
  ["single-b", 4],
  ["multi", 2],
])("the metrics of %s, under rules 0.3, are prime-rl's: the same names and the same values", (name, groupSize) => {
  const expected = JSON.parse(readFileSync(fixture(`sample-run/expected/${name}.metrics.json`), "utf8"));
  const ours = Object.entries(metricsOf(name, groupSize)).filter(([key]) => !key.endsWith("/groups"));
  expect(Object.fromEntries(ours)).toEqual(
    Object.fromEntries(Object.entries(expected).map(([key, value]) => [key, expect.closeTo(value, 11)])),
  );
});

test("each pass rate says how many groups it rests on", () => {
  expect(metricsOf("single-a", 4)).toMatchObject({
    "eval/single-a/effective/agent/pass@4": 1,
    "eval/single-a/effective/agent/pass@4/groups": 4,
    "eval/single-a/effective/agent/pass@1/groups": 6,
  });
});

test("rewards other than 0 and 1 have an average and no pass rates", () => {
  const figures = [1, 0.5].map((score) => episodeFigures(episode([trace(score)]), "env", "group", "0.4"));
  expect(evalResult("env", 2, figures).scores).toMatchObject([{ average: 0.75, pass: [] }]);
});

test("a dropped trace is in no reward figure, and its share is given", () => {
  const resultOf = (...traces) => evalResult("env", 2, [episodeFigures(episode(traces), "env", "group", "0.4")]);
  const dropped = trace(0.25, { dropped: "cannot be graded" });
  const { scores, metrics } = resultOf(trace(1), dropped);
  expect(scores).toMatchObject([{ average: 1, pass: [{ k: 1, any: 1 }], dropped: { traces: 1, of: 2 } }]);
  expect(metrics).toMatchObject({
    "eval/env/all/solver/reward/mean": 1,
    "eval/env/all/solver/solved_all": 1,
    "eval/env/all/solver/is_dropped/mean": 0.5,
  });
  expect(Object.keys(resultOf(dropped).metrics).filter((key) => /reward|avg@|solved/.test(key))).toEqual([]);
});
