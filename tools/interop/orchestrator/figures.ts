import { readFileSync } from "node:fs";
import { branches, isTruncated, lastReply, numTurns, reward, tokenCounts, usage } from "@episodekit/aggregates";
import { toEpisode } from "@episodekit/schema";
import { expect } from "vitest";
import { python } from "../python.ts";

/** Checks that a release of verifiers loads every episode of a file, and derives the figures that we do. */
export async function expectEqualFigures(file: string, environment: string) {
  const options = { rules: environment.startsWith("verifiers-0.3") ? "0.3" : "0.4" } as const;
  const lines = readFileSync(file, "utf8").trimEnd().split("\n");
  const ours = lines.map((line) =>
    toEpisode(line).traces.map((trace) => ({
      agent: trace.agent.name,
      ok: trace.ok,
      reward: reward(trace),
      turns: numTurns(trace),
      branches: branches(trace).length,
      ...tokenCounts(trace, options),
      // Rules 0.3 are those of 0.3.1. The release before it counted input in another way.
      ...(environment === "verifiers-0.3.0" && { input: expect.any(Number) }),
      truncated: isTruncated(trace, options),
      reply: lastReply(trace),
      usage: JSON.parse(JSON.stringify(usage(trace), (key, value) => (key && value === null ? undefined : value))),
    })),
  );
  expect(JSON.parse(await python("orchestrator/figures.py", [file], { environment }))).toEqual(ours);
}
