import { digestEpisode } from "@episodekit/aggregates";
import { EpisodeTables, Selection, statsOf } from "@episodekit/aggregates/tables";
import { toEpisode } from "@episodekit/schema";
import { quizRecord } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { curves } from "./figures.ts";

test("a step at which every episode failed has no reward, on the curve as in the table", () => {
  const at = (step, fields) =>
    digestEpisode(
      toEpisode(quizRecord(`e${step}`, { run: { type: "train", id: "r", work: { type: "train", step } }, ...fields })),
    );
  const all = new Selection(new EpisodeTables([at(1, { reward: 1 }), at(2, { ok: false, traces: [] })]));
  expect(curves(all).train.map(({ reward }) => reward)).toEqual([1, null]);
  expect(statsOf(all, { by: ["step"] }).by.step.map(({ avg_reward }) => avg_reward)).toEqual([1, null]);
});
