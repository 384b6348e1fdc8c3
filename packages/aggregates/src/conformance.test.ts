import { readFileSync } from "node:fs";
import { toEpisode } from "@episodekit/schema";
import { fixture, readJsonl, readLines } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import * as aggregates from "./index.ts";

const { branches, byAgent, duration, isTruncated, lastError, lastReply, numTurns, reward, usage } = aggregates;

const counts = (subject, options) => ({
  num_turns: numTurns(subject),
  num_input_tokens: aggregates.numInputTokens(subject, options),
  num_output_tokens: aggregates.numOutputTokens(subject, options),
  num_total_tokens: aggregates.numTotalTokens(subject, options),
  usage: usage(subject),
});

describe.each([["episode-0.3.1", { rules: "0.3" }]])("what Python derives from %s", (generation, options) => {
  const folder = fixture(`conformance/${generation}`);
  const episodes = readLines(`${folder}/episodes.jsonl`).map(toEpisode);
  const cases = readJsonl(`${folder}/expected.jsonl`).map((line, index) => ({ ...line, episode: episodes[index] }));

  test.each(cases)("$case", ({ episode, aggregates, details }) => {
    const { traces } = episode;
    expect({
      episode_id: episode.id,
      env_id: episode.env.id,
      ok: episode.ok,
      num_traces: traces.length,
      ...counts(episode, options),
      rewards: traces.map(reward),
      agent_seconds: traces.map((trace) => duration(trace.timing.agent)),
      last_error_type: lastError(episode)?.type ?? null,
      trace_error_types: traces.map((trace) => lastError(trace)?.type ?? null),
      final_text: traces.length > 0 ? lastReply(traces.at(-1)) : null,
    }).toEqual(aggregates);

    expect({
      by_agent: [...byAgent(episode)].map(([name, group]) => [name, group.map((trace) => traces.indexOf(trace))]),
      traces: traces.map((trace) => ({
        is_truncated: isTruncated(trace, options),
        ...counts(trace, options),
        branches: branches(trace).map((branch) => ({
          nodes: branch.indexes(),
          num_input_tokens: branch.numInputTokens,
          num_output_tokens: branch.numOutputTokens,
          num_total_tokens: branch.numTotalTokens,
        })),
      })),
    }).toEqual(details);
  });

  test("the run's metrics", () => {
    const { avg_reward, avg_metrics, avg_error } = episodes
      .reduce((tally, episode) => tally.add(episode), new aggregates.RunTally())
      .summary();
    const expected = JSON.parse(readFileSync(`${folder}/run-metrics.json`, "utf8"));
    expect([avg_reward, Object.entries(avg_metrics), avg_error]).toEqual([
      expected.avg_reward,
      Object.entries(expected.avg_metrics),
      expected.avg_error,
    ]);
  });
});
