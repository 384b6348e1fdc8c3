// The first steps of some recordings of real training. `score.mjs` measures on a whole folder of them.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { readRecording, replay } from "./replay.mjs";

async function replayed(name) {
  const run = join(scratch(), "run");
  execFileSync(process.execPath, [
    join(import.meta.dirname, "to-run.mjs"),
    join(import.meta.dirname, `${name}.jsonl.gz`),
    run,
  ]);
  return replay(await readRecording(run));
}

test.each([
  { name: "hot-sampler-0", codes: ["logprob-mismatch", "reward-drop"], onset: 40, toldBy: 44 },
  { name: "judge-hack-strong-1", codes: ["reward-split"], onset: 11, toldBy: 20 },
  { name: "lag-unstable-2", codes: ["staleness", "logprob-mismatch"], onset: 5, toldBy: 10 },
  { name: "shuffled-rewards-0", codes: ["advantage-mismatch"], onset: 1, toldBy: 5 },
  { name: "zero-hardest-0", codes: ["stuck-tasks"], onset: 1, toldBy: 10 },
])("$name is one incident that starts with its cause, and is told once", async ({ name, codes, onset, toldBy }) => {
  const { report, alerts } = await replayed(name);
  expect(report.findings.map(({ code }) => code).slice(0, codes.length)).toEqual(codes);
  expect(report.findings.filter(({ incident }) => incident !== 1)).toEqual([]);
  expect(Math.abs(report.findings[0].onset - onset)).toBeLessThanOrEqual(3);
  expect(alerts.map(({ step }) => step >= onset && step <= toldBy)).toEqual([true]);
});

test("a run that learns has no finding at any step", async () => {
  expect((await replayed("healthy-fast-1")).alerts).toEqual([]);
});
