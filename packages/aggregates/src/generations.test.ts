import { existsSync, readdirSync, readFileSync } from "node:fs";
import { parseEpisode } from "@episodekit/schema";
import { fixture, readJsonl, readLines } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import {
  duration,
  lastError,
  lastReply,
  numInputTokens,
  numOutputTokens,
  numTotalTokens,
  numTurns,
  reward,
  usage,
} from "./index.ts";

describe.each(readdirSync(fixture("conformance")))("%s, through its adapters", (generation) => {
  const folder = fixture(`conformance/${generation}`);
  // Every earlier generation's figures were worked out by verifiers 0.3.1.
  const rules = { rules: generation === "episode-0.4.0" ? "0.4" : "0.3" };
  const classic = existsSync(`${folder}/metadata.json`);
  const context = classic ? { env: /"env_id": ?"(.*?)"/.exec(readFileSync(`${folder}/metadata.json`, "utf8"))[1] } : {};
  const lines = readLines(`${folder}/${classic ? "results" : "episodes"}.jsonl`);
  const cases = readJsonl(`${folder}/expected.jsonl`).map((expected, i) => ({ ...expected, line: lines[i] }));

  test.each(cases)("$case", ({ line, aggregates }) => {
    const { episode, problem } = parseEpisode(line, { context });
    expect(problem).toBeUndefined();
    const { traces } = episode;
    expect({
      episode_id: episode.id,
      env_id: episode.env.id,
      ok: episode.ok,
      num_traces: traces.length,
      num_turns: numTurns(episode),
      num_input_tokens: numInputTokens(episode, rules),
      num_output_tokens: numOutputTokens(episode, rules),
      num_total_tokens: numTotalTokens(episode, rules),
      usage: usage(episode),
      rewards: traces.map(reward),
      agent_seconds: traces.map((trace) => duration(trace.timing.agent)),
      last_error_type: lastError(episode)?.type ?? null,
      trace_error_types: traces.map((trace) => lastError(trace)?.type ?? null),
      final_text: traces.length > 0 ? lastReply(traces.at(-1)) : null,
    }).toEqual({ ...aggregates, episode_id: aggregates.episode_id ?? expect.stringMatching(/^[0-9a-f]{32}$/) });
  });
});
