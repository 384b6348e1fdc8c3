import { fixture, readJsonl, readLines } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { episodesFromRollouts, toEpisode } from "./index.ts";

const episodes = readLines(fixture("conformance/episode-0.3.1/episodes.jsonl")).map(toEpisode);
const panel = episodes.find(({ traces }) => traces.length > 2);
const failed = episodes.find(({ traces }) => traces.length === 1 && !traces[0].ok && traces[0].errors.length > 0);

test("rollouts that share an envelope give it once, with the siblings that were not among them", () => {
  const [first, second] = panel.traces.map((trace) => ({ trace, episode_id: panel.id }));
  const result = episodesFromRollouts([first, failed.traces[0], second], new Map([[panel.id, panel]]));
  expect(result.map(({ id }) => id)).toEqual([panel.id, failed.traces[0].id]);
  expect(result[0]).toBe(panel);
});

test("a lone rollout becomes an episode of one trace, with that trace's task and outcome", () => {
  const [trace] = failed.traces;
  expect(episodesFromRollouts([{ trace, episode_id: "", env_name: "sums", group_id: "g", policy_version: 3 }])).toEqual(
    [
      {
        id: trace.id,
        env: { id: "sums" },
        task: trace.task,
        group: { id: "g" },
        ok: false,
        errors: trace.errors,
        traces: [{ ...trace, info: { ...trace.info, policy_version: 3 } }],
      },
    ],
  );
});

test("lone rollouts are never merged, and never share an id", () => {
  const lines = readJsonl(fixture("conformance/prime-rl-0.8/episodes.jsonl"));
  const result = episodesFromRollouts([...lines, lines[0]]);
  expect(result.map(({ traces }) => traces.map(({ id }) => id))).toEqual(lines.map(({ id }) => [id]));
  expect(new Set(result.map(({ id }) => id)).size).toBe(lines.length);
  expect(result[0]).toMatchObject({ id: lines[0].info.episode_id, env: { id: "harbour-quiz" } });
});
