import { expect, test } from "vitest";
import { episode, trace } from "../../test/helpers.ts";
import { grpo } from "./advantages.ts";
import { scoreGroup } from "./score-group.ts";

test("a dropped trace moves no baseline, gets no advantage and joins no batch, but stays in its episode", () => {
  const episodes = [trace(1), trace(0), trace(9, { dropped: "tampered" })].map((one) => episode([one]));
  const closed = { group: { id: "g", env: { name: "env" } }, episodes, cancelled: 0 };
  const group = scoreGroup(closed, { advantages: grpo, rules: "0.4" });
  expect(group.scored.map(({ advantage }) => advantage)).toEqual([0.5, -0.5]);
  expect(group.episodes).toEqual(episodes);
});
